"""The program's commands as functions."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from . import _core
from ._durations import plain_horizon
from ._input import Table, as_frame, read_table
from ._options import command, items_of
from ._output import write_whole
from ._progress import progress_bar
from ._result import Reading, Result

Data = Table | Sequence[Table]


class NoFitError(RuntimeError):
    """A fit is not to be trusted. `result` holds the other fits, and no verdict from this one."""

    result: Result


def _run(name: str, data: Data, options: dict[str, Any]) -> Result:
    given = {keyword: value for keyword, value in options.items() if value is not None}
    progress = given.pop("progress", None)
    items: list[Any] = list(data) if isinstance(data, list | tuple) else [data]
    tables = [as_frame(item) for item in items]
    notes = plain_horizon((x for x in tables if isinstance(x, pd.DataFrame)), given)
    # These come first, since they may explain why the core refuses the horizon.
    for note in notes:
        warnings.warn(note, stacklevel=3)
    prior = given.get("prior", "")
    if not isinstance(prior, str):
        given["prior"] = "table"
    analysis = _core.Analysis(name, [(k, items_of(value)) for k, value in given.items()])
    if analysis.needs_prior():
        if isinstance(prior, str) and not Path(prior).expanduser().exists():
            analysis.refuse_prior()
        read_table(analysis, prior, "prior", is_prior=True)
    if not tables:
        raise ValueError("`data` is empty")
    for number, table in enumerate(tables):
        read_table(analysis, table, f"data[{number}]" if len(tables) > 1 else "data")

    paths = [x for x in [*tables, prior] if isinstance(x, str | os.PathLike)]
    inputs = [Path(x).expanduser().resolve() for x in paths]
    with progress_bar(progress) as show:
        results = analysis.run(show)
    result = Result(results, inputs)
    for note in result.notes:
        warnings.warn(note, stacklevel=3)
    result.notes += notes
    if failures := results.failures():
        error = NoFitError("\n".join(failures))
        error.result = result
        raise error
    if "save_priors" in given:
        write_whole(given["save_priors"], results.written("priors"), inputs)
    return result


@command
def benefit(data: Data, **options: object) -> Result:
    """`compare="all"` or `compare=["A", "B", "C"]` ranks several tests. Your own counts then name
    their test, as in `positive_rate={"A": "120/400"}` or `table={"A": [40, 80, 5, 275]}`, and so
    can a harm: `harm={"A": 0.01}`.

    An imperfect reference standard takes `reference_sensitivity="0.6:0.85"` or, by kind,
    `{"culture": "0.6:0.85", "biopsy": 0.95}`. `tipping=True` shows how poor it would have to be to
    change the verdict.

    Censored follow-up takes `time="years", horizon=5`. A timedelta column is read in days, and
    `horizon` may then be a timedelta too. A single centre gets its own decision curve.
    """
    return _run("benefit", data, options)


@command
def accuracy(data: Data, **options: object) -> Result:
    return _run("accuracy", data, options)


@command
def tailor(data: Data, **options: object) -> Result:
    return _run("tailor", data, options)


@command
def validate(data: Data, **options: object) -> Result:
    """Takes patient rows, with `time` and `horizon` if follow-up is censored; the risk groups of
    `counts(validation=True)`; or a table of published c-statistics and O:E ratios.
    """
    return _run("validate", data, options)


@command
def counts(data: Data, **options: object) -> pd.DataFrame:
    """The frame can be given back as `data`."""
    return _run("counts", data, options).to_frame()


@command
def check(data: Data, **options: object) -> Reading:
    return Reading(_run("check", data, options))


@command
def report(data: Data | Result, path: str | os.PathLike[str], **options: object) -> Result:
    """Writes the page to `path`, or a Word file if that ends in .docx.

    `data` may also be a result, which then takes no options. A GRADE judgement is
    `certainty="low"` or `certainty={"sensitivity": "low", "specificity": "moderate"}`.
    """
    if isinstance(data, Result) and any(value is not None for value in options.values()):
        raise ValueError("options do not apply to a result that is already made")
    result = data if isinstance(data, Result) else _run("report", data, options)
    result.report(path)
    return result
