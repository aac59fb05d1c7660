"""Paints the daily hand's picture."""

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from cribopt._charts.style import DOTS_PER_INCH, styled
from cribopt._report.daily_picture import Picture


@styled
def painted(picture: Picture) -> Figure:
    figure = Figure(figsize=(picture.width / DOTS_PER_INCH, picture.height / DOTS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
    axes.set_axis_off()
    for box in picture.boxes:
        corners = f"round,pad=0,rounding_size={box.radius}"
        axes.add_patch(
            FancyBboxPatch((box.x, box.y), box.width, box.height, corners, color=box.colour)
        )
    for words in picture.words:
        axes.text(
            words.x,
            words.y,
            words.text,
            size=words.size * 72 / DOTS_PER_INCH,
            color=words.colour,
            weight="bold" if words.is_bold else "normal",
            ha="center",
        )
    return figure
