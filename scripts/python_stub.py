"""Writes the stub of the Python package's commands, with each option as a keyword.

Usage: python_stub.py FOLDER_OF_THE_BUILT_CORE OUTPUT
"""

import ast
import importlib
import runpy
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "bindings/python/metabenefit"

sys.path.insert(0, sys.argv[1])
core = importlib.import_module("_core")
keywords = runpy.run_path(str(PACKAGE / "_keywords.py"))


def declare(function: ast.FunctionDef) -> None:
    declaration = core.describe(function.name)
    function.decorator_list = []
    function.args.kwarg = None
    for name, annotation, _ in keywords["keywords_of"](declaration):
        function.args.kwonlyargs.append(
            ast.arg(name, ast.parse(f"{annotation} | None", mode="eval").body)
        )
        function.args.kw_defaults.append(ast.Constant(None))
    function.body = [
        ast.Expr(ast.Constant(keywords["help_of"](declaration, ast.get_docstring(function))))
    ]


module = ast.parse((PACKAGE / "_commands.py").read_text(encoding="utf-8"))
module.body = [
    x for x in module.body if not isinstance(x, ast.FunctionDef) or x.name in core.command_names()
]
for node in module.body:
    if isinstance(node, ast.FunctionDef):
        declare(node)
module.body[1:1] = ast.parse(keywords["IMPORTS"]).body
Path(sys.argv[2]).write_text(ast.unparse(module) + "\n", encoding="utf-8")
