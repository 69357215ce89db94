"""The core's figures as matplotlib's, with axes in the data's units where that can be."""

import math
import textwrap
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from . import _shapes
from ._paint import PIXELS_PER_INCH, paint_drawing, paint_layer

_MILLIMETRES_PER_INCH = 25.4
_CAPTION_POINTS = 8


def draw(source: _shapes.Figure) -> Figure:
    # A label with two dollar signs is text, not mathematics.
    size = source["type_size"] or plt.rcParams["font.size"]
    with plt.rc_context({"text.parse_math": False, "font.size": size}):
        drawing = source["drawing"]
        return _draw_laid_out(source, drawing) if drawing else _draw_panels(source)


def _captioned(caption: str, width: float, height: float) -> tuple[Figure, float]:
    """A figure of so many inches above its caption, and the share of its height that that takes."""
    lines = textwrap.wrap(caption, math.floor(15 * width), break_on_hyphens=False)
    room = len(lines) * 1.3 * _CAPTION_POINTS / 72 + 0.12
    figure = plt.figure(figsize=(width, height + room))
    figure.text(
        0.12 / width, 0.08 / (height + room), "\n".join(lines), size=_CAPTION_POINTS, va="bottom"
    )
    return figure, room / (height + room)


def _draw_laid_out(source: _shapes.Figure, drawing: _shapes.Drawing) -> Figure:
    inches = drawing["scale"] / PIXELS_PER_INCH
    figure, below = _captioned(
        source["caption"], inches * drawing["width"], inches * drawing["height"]
    )
    paint_drawing(figure.add_axes((0, below, 1, 1 - below)), drawing, drawing["scale"])
    return figure


def _label_panel(axes: Axes, panel: _shapes.Panel) -> None:
    x, y, top = panel["x"], panel["y"], panel["top"]
    axes.set_xticks(x["at"], x["labels"])
    axes.set_yticks(y["at"], y["labels"])
    axes.set(xlim=x["range"], ylim=y["range"], xlabel=x["title"], ylabel=y["title"])
    axes.set_frame_on(bool(x["at"]))
    axes.grid(color="#E6E6E6")
    axes.set_title(textwrap.fill(panel["title"], math.floor(panel["width"] / 7)), size="medium")
    if top["at"]:
        second = axes.secondary_xaxis("top")
        second.set_ticks(top["at"], top["labels"])
        second.set_xlabel(top["title"])


def _draw_panels(source: _shapes.Figure) -> Figure:
    panels = source["panels"]
    columns = min(source["columns"], len(panels))
    heights = [panel["height"] for panel in panels[::columns]]
    # A narrow panel still needs room for its legend.
    own_width = max(sum(panel["width"] + 60 for panel in panels[:columns]) + 120, 540)
    width = source["millimetres"] / _MILLIMETRES_PER_INCH or own_width / PIXELS_PER_INCH
    # A long legend gets room of its own.
    names = {layer["name"] for panel in panels for layer in panel["layers"] if layer["name"]}
    across = max(1, min(3, math.floor(13 * width / (max(map(len, names), default=0) + 8))))
    legend_height = 0.1 + math.ceil(len(names) / across) * plt.rcParams["font.size"] / 44
    height = (sum(heights) + 60 * len(heights) + 80) / PIXELS_PER_INCH + legend_height
    figure, caption_share = _captioned(source["caption"], width, height)
    below = caption_share + legend_height / figure.get_figheight()
    figure.set_layout_engine(ConstrainedLayoutEngine(rect=(0, below, 1, 1 - below)))
    grid = figure.subplots(len(heights), columns, height_ratios=heights, squeeze=False)
    # A line and its points may share a name, and then an entry of the legend.
    legend: dict[str, dict[int, Artist]] = {}
    for axes, panel in zip(grid.flat, panels, strict=False):
        for layer in panel["layers"]:
            if (artist := paint_layer(axes, layer)) and layer["name"]:
                artist.set_label(layer["name"])
                legend.setdefault(layer["name"], {}).setdefault(layer["mark"], artist)
        _label_panel(axes, panel)
    for axes in grid.flat[len(panels) :]:
        axes.set_visible(False)
    figure.suptitle(textwrap.fill(source["title"], math.floor(10 * width)))
    if legend:
        handles: list[Any] = [tuple(marks.values()) for marks in legend.values()]
        figure.legend(
            handles,
            legend,
            loc="lower center",
            bbox_to_anchor=(0.5, caption_share),
            ncols=across,
            frameon=False,
        )
    return figure
