"""All that the core can make of a result, as built-in values that outlast it in a pickle."""

from typing import TypedDict

from . import _core
from ._shapes import Columns, Draws, Figure, WordPart

VERSION = 1


class Content(TypedDict):
    version: int
    table: Columns
    draws: list[Draws]
    written: dict[str, str]
    word_parts: list[WordPart]
    figures: list[Figure]


class Stored:
    """Stands in for the core's results."""

    def __init__(self, content: Content) -> None:
        if content["version"] > VERSION:
            raise ValueError("a later version of metabenefit pickled this result")
        self._content = content

    def table(self) -> Columns:
        return self._content["table"]

    def draws(self) -> list[Draws]:
        return self._content["draws"]

    def written(self, form: str) -> str:
        return self._content["written"][form]

    def word_parts(self) -> list[WordPart]:
        return self._content["word_parts"]

    def figures(self) -> list[Figure]:
        return self._content["figures"]


def content_of(results: _core.Results | Stored) -> Content:
    return {
        "version": VERSION,
        "table": results.table(),
        "draws": results.draws(),
        "written": {form: results.written(form) for form in ("text", "html", "json", "figure")},
        "word_parts": results.word_parts(),
        "figures": results.figures(),
    }
