"""Keyword arguments as the core takes them, and the core's declaration of them as help."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from . import _core
from ._keywords import help_of, keywords_of

Function = TypeVar("Function", bound=Callable[..., object])


def items_of(value: object, name: str = "") -> list[tuple[str, str]]:
    """Each item of a value as text, with the name that a dict gives it."""
    if isinstance(value, Mapping):
        return [found for key, item in value.items() for found in items_of(item, str(key))]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [found for item in value for found in items_of(item, name)]
    # 15 digits drop the noise of a computed value such as 0.30000000000000004.
    return [(name, f"{value:.15g}" if isinstance(value, float) else str(value))]


def command(function: Function) -> Function:
    """Gives a function the question and keywords of the command of its name."""
    declaration = _core.describe(function.__name__)
    function.__doc__ = help_of(declaration, function.__doc__)
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    keywords = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=f"{kind} | None"
        )
        for name, kind, _ in keywords_of(declaration)
    ]
    vars(function)["__signature__"] = signature.replace(parameters=[*own, *keywords])
    return function
