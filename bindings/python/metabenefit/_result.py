"""What a command found."""

import base64
import html
import math
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core, _shapes
from ._output import draft_of, write_whole
from ._stored import Content, Stored, content_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Result:
    """Prints as the program's text. `notes` names each row that was left out, and more.

    It can be pickled, and holds no patient's row.
    """

    def __init__(self, results: _core.Results, inputs: list[Path]) -> None:
        self._results: _core.Results | Stored = results
        self._inputs = inputs
        self.notes = results.notes()

    def __getstate__(self) -> tuple[Content, list[str], list[str]]:
        return content_of(self._results), [str(path) for path in self._inputs], self.notes

    def __setstate__(self, state: tuple[Content, list[str], list[str]]) -> None:
        content, inputs, self.notes = state
        self._results = Stored(content)
        self._inputs = [Path(path) for path in inputs]

    def __repr__(self) -> str:
        return self._results.written("text")

    def _repr_html_(self) -> str:
        page = f"<pre>{html.escape(repr(self))}</pre>"
        if svg := self._results.written("figure"):
            image = base64.b64encode(svg.encode()).decode()
            page += f'<img alt="The main figure" src="data:image/svg+xml;base64,{image}">'
        return page

    def to_frame(self) -> pd.DataFrame:
        """The results table. Text that does not apply is empty, and such a number is NaN."""
        columns = self._results.table().items()
        return pd.DataFrame(
            {k: np.frombuffer(v) if isinstance(v, bytes) else v for k, v in columns}
        )

    def to_json(self) -> str:
        """The results with every setting used, as the program's JSON."""
        return self._results.written("json")

    def draws(
        self, test: str | None = None, threshold: float | None = None
    ) -> dict[str, NDArray[np.float64]]:
        """One fit's parameters, each an array of chains by draws, as ArviZ takes them."""
        fits = [
            (chains, parameters)
            for name, thresholds, chains, parameters in self._results.draws()
            if test in (None, name)
            and (
                threshold is None
                or not thresholds
                or any(math.isclose(threshold, x) for x in thresholds)
            )
        ]
        if len(fits) != 1:
            raise ValueError(f"{len(fits)} Bayesian fits match; name one by `test` and `threshold`")
        chains, parameters = fits[0]
        return {k: np.frombuffer(v).reshape(-1, chains).T.copy() for k, v in parameters.items()}

    @property
    def figures(self) -> list[str]:
        """The names that `plot` takes."""
        return [figure["name"] for figure in self._figures]

    def plot(self, which: str | None = None) -> "Figure":
        """Draw the main figure, or the first whose name starts with `which`, in matplotlib."""
        from ._plot import draw  # Importing matplotlib takes longer than most fits.

        return draw(self._figure(which))

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write these results as one self-contained HTML page or, to a .docx, as a Word file."""
        if Path(path).suffix.lower() == ".docx":
            from ._word import write_word_file

            with draft_of(path, self._inputs) as draft:
                write_word_file(self._results.word_parts(), draft)
        else:
            write_whole(path, self._results.written("html"), self._inputs)

    @cached_property
    def _figures(self) -> list[_shapes.Figure]:
        return self._results.figures()

    def _figure(self, which: str | None) -> _shapes.Figure:
        for figure in sorted(
            self._figures, key=lambda x: x["name"] != which if which else not x["is_main"]
        ):
            if figure["name"].startswith(which or ""):
                return figure
        raise ValueError(f"`which` must be one of {self.figures}")


class Reading:
    """How data were read. Only its printed text shows any rows of patients."""

    def __init__(self, result: Result) -> None:
        self._text, self._frame, self._json = repr(result), result.to_frame(), result.to_json()
        self.notes = result.notes

    def __repr__(self) -> str:
        return self._text

    def to_frame(self) -> pd.DataFrame:
        """One row for each finding, with the columns file, item, row, name and value."""
        return self._frame.copy()

    def to_json(self) -> str:
        """The same findings, as the program's JSON."""
        return self._json
