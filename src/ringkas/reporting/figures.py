"""What both papers' figures are made of."""

import io
import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from ringkas.reporting.blocks import Figure
from ringkas.reporting.study import Study
from ringkas.reporting.tables import Trainings

_COLOURS = {
    "shipped": "#009e73",
    "warm start": "#cc79a7",
    "pipeline": "#d55e00",
    "end-to-end": "#0072b2",
    "baseline": "#6b7280",
}


def finished(canvas: Canvas, name: str, description: str) -> Figure:
    canvas.suptitle(description)
    png = io.BytesIO()
    canvas.savefig(png, format="png", dpi=100, metadata={"Software": None})
    return Figure(f"figures/{name}.png", description, png.getvalue())


def score_panel(
    axes: Axes, study: Study, systems: Sequence[str], metric: str, published: bool = True
) -> None:
    for row, system in enumerate(systems):
        kind, score = study.results[system].kind, study.scores[system][metric]
        axes.plot([score["low"], score["high"]], [row, row], color=_COLOURS[kind], linewidth=2)
        axes.plot(score["value"], row, "o", color=_COLOURS[kind], markersize=4, label=kind)
        if published and (theirs := study.published.get(system, {}).get(metric)):
            axes.plot(theirs, row, "x", color="black", label="published, not measured here")
    axes.set_yticks(range(len(systems)), list(map(study.label, systems)))
    axes.set_ylim(len(systems) - 0.5, -0.5)
    axes.grid(axis="y", color="#eef0f3")


def curve_figure(trained: Trainings, title: str) -> Figure:
    rows = math.ceil(len(trained) / 4)
    canvas = Canvas(figsize=(10, 0.6 + 2 * rows), layout="constrained")
    for place, (name, seeds) in enumerate(trained.items(), 1):
        axes = canvas.add_subplot(rows, min(4, len(trained)), place)
        for curve in (seed.curve for seed in seeds):
            steps = [point["step"] for point in curve]
            for key, colour in (("train_loss", "#9ca3af"), ("validation_loss", "#0072b2")):
                axes.plot(steps, [point[key] for point in curve], ".-", color=colour)
        axes.set_title(name, fontsize=10)
        axes.tick_params(labelsize=8)
        if place == 1:
            axes.legend(["training", "validation"], fontsize=8, frameon=False)
    canvas.supxlabel("step", fontsize=10)
    canvas.supylabel("cross-entropy of the first decoder", fontsize=10)
    return finished(canvas, "curves", f"Learning curves ({title})")
