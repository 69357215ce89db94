"""Writes the R package's functions, and their arguments in its help, from the program's own help.

Usage, in the project's root: r_commands.py PROGRAM [--check]
"""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

PACKAGE = Path("bindings/r")
# The arguments that can be given by their place. All others follow the dots, and need their names.
LEADING = {
    "benefit": ["data", "thresholds", "prevalence", "positive_rate", "prior"],
    "accuracy": ["data", "prevalence"],
    "tailor": ["data", "positive_rate", "prevalence"],
    "validate": ["data"],
    "counts": ["data", "thresholds"],
    "check": ["data"],
    "report": ["data", "file"],
}
PAGES = {"benefit": list(LEADING)[:5], "check": ["check"], "report": ["report"]}
OF_THE_PROGRAM = {"help", "format", "output", "figures", "figure_format", "draws"}
PROGRESS = "Whether to show a bar once a run has lasted a second"
NOTICE = "Written by scripts/r_commands.py; ./dev format renews it."


def options_of(program: str, command: str) -> dict[str, str]:
    """The help of each, by its keyword."""
    shown = subprocess.run([program, command, "--help"], capture_output=True, text=True, check=True)
    found = re.findall(r"^  (?:-\w,)?--([a-z-]+)(?: \S+)?\s+(\S.*)$", shown.stdout, re.MULTILINE)
    options = {name.replace("-", "_"): words for name, words in found}
    return {k: v for k, v in options.items() if k not in OF_THE_PROGRAM} | {"progress": PROGRESS}


def formals_of(command: str, options: dict[str, str], opening: str, width: int) -> str:
    leading = LEADING[command]
    defaults = dict.fromkeys(options, "=NULL") | {"progress": "=interactive()"}
    names = [*leading, "...", *(name for name in options if name not in leading)]
    formals = ", ".join(name + defaults.get(name, "") for name in names) + ")"
    lines = textwrap.wrap(formals, width, initial_indent=opening, subsequent_indent="    ")
    return "\n".join(lines).replace("=", " = ")


def functions(declared: dict[str, dict[str, str]]) -> str:
    return f"# {NOTICE}\n" + "".join(
        f"\n{formals_of(command, options, f'{command} <- function(', 82)} {{\n"
        f'  answer("{command}", environment(), list(...))\n}}\n'
        for command, options in declared.items()
    )


def in_rd(words: str) -> str:
    words = words.replace("; may repeat", "; may be several")
    return re.sub(r"([%{}\\])", r"\\\1", words) + "."


def item_for(name: str, commands: list[str], declared: dict[str, dict[str, str]]) -> str:
    meanings: dict[str, list[str]] = {}
    for command in commands:
        if name in declared[command]:
            meanings.setdefault(declared[command][name], []).append(f"\\code{{{command}}}")
    if len(meanings) == 1:
        return f"\\item{{{name}}}{{{in_rd(next(iter(meanings)))}}}"
    each = (f"In {', '.join(where)}: {in_rd(words)}" for words, where in meanings.items())
    return f"\\item{{{name}}}{{" + "\n\n".join(each) + "}"


def arguments(page: str, declared: dict[str, dict[str, str]]) -> str:
    names = list(dict.fromkeys(name for command in PAGES[page] for name in declared[command]))
    explained = {name for command in PAGES["benefit"] for name in declared[command]}
    shared = [] if page == "benefit" else [name for name in names if name in explained]
    items = [item_for(name, PAGES[page], declared) for name in names if name not in shared]
    if shared:
        items.append(
            f"\\item{{{textwrap.fill(', '.join(shared), 90)}}}{{See \\code{{\\link{{benefit}}}}.}}"
        )
    return "\n".join(items)


def help_page(page: str, declared: dict[str, dict[str, str]]) -> str:
    usage = "\n".join(formals_of(x, declared[x], f"{x}(", 72) for x in PAGES[page])
    parts = iter((usage, arguments(page, declared)))
    return re.sub(
        r"% Written.*?\n% End",
        lambda _: f"% {NOTICE}\n{next(parts)}\n% End",
        (PACKAGE / f"man/{page}.Rd").read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


declared = {command: options_of(sys.argv[1], command) for command in LEADING}
files = {PACKAGE / f"man/{page}.Rd": help_page(page, declared) for page in PAGES}
files[PACKAGE / "R/commands.R"] = functions(declared)
for path, content in files.items():
    if "--check" not in sys.argv:
        path.write_text(content, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != content:
        sys.exit(f"{path} does not have the program's options; run ./dev format")
