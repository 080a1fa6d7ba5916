"""Check the machine, then fetch and check every file, before any long work starts."""

import shutil
from pathlib import Path

from ringkas.common.files import sha256_file, write_json
from ringkas.common.workspace import project_root
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.custom import Corpus, CustomProfile
from ringkas.config.study import StudyProfile
from ringkas.corpora.custom import corpus_files
from ringkas.corpora.downloads import fetch
from ringkas.corpora.sources import corpus_sources, muse_vectors
from ringkas.stages.machine import check_machine


def _users_articles(corpus: Corpus) -> list[Path]:
    """A queued experiment runs in a copy of the project, without the files that git ignores.

    They are copied there, so that DVC records the corpus that was really read.
    """
    here, original = Path(corpus.path), project_root() / corpus.path
    if original.is_dir() and here.resolve() != original.resolve():
        shutil.copytree(original, here, dirs_exist_ok=True)
    return corpus_files(corpus)


def run(profile: CrossLingualProfile) -> None:
    check_machine(profile.requires, profile.name)
    sources, hashes = corpus_sources(profile.data), {}
    if isinstance(profile, StudyProfile) and profile.vectors.source == "muse":
        sources += [muse_vectors("en"), muse_vectors("id")]
    if isinstance(profile, CustomProfile):
        hashes = {str(path): sha256_file(path) for path in _users_articles(profile.corpus)}
    hashes |= {source.name: sha256_file(fetch(source)) for source in sources}
    write_json(profile.workspace.artifacts / "sources.json", hashes)
