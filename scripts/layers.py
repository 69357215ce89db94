"""Fails if a folder of the core includes one that it should not, or is not in its own namespace.

Run in the project's root.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCES = Path("src")
HEADERS = Path("include")

# What each folder at the top of src/ may include besides itself. No cycle may run through any
# folders, at whatever depth.
BELOW: dict[str, set[str]] = {
    "text": set(),
    "numeric": set(),
    "data": {"text", "numeric"},
    "files": {"text", "data"},
    "standins": {"text", "files"},
    "mcmc": {"numeric"},
    "model": {"numeric", "mcmc"},
    "options": {"text", "data"},
    "output": {"text", "numeric"},
    "analyses": {"text", "numeric", "data", "mcmc", "model", "options", "output"},
    "command": {"text", "data", "options", "output", "analyses"},
    "interactive": {"text", "data", "options", "output", "analyses", "command"},
}

# Only these know any analysis. A public header is an analysis's own if it is listed here, or
# includes one that is.
KNOW_ANALYSES = {"analyses", "command", "interactive"}
ANALYSIS_HEADERS = {"metabenefit/accuracy.hpp", "metabenefit/validate.hpp"}
PUBLIC_NAMESPACES = {"metabenefit", "metabenefit::files"}
# It defines the page's spelling of options, which messages reach by a hook in src/text.
THE_HOOK = SOURCES / "interactive" / "spelling.cpp"
THE_LIST = SOURCES / "command" / "analyses.cpp"
SHARED_BY_ANALYSES = "analyses/common"


def includes_of(file: Path) -> list[str]:
    return re.findall(r'^#include "([^"]+/[^"]+)"', file.read_text(encoding="utf-8"), re.MULTILINE)


def belongs_to_an_analysis(header: str) -> bool:
    if header.startswith("metabenefit/"):
        below = includes_of(HEADERS / header)
        return header in ANALYSIS_HEADERS or any(map(belongs_to_an_analysis, below))
    return header.startswith("analyses/") and not header.startswith(SHARED_BY_ANALYSES)


def fault_of(file: Path, header: str) -> str | None:
    folder = file.parent.relative_to(SOURCES)
    own, other = folder.parts[0], header.split("/")[0]
    if own not in BELOW:
        return f"{own} is not in the table of scripts/layers.py"
    if (SOURCES / other).is_dir() and other != own and other not in BELOW[own]:
        return f"{own} may not use {other}"
    knows = own in KNOW_ANALYSES and folder.as_posix() != SHARED_BY_ANALYSES
    if own == "command":
        knows = file == THE_LIST
    if belongs_to_an_analysis(header) and not knows:
        return "this file may know no analysis"
    return None


def foreign_namespaces(file: Path, folder: str) -> Iterator[str]:
    """Plain `metabenefit` is for the definitions of the public API."""
    own = "metabenefit::" + folder.replace("/", "::")
    text = file.read_text(encoding="utf-8")
    for name in re.findall(r"^namespace (metabenefit[\w:]*) \{", text, re.MULTILINE):
        is_public = name in PUBLIC_NAMESPACES and file.suffix == ".cpp"
        is_hook = file == THE_HOOK and name == "metabenefit::text"
        if name.removesuffix("::HWY_NAMESPACE") != own and not is_public and not is_hook:
            yield f"{file}: is in {name}, not in {own}"


def faults() -> Iterator[str]:
    uses: dict[str, set[str]] = {}
    for file in sorted(SOURCES.rglob("*.[ch]pp")):
        folder = file.parent.relative_to(SOURCES).as_posix()
        yield from foreign_namespaces(file, folder)
        for header in includes_of(file):
            if fault := fault_of(file, header):
                yield f"{file}: includes {header}, but {fault}"
            other = Path(header).parent.as_posix()
            if (SOURCES / header).exists() and other != folder:
                uses.setdefault(folder, set()).add(other)
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as cycle:
        yield "These folders include each other: " + " <- ".join(cycle.args[1])
    for file in sorted(HEADERS.rglob("*.hpp")):
        for header in includes_of(file):
            if not header.startswith("metabenefit/"):
                yield f"{file}: includes {header}, which is not installed"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
