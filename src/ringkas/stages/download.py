"""Check the machine, then fetch and check every file, before any long work starts."""

import shutil
from pathlib import Path

from ringkas.common.files import sha256_file, write_json
from ringkas.common.machine import check_machine
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Workspace, project_root
from ringkas.config import Settings
from ringkas.config.study import Corpus
from ringkas.corpora.custom import corpus_files
from ringkas.corpora.downloads import fetch
from ringkas.corpora.sources import corpus_sources, muse_vectors


def _own_articles(corpus: Corpus) -> list[Path]:
    """A queued experiment runs in a copy of the project, without the files that git ignores.

    They are copied there, so that DVC records the corpus that was really read.
    """
    here, original = Path(corpus.path), project_root() / corpus.path
    if original.is_dir() and here.resolve() != original.resolve():
        shutil.copytree(original, here, dirs_exist_ok=True)
    return corpus_files(corpus)


def run(settings: Settings) -> None:
    check_machine(settings.active.requires, settings.profile)
    sources = corpus_sources(settings.active.data)
    if settings.active.vectors and settings.active.vectors.source == "muse":
        sources += [muse_vectors("en"), muse_vectors("id")]
    own = _own_articles(settings.corpus) if settings.active.data.articles == "custom" else []
    hashes = {str(path): sha256_file(path) for path in own}
    hashes |= {source.name: sha256_file(fetch(source)) for source in sources}
    write_json(Workspace(settings.profile).artifacts / "sources.json", hashes)


if __name__ == "__main__":
    run_stage(run)
