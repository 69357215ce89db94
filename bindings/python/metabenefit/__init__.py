"""Will this diagnostic test or risk model help patients in my setting?

Each function takes a pandas, polars or Arrow table, a dict of columns, a path, or a list of them,
and the keywords that its help lists. Give counts as text, ``prevalence="5/45"``: the number
``5/45`` means a prevalence that is known exactly. Give several values as a list, and NAME=VALUE as
text or a dict.
"""

from ._commands import NoFitError, accuracy, benefit, check, counts, report, tailor, validate
from ._core import version as _version
from ._result import Reading, Result

__version__ = _version()
__all__ = [
    "NoFitError",
    "Reading",
    "Result",
    "accuracy",
    "benefit",
    "check",
    "counts",
    "report",
    "tailor",
    "validate",
]
