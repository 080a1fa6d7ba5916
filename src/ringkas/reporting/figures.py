"""The report's figures."""

import io
import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from ringkas.evaluation.bootstrap import Estimate
from ringkas.reporting.blocks import Figure
from ringkas.reporting.cells import Trainings
from ringkas.reporting.study import Study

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


def interval_panel(axes: Axes, rows: Sequence[tuple[str, str, Estimate]]) -> None:
    """Each row has a label, a kind of system and a score."""
    for row, (_, kind, score) in enumerate(rows):
        axes.plot([score["low"], score["high"]], [row, row], color=_COLOURS[kind], linewidth=2)
        axes.plot(score["value"], row, "o", color=_COLOURS[kind], markersize=4, label=kind)
    axes.set_yticks(range(len(rows)), [label for label, _, _ in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(axis="y", color="#eef0f3")


def _score_panel(axes: Axes, study: Study, systems: list[str], metric: str) -> None:
    interval_panel(
        axes, [(study.label(s), study.results[s]["kind"], study.scores[s][metric]) for s in systems]
    )


def score_figure(study: Study) -> Figure:
    """Above, everything on the whole scale. Below, a few close-up, so that intervals show."""
    everything = study.cross_lingual
    systems = study.named("pipeline", "end-to-end") or ["Ringkas", "Lead"]
    heights = [len(everything), len(systems)]
    canvas = Canvas(figsize=(10, 2 + 0.22 * sum(heights)), layout="constrained")
    panels = canvas.subplots(2, 3, sharey="row", height_ratios=heights)
    for (whole, close), metric in zip(panels.T, ("rouge1", "rouge2", "rougeL"), strict=True):
        _score_panel(whole, study, everything, metric)
        _score_panel(close, study, systems, metric)
        for row, system in enumerate(everything):
            if (theirs := study.published(system, metric)) is not None:
                whole.plot(theirs, row, "x", color="black", label="published, not measured here")
        whole.set(xlabel=f"ROUGE-{metric[-1]} F1", xlim=(-0.02, 1.02))
        close.set(xlabel=f"ROUGE-{metric[-1]} F1, enlarged")
        close.locator_params(axis="x", nbins=4)
    handles, labels = panels[0, 0].get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    canvas.legend(legend.values(), legend, loc="outside lower center", ncols=6, frameon=False)
    return finished(canvas, "scores", f"Test scores with 95% intervals ({study.title})")


def curve_figure(trained: Trainings, title: str) -> Figure:
    rows = math.ceil(len(trained) / 4)
    canvas = Canvas(figsize=(10, 0.6 + 2 * rows), layout="constrained")
    for place, (name, seeds) in enumerate(trained.items(), 1):
        axes = canvas.add_subplot(rows, min(4, len(trained)), place)
        for curve in (seed["curve"] for seed in seeds):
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
