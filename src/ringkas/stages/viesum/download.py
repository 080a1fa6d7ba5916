"""Fetch the corpora and the pretrained models, and note those that cannot be had."""

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row, replacing_folder, sha256_file, write_json
from ringkas.common.machine import check_machine
from ringkas.common.stage import run_stage
from ringkas.common.workspace import viesum_workspace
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


def _weights(system: System) -> Row:
    if not (isinstance(system, FineTuned) and system.pretrained):
        return {}
    from ringkas.models.pretrained import fetch

    try:
        return {"revision": fetch(system.pretrained, system)}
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
    sources |= {name: _weights(system) for name, system in profile.systems.items()}
    # One file each, so that what arrives later reruns only the stages that waited for it.
    with replacing_folder(workspace.artifacts / "sources") as scratch:
        for name, source in sources.items():
            write_json(scratch / f"{name}.json", source)


if __name__ == "__main__":
    run_stage(run)
