"""Fetch the corpora and the pretrained models, and note those that cannot be had."""

import shutil
from pathlib import Path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row, replacing_folder, sha256_file, write_json
from ringkas.common.machine import check_machine
from ringkas.common.stage import run_stage
from ringkas.common.workspace import in_project, viesum_workspace
from ringkas.config import Settings
from ringkas.config.viesum import FineTuned, System
from ringkas.corpora import vietnews, wikilingua
from ringkas.corpora.downloads import DownloadFailed


def _corpus(name: str) -> Row:
    if name == "synthetic":
        return {}
    try:
        return {"sha256": sha256_file((vietnews if name == "vietnews" else wikilingua).download())}
    except DownloadFailed as error:
        say(f"warning: {error}")
        return {"missing": "the corpus could not be downloaded"}


def _weights(system: System, folder: Path) -> Row:
    if not (isinstance(system, FineTuned) and system.pretrained):
        return {}
    from ringkas.models.pretrained import fetch

    try:
        return {"revision": fetch(in_project(system.pretrained), system, folder)}
    except shutil.Error as error:  # of the copy, and no reason to go on without the model
        raise RingkasError(f"cannot copy {system.pretrained}: {error}") from None
    except OSError as error:
        say(f"warning: {system.pretrained} will not be run: {error}")
        return {"missing": f"{system.pretrained} could not be fetched"}


def run(settings: Settings) -> None:
    profile, workspace = settings.viesum.active, viesum_workspace(settings.viesum.profile)
    if settings.viesum.matrix != profile.matrix:
        raise RingkasError("viesum.matrix is out of date; run `ringkas profile --pipeline viesum`")
    check_machine(profile.requires, settings.viesum.profile)
    sources: dict[str, Row] = {name: _corpus(name) for name in profile.corpora}
    if all("missing" in source for source in sources.values()):
        raise RingkasError("there is no corpus to run on; see the warning above")
    # Each apart, so that what arrives later reruns only the stages that waited for it. A model's
    # files are an output, so that a cluster's workers need no hub.
    with replacing_folder(workspace.artifacts / "sources") as scratch:
        for name, source in sources.items():
            write_json(scratch / f"{name}.json", source)
        for name, system in profile.systems.items():
            write_json(scratch / name / "source.json", _weights(system, scratch / name / "model"))


if __name__ == "__main__":
    run_stage(run)
