"""Prints the seconds that an ordinary pyplot dashboard takes: two labelled bar charts and a heat map."""

import io
from statistics import median
from timeit import repeat

import matplotlib.pyplot as plt
import numpy as np

NAMES = [f"Kind of fighter {letter}" for letter in "ABCDEFGHIJ"]
SHARES = np.linspace(0.01, 0.19, len(NAMES))
WIN_RATES = np.linspace(0.35, 0.65, 16).reshape(4, 4)


def draw():
    figure, panels = plt.subplot_mosaic([["Blue corner", "rates", "Orange corner"]], figsize=(12, 9), dpi=100)
    rates = panels.pop("rates")
    for title, panel in panels.items():
        panel.set_title(title)
        panel.bar_label(panel.barh(NAMES, SHARES), [f"{share:.0%}" for share in SHARES])
    rates.imshow(WIN_RATES)
    rates.set_xticks(range(4), NAMES[:4])
    rates.set_yticks(range(4), NAMES[:4])
    for y, x in np.ndindex(WIN_RATES.shape):
        rates.text(x, y, f"{WIN_RATES[y, x]:.0%}", ha="center")
    figure.tight_layout()
    figure.savefig(io.BytesIO(), format="png")
    plt.close(figure)


if __name__ == "__main__":
    plt.switch_backend("agg")
    print(median(repeat(draw, number=1, repeat=6)[1:]))
