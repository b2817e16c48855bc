"""Every style's win rate against every other."""

from collections.abc import Mapping

from analytics.styles.model import SHORT_NAMES, THIN_CELL_BOUTS, StyleRecord
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.theme import BLUE, FAINT, ORANGE, SMALL
from bot.reports.parts.style import matrix_cell

LABEL_WIDTH = 190
LABEL_HEIGHT = 108
ROW_HEIGHT = 46
SEAM = 3


def matrix_chart(
    cells: Mapping[str, Mapping[str, StyleRecord]], basis: str, data_date: DataDate, sample: str
) -> list[Picture]:
    """Draw each style against each other. `cells[row][column]`, in the order to draw them."""
    canvas = Canvas()
    canvas.header(f"Styles {basis}", "Which style beats which", note="the row’s win % against the column")
    step = (canvas.width - LABEL_WIDTH + SEAM) / len(cells)
    centers = [canvas.left + LABEL_WIDTH + step * (place + 0.5) - SEAM / 2 for place in range(len(cells))]
    canvas.y += LABEL_HEIGHT
    for style, x in zip(cells, centers, strict=True):
        words = SHORT_NAMES[style].splitlines()
        for line, word in enumerate(words):
            offset = 22 * (line - (len(words) - 1) / 2)
            canvas.text(x + offset, canvas.y - 6, word, SMALL, ORANGE, "bold", upright=True)
    for style, row in cells.items():
        y, name = canvas.row(ROW_HEIGHT), " ".join(SHORT_NAMES[style].split())
        canvas.text(canvas.left, y, name, SMALL, BLUE, "bold", width=LABEL_WIDTH - 6)
        for opponent, x in zip(cells, centers, strict=True):
            if opponent == style:
                canvas.dots([(x, y)], FAINT, 4)
            else:
                matrix_cell(canvas, x, y, step - SEAM, ROW_HEIGHT - SEAM, row[opponent])
    canvas.y += 8
    canvas.note(f"Hollow: under {THIN_CELL_BOUTS} bouts. Greyer: closer to even, or fewer bouts.")
    return canvas.pictures(data_date, sample)
