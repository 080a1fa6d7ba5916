import hashlib
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.common.errors import RingkasError
from ringkas.corpora import indosum, muse
from ringkas.corpora.downloads import Source, fetch
from ringkas.corpora.leakage import article_keys, count_near_duplicates, remove_leaks
from ringkas.corpora.parallel import read_pairs, split_pairs, usable_pairs
from tests.helpers import indosum_line, loopback, synthetic_corpus, tar_bytes

CONTENT = b"one line of data\n" * 100
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RINGKAS_DATA_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("google_drive", [False, True])
def test_a_file_is_downloaded_once_and_checked_every_time(cache, google_drive):
    with loopback(lambda *_: (200, CONTENT)) as address:
        source = Source("a/data.txt", f"{address}/data", google_drive=google_drive)
        assert fetch(source).read_bytes() == CONTENT
    assert fetch(source) == cache / "a/data.txt"
    (cache / "a/data.txt").write_bytes(CONTENT[:-1])
    with pytest.raises(RingkasError, match=r"SHA-256.*Delete"):
        fetch(source)


@pytest.mark.parametrize(
    ("response", "sha256", "google_drive", "message"),
    [
        ((200, b"<!DOCTYPE html><p>Too large to scan"), None, True, "web page"),
        ((200, CONTENT + b"changed"), SHA256, False, "SHA-256"),
        ((200, CONTENT[:50], {"Content-Length": len(CONTENT)}), None, False, "Incomplete"),
        ((404, b""), SHA256, False, "404"),
    ],
)
def test_a_bad_download_is_refused_and_not_cached(cache, response, sha256, google_drive, message):
    with loopback(lambda *_: response) as address, pytest.raises(RingkasError) as refusal:
        fetch(Source("data.txt", f"{address}/data", sha256, google_drive=google_drive))
    assert message in str(refusal.value)
    assert f"save the file as {cache / 'data.txt'}" in str(refusal.value)
    assert list(cache.iterdir()) == []


def test_a_read_only_cache_is_read_but_never_written(cache):
    (cache / "old.txt").write_bytes(CONTENT)
    cache.chmod(0o555)
    with loopback(lambda path, _: (200 if path == "/new" else 500, CONTENT)) as address:
        assert fetch(Source("old.txt", f"{address}/old", SHA256)).parent == cache
        assert fetch(Source("new.txt", f"{address}/new", SHA256)).parent != cache


def test_the_indosum_archive_is_checked_and_never_unpacked(tmp_path, monkeypatch):
    line = indosum_line(synthetic_corpus()[0]["train"][0]) + "\n"
    members = {f"../indosum/{name}": line for name, _ in indosum.FOLD_1.values()}
    (folder := tmp_path / "inner").mkdir()
    (archive := folder / "indosum.tar.gz").write_bytes(tar_bytes(members))
    with pytest.raises(RingkasError, match=r"train\.01\.jsonl has 1 rows, not 14,262"):
        indosum.inspect_archive(archive, SHA256)
    monkeypatch.setattr(indosum, "FOLD_1", {s: (n, 1) for s, (n, _) in indosum.FOLD_1.items()})
    with pytest.raises(RingkasError, match="not the published file"):
        indosum.inspect_archive(archive, SHA256)
    assert [len(rows) for rows in indosum.read_fold_1(archive).values()] == [1, 1, 1]
    assert sorted(tmp_path.rglob("*")) == [folder, archive]


def test_the_small_split_trains_on_no_held_out_article(tmp_path):
    articles = synthetic_corpus((200, 1, 1))[0]["train"]
    folds = [articles[:160], articles[150:190], articles[180:]]
    for index, fold in enumerate(folds):
        (tmp_path / f"{index}.jsonl").write_text("\n".join(map(indosum_line, fold)))
    splits = indosum.read_dev_folds(sorted(tmp_path.iterdir()))
    assert splits == {
        "train": articles[160:],
        "validation": articles[:150],
        "test": articles[150:160],
    }


@pytest.mark.parametrize(
    "text",
    [
        ("Skor 2 - 1 , Rabu ( 3 / 5 ) .", "Skor 2-1, Rabu (3/5)."),
        ('" Sudah siap , " katanya .', '"Sudah siap," katanya.'),
        ('Besok kami mulai , " ujarnya .', 'Besok kami mulai," ujarnya.'),
        ("Akun Twitter -nya yang ke - 2 naik 5 %", "Akun Twitter-nya yang ke-2 naik 5%"),
    ],
)
def test_detokenizing(text):
    assert indosum.detokenize(text[0].split()) == text[1]


def test_unequal_parallel_files_name_both_counts(tmp_path):
    (tmp_path / "x.en").write_text("a\nb\nc\n")
    (tmp_path / "x.id").write_text("a\nb\n")
    with pytest.raises(RingkasError, match=r"x\.en has 3 lines, but .*x\.id has 2"):
        read_pairs(tmp_path.iterdir())


def test_parallel_text_in_every_official_form(tmp_path):
    expected = [
        {"sentence_eng": "One two.", "sentence_ina": "Satu dua."},
        {"sentence_eng": "Three.", "sentence_ina": "Tiga."},
    ]
    english, indonesian = "\ufeffOne\u2028two.\r\nThree.", "Satu dua.\r\nTiga.\r\n"
    with zipfile.ZipFile(tmp_path / "bppt.zip", "w") as archive:
        archive.writestr("plain/PANL-BPPT-ECO-EN-1Kw.txt", english)
        archive.writestr("plain/PANL-BPPT-ECO-ID-1Kw.txt", indonesian)
    (tmp_path / "ted.tgz").write_bytes(tar_bytes({"t.en-id.en": english, "t.en-id.id": indonesian}))
    assert read_pairs([tmp_path / "bppt.zip"]) == read_pairs([tmp_path / "ted.tgz"]) == expected


def test_bppt_is_split_into_the_papers_sizes():
    splits = split_pairs(list(range(24_024)), (15_373, 3_845, 4_806), 777)
    assert [len(rows) for rows in splits.values()] == [15_373, 3_845, 4_806]
    assert len({row for rows in splits.values() for row in rows}) == 24_024


def test_unusable_pairs_are_dropped():
    sides = [("Hi.", "Hai."), ("hi", "HAI"), ("Same", "same."), ("", "Ada"), ("A", "panjang " * 9)]
    pairs = [{"sentence_eng": english, "sentence_ina": other} for english, other in sides]
    assert usable_pairs(pairs) == pairs[:1]


def test_vec_files_load_with_odd_spaces_and_check_their_shape(tmp_path):
    path = tmp_path / "x.vec"
    path.write_text("3 2\nnew\u00a0york 1 2 \n\u2028 3 4 \nrice -0.5 6e-1 \n", encoding="utf-8")
    vectors = muse.read_vectors(path, {"new\u00a0york", "rice"}, 2)
    assert {word: list(v) for word, v in vectors.items()} == {
        "new\u00a0york": [1, 2],
        "rice": pytest.approx([-0.5, 0.6]),
    }
    with pytest.raises(RingkasError, match="have 2 dimensions, but 300 are needed"):
        muse.read_vectors(path, (), 300)
    path.write_text("3 2\na 1 2 \n")
    with pytest.raises(RingkasError, match="has 1 vectors, but its header says 3"):
        muse.read_vectors(path, (), 2)


def test_leaked_articles_leave_training_and_test_stays_whole():
    def article(identifier, *sentences):
        return {"id": identifier, "document_ina": list(sentences)}

    splits = {
        "train": [article(1, "Harga NAIK"), article(9, "Lain."), article(3, "Hujan deras sekali.")],
        "validation": [article(4, "Pasar buka.")],
        "test": [article(5, "Harga naik."), article(9, "Hujan deras sekali.", "Ya.")],
    }
    kept, removed = remove_leaks(splits, article_keys)
    assert removed == {"train": 2, "validation": 0}
    assert kept == splits | {"train": splits["train"][2:]}
    assert count_near_duplicates(kept) == 1


@given(st.lists(st.lists(st.sampled_from("abcdefgh")), min_size=3, max_size=3))
def test_no_key_straddles_splits(rows):
    kept, _ = remove_leaks(
        dict(zip(("train", "validation", "test"), rows, strict=True)), lambda key: [key]
    )
    train, validation, test = map(set, kept.values())
    assert len(train | validation | test) == len(train) + len(validation) + len(test)
    assert kept["test"] == rows[2]
