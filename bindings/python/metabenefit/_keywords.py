"""The core's options as typed, documented keywords.

The build runs this too, to write them out for editors, so it imports nothing of the package.
"""

import inspect
import textwrap

# A command's question, and each option's keyword, kind, whether it repeats, choices and help.
Declaration = tuple[str, list[tuple[str, str, bool, list[str], str]]]

_TYPES = {
    "text": "str | float",
    "flag": "bool",
    "number": "float | str",
    "list": "float | str | Iterable[float | str]",
    "assignment": "float | str | Iterable[float | str] | Mapping[str, Any]",
    "of_test": "float | str | Iterable[float | str] | Mapping[str, Any]",
    "table": "Table",
}
_OWN_TYPES = {
    "horizon": "float | str | timedelta | np.timedelta64",
    "save_priors": "str | os.PathLike[str]",
}
# What those types need, as a stub imports it.
IMPORTS = """
import numpy as np
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Literal
"""
_PROGRESS = "Show a bar once a run has lasted a second (default: in a terminal or a notebook)"


def keywords_of(declaration: Declaration) -> list[tuple[str, str, str]]:
    """The name, type and explanation of each."""
    keywords = []
    for name, kind, repeats, choices, explanation in declaration[1]:
        annotation = f"Literal{choices}" if kind == "choice" else _TYPES[kind]
        if repeats and kind == "text":
            annotation = _TYPES["list"]
        keywords.append((name, _OWN_TYPES.get(name, annotation), explanation))
    return [*keywords, ("progress", "bool", _PROGRESS)]


def help_of(declaration: Declaration, own_words: str | None) -> str:
    lines = [declaration[0], ""] + ([inspect.cleandoc(own_words), ""] if own_words else [])
    lines += ["Other Parameters", "----------------"]
    for name, annotation, explanation in keywords_of(declaration):
        lines.append(f"{name} : {annotation}")
        lines.append(textwrap.indent(textwrap.fill(explanation), "    "))
    return "\n".join(lines)
