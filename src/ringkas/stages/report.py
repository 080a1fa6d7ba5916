"""Write the report, the cards, the outputs page, and what `dvc metrics` and `dvc plots` read."""

from ringkas.common.files import remove
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.monolingual import MonolingualProfile
from ringkas.config.viesum import VieSumProfile
from ringkas.reporting.files import write_report
from ringkas.reporting.indosum.report import indosum_report
from ringkas.reporting.monolingual import monolingual_report
from ringkas.reporting.viesum.report import viesum_report
from ringkas.translation.budget import end_run


def run(profile: CrossLingualProfile | MonolingualProfile | VieSumProfile) -> None:
    if isinstance(profile, VieSumProfile):
        report = viesum_report(profile)
    elif isinstance(profile, MonolingualProfile):
        report = monolingual_report(profile)
    else:
        report = indosum_report(profile)
    write_report(report, profile.workspace)
    remove(profile.workspace.checkpoints)  # every training is recorded by now
    end_run(profile.workspace)
