"""Read the corpora into one form, split them, and keep held-out text out of training."""

from collections.abc import Iterable

from ringkas.common.errors import say
from ringkas.common.files import Row, write_json, write_jsonl, write_text
from ringkas.common.workspace import SIDES, Splits, write_splits
from ringkas.config.cross_lingual import CrossLingualProfile, Data
from ringkas.config.custom import CustomProfile
from ringkas.corpora import alt, custom, indosum, muse, sources, synthetic
from ringkas.corpora.downloads import Source, fetch
from ringkas.corpora.leakage import article_keys, count_near_duplicates, remove_leaks
from ringkas.corpora.parallel import pair_keys, read_pairs, split_pairs, usable_pairs


def _pairs(files: Iterable[Source]) -> list[Row]:
    return read_pairs(map(fetch, files))


def _training_pairs(data: Data) -> list[Row]:
    """Each with the name of its corpus, and none that shares a side with FLORES."""
    flores = {key for pair in _pairs(sources.flores_sources(data)) for key in pair_keys(pair)}
    return [
        pair | {"corpus": name}
        for name, files in sources.parallel_sources(data).items()
        for pair in (alt.read_alt(map(fetch, files))[0] if name == "alt" else _pairs(files))
        if flores.isdisjoint(pair_keys(pair))
    ]


def _public(data: Data) -> tuple[Splits, list[Row], list[list[str]]]:
    """The round trip's parallel text, the pairs for `Tran`, and the dictionary."""
    dictionary = sources.dictionary_sources(data)
    parallel = {
        "train": _training_pairs(data),
        **{split: _pairs(files) for split, files in sources.NEWS.items()},
    }
    entries = [entry for source in dictionary for entry in muse.read_dictionary(fetch(source))]
    return parallel, _pairs(sources.sentence_sources(data)), entries


def _articles(profile: CrossLingualProfile, leakage: Row) -> Splits:
    if isinstance(profile, CustomProfile):
        record = profile.workspace.split_record
        articles, leakage["left_out"] = custom.read_corpus(profile.corpus, record)
        return articles
    if profile.data.articles == "indosum":
        return indosum.read_fold_1(fetch(sources.INDOSUM))
    return indosum.read_dev_folds([fetch(source) for source in sources.INDOSUM_DEV])


def run(profile: CrossLingualProfile) -> None:
    data, folder = profile.data, profile.workspace.artifacts
    leakage: Row = {}
    if data.synthetic:
        articles, parallel, dictionary = synthetic.generate(data.synthetic, data.seed)
        sentences = parallel["train"]
    else:
        articles = _articles(profile, leakage)
        parallel, sentences, dictionary = _public(data)
    corpora = {
        "prepared/articles": (articles, article_keys),
        "prepared/parallel": (parallel | {"train": usable_pairs(parallel["train"])}, pair_keys),
        "corpus/sentences": (split_pairs(sentences, data.sentence_split, data.seed), pair_keys),
    }
    leakage["near_duplicate_test_articles"] = count_near_duplicates(articles)
    for path, (splits, keys) in corpora.items():
        kept, removed = remove_leaks(splits, keys)
        write_splits(folder / path, kept)
        name, sizes = path.partition("/")[2], {split: len(rows) for split, rows in kept.items()}
        leakage[name] = {"kept": sizes, "removed": removed}
        if any(sizes.values()):
            say(f"{name}: {sizes}; removed because a held-out split has them: {removed}")
    entries = [dict(zip(SIDES, e, strict=True)) for e in dictionary if "muse" in data.parallel]
    write_jsonl(folder / "prepared/parallel/dictionary.jsonl", usable_pairs(entries))
    write_json(folder / "prepared/leakage.json", leakage)
    write_text(folder / "prepared/dictionary.txt", "".join(f"{a}\t{b}\n" for a, b in dictionary))
