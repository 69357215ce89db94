"""The plain values that the core hands over. Bytes hold doubles, and sizes are in pixels."""

from typing import TypedDict

Ends = tuple[float, float]


class Layer(TypedDict):
    mark: int
    stroke: int
    shape: int
    colour: str
    size: float
    opacity: float
    name: str
    x: bytes
    y: bytes
    x2: bytes
    y2: bytes
    labels: list[str]
    sizes: bytes


class Axis(TypedDict):
    title: str
    range: Ends
    at: list[float]
    labels: list[str]


class Panel(TypedDict):
    title: str
    width: float
    height: float
    x: Axis
    y: Axis
    top: Axis
    layers: list[Layer]


class Label(TypedDict):
    x: float
    y: float
    text: str
    size: float
    anchor: int
    bold: bool
    upright: bool
    colour: str


class Drawing(TypedDict):
    """A figure laid out, from its top left corner. Each layer may have a box that cuts it off."""

    width: float
    height: float
    scale: float
    marks: list[tuple[Layer, tuple[Ends, Ends] | None]]
    labels: list[Label]


class Figure(TypedDict):
    """One with columns of text has a drawing in place of panels. A size of 0 is not set."""

    name: str
    title: str
    caption: str
    is_main: bool
    columns: int
    millimetres: float
    type_size: float
    panels: list[Panel]
    drawing: Drawing | None


class WordPart(TypedDict):
    name: str
    content: str
    png_name: str
    png_width: int
    drawing: Drawing


Columns = dict[str, list[str] | bytes]
# A fit's test, thresholds, number of chains and parameters.
Draws = tuple[str, list[float], int, dict[str, bytes]]
