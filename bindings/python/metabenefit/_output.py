"""Files are written whole or not at all."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path


def write_whole(path: str | os.PathLike[str], text: str, inputs: Iterable[Path]) -> None:
    target = Path(path).expanduser().resolve()
    if target in inputs:
        raise ValueError(f"{target.name} is an input, and is not written over")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
