"""The picture of the ratios."""

from pathlib import Path
from typing import NamedTuple


class Bar(NamedTuple):
    name: str
    all_cores: float
    one_thread: float


def draw(bars: list[Bar], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.5, 1.2 + 0.34 * len(bars)), layout="constrained")
    axes = figure.subplots()
    names, all_cores, one_thread = zip(*reversed(bars), strict=True)
    axes.hlines(names, 1, all_cores, color="#0072b2", linewidth=1.5)
    axes.plot(all_cores, names, "o", color="#0072b2", label="all cores (the figure)")
    axes.plot(one_thread, names, "|", color="#d55e00", markersize=11, markeredgewidth=2, label="one thread each")
    for name, ratio, alone in reversed(bars):
        axes.annotate(f"{ratio:.1f}×", (max(ratio, alone), name), (7, -3), textcoords="offset points", fontsize=9)
    axes.set_xscale("log")
    ticks = [1, 2, 5, 10, 20, 50, 100, 200]
    axes.set_xticks(ticks, [f"{tick}×" for tick in ticks])
    axes.set_xlim(min(1, *all_cores, *one_thread), 1.8 * max(*all_cores, *one_thread))
    axes.set_xlabel("The peer's time over landbridge's")
    axes.grid(axis="x", color="#e5e5e5")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    figure.savefig(path, dpi=110)
