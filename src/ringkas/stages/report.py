"""Write the report, the cards, the outputs page, and what `dvc metrics` and `dvc plots` read."""

from ringkas.common.files import remove
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.viesum import VieSumProfile
from ringkas.reporting.files import write_report
from ringkas.reporting.indosum.report import indosum_report
from ringkas.reporting.viesum.report import viesum_report
from ringkas.translation.budget import end_run


def run(profile: CrossLingualProfile | VieSumProfile) -> None:
    report = (
        viesum_report(profile) if isinstance(profile, VieSumProfile) else indosum_report(profile)
    )
    write_report(report, profile.workspace)
    remove(profile.workspace.checkpoints)  # every training is recorded by now
    end_run(profile.workspace)
