"""The figure of the first paper's scores."""

from matplotlib.figure import Figure as Canvas

from ringkas.reporting.blocks import Figure
from ringkas.reporting.figures import finished, score_panel
from ringkas.reporting.indosum.study import IndoSumStudy


def score_figure(study: IndoSumStudy) -> Figure:
    """Above, everything on the whole scale. Below, a few close-up, so that intervals show."""
    everything = study.rivals
    systems = study.named("pipeline", "end-to-end") or ["Ringkas", "Lead"]
    heights = [len(everything), len(systems)]
    canvas = Canvas(figsize=(10, 2 + 0.22 * sum(heights)), layout="constrained")
    panels = canvas.subplots(2, 3, sharey="row", height_ratios=heights)
    for (whole, close), metric in zip(panels.T, ("rouge1", "rouge2", "rougeL"), strict=True):
        score_panel(whole, study, everything, metric)
        score_panel(close, study, systems, metric, published=False)
        whole.set(xlabel=f"ROUGE-{metric[-1]} F1", xlim=(-0.02, 1.02))
        close.set(xlabel=f"ROUGE-{metric[-1]} F1, enlarged")
        close.locator_params(axis="x", nbins=4)
    handles, labels = panels[0, 0].get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    canvas.legend(legend.values(), legend, loc="outside lower center", ncols=6, frameon=False)
    return finished(canvas, "scores", f"Test scores with 95% intervals ({study.title})")
