"""Paints the figures of a Word file, and packs it."""

import io
import math
import zipfile
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure

from ._paint import PIXELS_PER_INCH, paint_drawing
from ._shapes import WordPart


def _picture(part: WordPart) -> bytes:
    drawing = part["drawing"]
    inches = (drawing["width"] / PIXELS_PER_INCH, drawing["height"] / PIXELS_PER_INCH)
    figure = Figure(inches, dpi=math.ceil(part["png_width"] / inches[0]))
    paint_drawing(figure.add_axes((0, 0, 1, 1)), drawing, 1)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", pil_kwargs={"compress_level": 1})
    return picture.getvalue()


def write_word_file(parts: list[WordPart], path: Path) -> None:
    # The user's own style of plots is not the report's.
    with style.context("default"), zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for part in parts:
            archive.writestr(part["name"], part["content"])
            if part["png_name"]:
                archive.writestr(part["png_name"], _picture(part), zipfile.ZIP_STORED)
