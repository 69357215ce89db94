"""Keyword arguments as the core's options."""

from collections.abc import Iterable, Mapping

import numpy as np

from . import _core


def _words(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{name}={word}" for name, item in value.items() for word in _words(item)]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [word for item in value for word in _words(item)]
    # 15 digits drop the noise of a computed value such as 0.30000000000000004.
    return [f"{value:.15g}" if isinstance(value, float) else str(value)]


def to_arguments(command: str, options: Mapping[str, object]) -> list[tuple[str, str]]:
    known = _core.options()[command]
    arguments = []
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if name not in known:
            raise ValueError(f"`{keyword}` does not apply to {command}")
        is_switch, repeats = known[name]
        if value is None:
            continue
        if not is_switch:
            words = _words(value)
            arguments += [(name, word) for word in (words if repeats else [",".join(words)])]
        elif not isinstance(value, bool | np.bool_):
            raise ValueError(f"`{keyword}` must be True or False")
        elif value:
            arguments.append((name, "true"))
    return arguments
