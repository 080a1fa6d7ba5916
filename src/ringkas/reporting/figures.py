"""The report's figures."""

import io
import math

from matplotlib.figure import Figure as Canvas

from ringkas.reporting.blocks import Figure
from ringkas.reporting.study import Study

_COLOURS = {"pipeline": "#d55e00", "end-to-end": "#0072b2", "baseline": "#6b7280"}


def _finished(canvas: Canvas, name: str, description: str) -> Figure:
    canvas.suptitle(description)
    png = io.BytesIO()
    canvas.savefig(png, format="png", dpi=100, metadata={"Software": None})
    return Figure(f"figures/{name}.png", description, png.getvalue())


def score_figure(study: Study) -> Figure:
    systems = study.cross_lingual
    canvas = Canvas(figsize=(10, 1.6 + 0.28 * len(systems)), layout="constrained")
    panels = canvas.subplots(1, 3, sharey=True)
    for axes, metric in zip(panels, ("rouge1", "rouge2", "rougeL"), strict=True):
        for row, system in enumerate(systems):
            score, kind = study.scores[system][metric], study.results[system]["kind"]
            axes.plot([score["low"], score["high"]], [row, row], color=_COLOURS[kind], linewidth=2)
            axes.plot(score["value"], row, "o", color=_COLOURS[kind], markersize=4, label=kind)
            if (theirs := study.published(system, metric)) is not None:
                axes.plot(theirs, row, "x", color="black", label="published (other data)")
        axes.axvline(study.scores["Unrelated"][metric]["value"], color="#9ca3af", linestyle=":")
        axes.set(xlabel=f"ROUGE-{metric[-1]} F1", xlim=(-0.02, 1.02))
        axes.grid(axis="y", color="#eef0f3")
    panels[0].set_yticks(range(len(systems)), map(study.label, systems))
    panels[0].invert_yaxis()
    handles, labels = panels[0].get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    canvas.legend(legend.values(), legend, loc="outside lower center", ncols=4, frameon=False)
    return _finished(canvas, "scores", f"Test scores with 95% intervals ({study.title})")


def curve_figure(study: Study) -> Figure:
    trained = {name: seeds for name, seeds in study.trainings.items() if seeds}
    rows = math.ceil(len(trained) / 4)
    canvas = Canvas(figsize=(10, 0.6 + 2 * rows), layout="constrained")
    for place, (name, seeds) in enumerate(trained.items(), 1):
        axes = canvas.add_subplot(rows, 4, place)
        for curve in (seed["curve"] for seed in seeds):
            steps = [point["step"] for point in curve]
            for key, colour in (("train_loss", "#9ca3af"), ("validation_loss", "#0072b2")):
                axes.plot(steps, [point[key] for point in curve], ".-", color=colour)
        axes.set_title(study.label(name), fontsize=10)
        axes.tick_params(labelsize=8)
        if place == 1:
            axes.legend(["training", "validation"], fontsize=8, frameon=False)
    canvas.supxlabel("step", fontsize=10)
    canvas.supylabel("cross-entropy of the first decoder", fontsize=10)
    return _finished(canvas, "curves", f"Learning curves ({study.title})")
