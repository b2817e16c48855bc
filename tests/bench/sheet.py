"""The benchmark's score sheet. Time targets are multiples of a baseline chart, timed afresh for each part."""

import subprocess
import sys


class Sheet:
    def __init__(self, folder, history):
        self.folder, self.history = folder, history
        self.short = []
        self.chart = None
        self.judging = True  # Whether times are held to their targets.

    def begin(self, part):
        timed = subprocess.run(
            [sys.executable, "-m", "tests.bench.baseline"], capture_output=True, check=True
        )
        self.chart = float(timed.stdout)
        print(f"\n{part} (baseline chart: {self.chart * 1000:.0f} ms)", flush=True)

    def time(self, what, seconds, charts=None):
        """`charts` is the most that it may take."""
        charts = charts if self.judging else None
        shown = f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"
        ratio = seconds / self.chart
        shown += f"  {1 / ratio:.1f}x faster" if ratio < 1 else f"  {ratio:.1f} charts"
        target = charts and (f"{1 / charts:g}x faster" if charts < 1 else f"{charts:g} charts")
        return self._line(what, shown, charts and ratio <= charts, target)

    def figure(self, what, value, unit, most=None):
        self._line(
            what, f"{value:,.4g} {unit}", None if most is None else value <= most, f"at most {most} {unit}"
        )

    def _line(self, what, shown, holds, target):
        verdict = "" if holds is None else f"{'ok' if holds else 'SHORT'} ({target.strip()})"
        print(f"  {what:<52}{shown:<26}{verdict}", flush=True)
        if holds is False:
            self.short.append(what)
