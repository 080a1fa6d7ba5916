"""The reports' figures. Each is as wide as a phone, so that its text is legible on one."""

import io
import math

from matplotlib.figure import Figure as Canvas

from ringkas.reporting.blocks import Figure
from ringkas.reporting.study import Study
from ringkas.reporting.tables import Trainings

_INCHES = 4.2
_COLOURS = {
    "shipped": "#009e73",
    "warm start": "#cc79a7",
    "pipeline": "#d55e00",
    "end-to-end": "#0072b2",
    "external": "#e69f00",
    "baseline": "#6b7280",
}


def _finished(canvas: Canvas, name: str, description: str) -> Figure:
    png = io.BytesIO()
    canvas.savefig(png, format="png", dpi=200, metadata={"Software": None})
    return Figure(f"figures/{name}.png", description, png.getvalue())


def score_figure(study: Study, metric: str, measure: str, name: str = "scores") -> Figure:
    """The best first. The Oracle is left out, as it would squeeze the others together."""
    systems = [system for system in study.ranked(metric) if system != "Oracle"]
    canvas = Canvas(figsize=(_INCHES, 1.4 + 0.22 * len(systems)), layout="constrained")
    axes = canvas.subplots()
    for row, system in enumerate(systems):
        kind, score = study.results[system].kind, study.scores[system][metric]
        axes.plot([score["low"], score["high"]], [row, row], color=_COLOURS[kind], linewidth=2)
        axes.plot(score["value"], row, "o", color=_COLOURS[kind], markersize=4, label=kind)
        if theirs := study.published.get(system, {}).get(metric):
            axes.plot(theirs, row, "x", color="black", label="published")
    axes.set_yticks(range(len(systems)), list(map(study.label, systems)))
    axes.set(ylim=(len(systems) - 0.5, -0.5), xlabel=f"{measure}, with 95% intervals")
    axes.grid(color="#eef0f3")
    handles, labels = axes.get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    canvas.legend(
        legend.values(), legend, loc="outside lower center", ncols=3, frameon=False, columnspacing=1
    )
    canvas.suptitle(f"Test scores: {study.title}", fontsize=11)
    return _finished(canvas, name, f"{measure} of each system on the test split ({study.title})")


def curve_figure(trained: Trainings, title: str) -> Figure:
    rows = math.ceil(len(trained) / 2)
    canvas = Canvas(figsize=(_INCHES, 0.8 + 1.3 * rows), layout="constrained")
    for place, (name, seeds) in enumerate(trained.items(), 1):
        axes = canvas.add_subplot(rows, min(2, len(trained)), place)
        for curve in (seed.curve for seed in seeds):
            steps = [point["step"] for point in curve]
            for key, colour in (("train_loss", "#9ca3af"), ("validation_loss", "#0072b2")):
                axes.plot(steps, [point[key] for point in curve], ".-", color=colour)
        axes.set_title(name, fontsize=10)
    canvas.legend(["training", "validation"], loc="outside lower center", ncols=2, frameon=False)
    canvas.suptitle("The first decoder's cross-entropy, by step", fontsize=11)
    return _finished(canvas, "curves", f"Learning curves ({title})")
