"""Read the corpora into one form, split them, and keep held-out text out of training."""

from collections.abc import Iterable

from ringkas.common.errors import say
from ringkas.common.files import Row, write_json, write_text
from ringkas.common.stage import run_stage
from ringkas.common.workspace import Splits, Workspace, write_splits
from ringkas.config import Data, Settings
from ringkas.corpora import indosum, muse, sources, synthetic
from ringkas.corpora.downloads import Source, fetch
from ringkas.corpora.leakage import article_keys, count_near_duplicates, remove_leaks
from ringkas.corpora.parallel import pair_keys, read_pairs, split_pairs, usable_pairs


def _pairs(files: Iterable[Source]) -> list[Row]:
    return read_pairs(map(fetch, files))


def _read(data: Data) -> tuple[Splits, Splits, list[Row], list[list[str]]]:
    """Articles, the round trip's parallel text, the pairs for `Tran`, and the dictionary."""
    if data.synthetic:
        articles, parallel, dictionary = synthetic.generate(data.synthetic, data.seed)
        return articles, parallel, parallel["train"], dictionary
    if data.articles == "indosum":
        articles = indosum.read_fold_1(fetch(sources.INDOSUM))
    else:
        articles = indosum.read_dev_folds([fetch(source) for source in sources.INDOSUM_DEV])
    parallel = {
        "train": [pair for name in data.parallel for pair in _pairs(sources.PARALLEL[name])],
        **{split: _pairs(files) for split, files in sources.NEWS.items()},
    }
    dictionary = muse.read_dictionary(fetch(sources.DICTIONARY))
    return articles, parallel, _pairs(sources.PARALLEL["bppt"]), dictionary


def run(settings: Settings) -> None:
    data, folder = settings.active.data, Workspace(settings.profile).artifacts
    articles, parallel, sentences, dictionary = _read(data)
    corpora = {
        "prepared/articles": (articles, article_keys),
        "prepared/parallel": (parallel | {"train": usable_pairs(parallel["train"])}, pair_keys),
        "corpus/sentences": (split_pairs(sentences, data.sentence_split, data.seed), pair_keys),
    }
    leakage: Row = {"near_duplicate_test_articles": count_near_duplicates(articles)}
    for path, (splits, keys) in corpora.items():
        kept, removed = remove_leaks(splits, keys)
        write_splits(folder / path, kept)
        name, sizes = path.partition("/")[2], {split: len(rows) for split, rows in kept.items()}
        leakage[name] = {"kept": sizes, "removed": removed}
        say(f"{name}: {sizes}; removed because a held-out split has them: {removed}")
    write_json(folder / "prepared/leakage.json", leakage)
    write_text(folder / "prepared/dictionary.txt", "".join(f"{a}\t{b}\n" for a, b in dictionary))


if __name__ == "__main__":
    run_stage(run)
