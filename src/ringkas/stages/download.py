"""Check the machine, then fetch and check every file, before any long work starts."""

from ringkas.common.files import sha256_file, write_json
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.custom import CustomProfile
from ringkas.config.study import StudyProfile
from ringkas.corpora.custom import corpus_files
from ringkas.corpora.downloads import fetch
from ringkas.corpora.sources import corpus_sources, muse_vectors
from ringkas.stages.machine import check_machine


def run(profile: CrossLingualProfile) -> None:
    check_machine(profile.requires, profile.name)
    sources, hashes = corpus_sources(profile.data), {}
    if isinstance(profile, StudyProfile) and profile.vectors.source == "muse":
        sources += [muse_vectors("en"), muse_vectors("id")]
    if isinstance(profile, CustomProfile):
        hashes = {str(path): sha256_file(path) for path in corpus_files(profile.corpus)}
    hashes |= {source.name: sha256_file(fetch(source)) for source in sources}
    write_json(profile.workspace.artifacts / "sources.json", hashes)
