"""Paints the core's layers, and its finished drawings, with matplotlib."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.font_manager import fontManager
from matplotlib.transforms import Bbox, TransformedBbox

from ._shapes import Drawing, Layer

_LINE, _BAND, _POLYGON, _POINT, _SEGMENT, _TILE, _TEXT = range(7)
_STROKES = ("solid", "dashed", "dotted")
_MARKERS = "oo^Ds"
_RING, _DIAMOND = 1, 3
_ANCHORS = ("left", "center", "right")
POINTS_PER_PIXEL = 0.75
PIXELS_PER_INCH = 96

# The core lays text out for the widths of the first three. Matplotlib's own font is wider.
_NARROW_FONTS = ("Arial", "Liberation Sans", "Helvetica")
_WIDE_FONT, _ITS_SHRINKAGE = "DejaVu Sans", 0.87
_ASIAN_FONTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")


@cache
def _fonts() -> tuple[list[str], float]:
    installed = {font.name for font in fontManager.ttflist}
    fonts = [x for x in (*_NARROW_FONTS, _WIDE_FONT, *_ASIAN_FONTS) if x in installed]
    return fonts, 1 if fonts[0] in _NARROW_FONTS else _ITS_SHRINKAGE


def paint_layer(axes: Axes, layer: Layer, scale: float = 1) -> Artist | None:
    """Gives what a legend can show of it."""
    x, y, x2, y2, sizes = map(
        np.frombuffer, (layer["x"], layer["y"], layer["x2"], layer["y2"], layer["sizes"])
    )
    mark, points = layer["mark"], scale * POINTS_PER_PIXEL
    # As in the report, later layers lie over earlier ones.
    paint: dict[str, Any] = {"color": layer["colour"], "alpha": layer["opacity"], "zorder": 2}
    pen = {**paint, "linewidth": points * layer["size"], "linestyle": _STROKES[layer["stroke"]]}
    if mark == _LINE:
        return axes.plot(x, y, **pen)[0]
    if mark == _BAND:
        return axes.fill_between(x, y, y2, linewidth=0, **paint)
    if mark == _POLYGON:
        return axes.fill(x, y, linewidth=0, **paint)[0]
    if mark == _POINT:
        areas = (2 * points * (sizes if len(sizes) else layer["size"])) ** 2
        if layer["shape"] == _DIAMOND:  # Its size is its side here, and its diagonal in the core.
            areas /= 2
        face = "none" if layer["shape"] == _RING else layer["colour"]
        paint["alpha"] = max(layer["opacity"], 0.75)
        return axes.scatter(
            x, y, areas, marker=_MARKERS[layer["shape"]], facecolor=face, linewidth=points, **paint
        )
    if mark == _TEXT:
        for left, height, label in zip(x, y, layer["labels"], strict=True):
            axes.text(
                left,
                height,
                label,
                ha="center",
                va="center",
                size=8 * scale,
                parse_math=False,
                **paint,
            )
        return None
    corners = list(zip(x, y, x2, y2, strict=True))
    if mark == _SEGMENT:
        return axes.add_collection(LineCollection([[c[:2], c[2:]] for c in corners], **pen))
    tiles = [[(a, b), (c, b), (c, d), (a, d)] for a, b, c, d in corners]
    return axes.add_collection(PolyCollection(tiles, linewidth=0, antialiased=False, **paint))


def paint_drawing(axes: Axes, drawing: Drawing, scale: float) -> None:
    """The axes must be as large as the drawing times `scale`."""
    axes.set_axis_off()
    axes.set(xlim=(0, drawing["width"]), ylim=(drawing["height"], 0))
    for layer, clip in drawing["marks"]:
        artist = paint_layer(axes, layer, scale)
        if artist and clip:
            (left, right), (top, bottom) = clip
            artist.set_clip_box(
                TransformedBbox(Bbox([[left, bottom], [right, top]]), axes.transData)
            )
    fonts, shrinkage = _fonts()
    for label in drawing["labels"]:
        drop = 0.35 * label["size"]
        axes.text(
            label["x"] + drop * label["upright"],
            label["y"] + drop * (not label["upright"]),
            label["text"],
            color=label["colour"],
            family=fonts,
            size=label["size"] * POINTS_PER_PIXEL * scale * shrinkage,
            weight="bold" if label["bold"] else "normal",
            ha=_ANCHORS[label["anchor"]],
            rotation=90 * label["upright"],
            rotation_mode="anchor",
            parse_math=False,
        )
