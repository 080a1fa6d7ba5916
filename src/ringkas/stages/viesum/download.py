"""Fetch the corpora and the pretrained models, and note those that cannot be had."""

import shutil
from pathlib import Path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row, replacing_folder, sha256_file, write_json
from ringkas.config.pretrained import FineTuned
from ringkas.config.viesum import Learner, VieSumProfile
from ringkas.corpora.downloads import DownloadFailed
from ringkas.corpora.vietnamese import download_corpus, read_corpus
from ringkas.stages.machine import check_machine


def _corpus(name: str) -> Row:
    if name == "synthetic":
        return {}
    try:
        return {"sha256": sha256_file(download_corpus(name))}
    except DownloadFailed as error:
        say(f"warning: {error}")
        return {"missing": "the corpus could not be downloaded"}


def _weights(profile: VieSumProfile, system: Learner, folder: Path) -> Row:
    if isinstance(system, FineTuned) and system.stand_in:
        from ringkas.models.stand_ins import write_stand_in

        rows = (row for corpus in profile.corpora for row in read_corpus(corpus)["train"])
        texts = (row[part] for row in rows for part in ("document", "summary"))
        write_stand_in(system.stand_in.family, texts, folder)
    if not (isinstance(system, FineTuned) and system.pretrained):
        return {}
    from ringkas.models.pretrained import fetch

    try:
        return {"revision": fetch(profile.locate(system.pretrained), system, folder)}
    except shutil.Error as error:  # of the copy, and no reason to go on without the model
        raise RingkasError(f"cannot copy {system.pretrained}: {error}") from None
    except OSError as error:
        say(f"warning: {system.pretrained} will not be run: {error}")
        return {"missing": f"{system.pretrained} could not be fetched"}


def run(profile: VieSumProfile) -> None:
    check_machine(profile.requires, profile.name)
    sources: dict[str, Row] = {name: _corpus(name) for name in profile.corpora}
    if all("missing" in source for source in sources.values()):
        raise RingkasError("there is no corpus to run on; see the warning above")
    # Each apart, so that what arrives later reruns only the stages that waited for it. A model's
    # files are an output, so that a cluster's workers need no hub.
    with replacing_folder(profile.workspace.artifacts / "sources") as scratch:
        for name, source in sources.items():
            write_json(scratch / f"{name}.json", source)
        for name, system in profile.systems.items():
            write_json(
                scratch / name / "source.json", _weights(profile, system, scratch / name / "model")
            )
