"""Vietnamese text, its corpora, and the pretrained architectures at a tiny size."""

import io
import json
import os
import unicodedata
import zipfile
from dataclasses import replace

import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from ringkas import Summarizer
from ringkas.common import cores
from ringkas.common.errors import RingkasError
from ringkas.corpora import vietnews, wikilingua
from ringkas.evaluation.rouge import rouge
from ringkas.models.folder import read_config, write_config
from ringkas.models.pretrained import PretrainedModel
from ringkas.models.stand_ins import write_stand_in
from ringkas.text.cleaning import words
from ringkas.text.sentences import split_sentences
from ringkas.text.vietnamese import plain_line, segmented_line, syllables
from ringkas.training.loop import Trainer
from ringkas.training.objective import decoder_losses
from tests.helpers import VIESUM, loopback, tar_bytes

TINY = VIESUM.systems["tiny_bart"]
PAIRS = [
    ("Chính_quyền Hà_Nội sẽ xây một bệnh_viện mới .", "Hà_Nội xây bệnh_viện ."),
    ("Giá gạo ở Huế đã tăng rất nhanh .", "Giá gạo tăng ."),
    ("Học_sinh Đà_Nẵng được nghỉ vì mưa lớn .", "Học_sinh nghỉ vì mưa ."),
]


def test_both_forms_convert_and_keep_their_letters():
    raw = 'Ông nói: "Học sinh ở Hà Nội (khoảng 3,2%) đã hoà giải".'
    segmented = 'Ông nói : " Học_sinh ở Hà_Nội ( khoảng 3,2% ) đã hoà_giải " .'
    assert syllables(unicodedata.normalize("NFD", segmented)) == syllables(raw) == raw
    assert segmented_line(segmented, 99) == segmented
    assert {"Học_sinh", "Hà_Nội"} < set(segmented_line(raw, 99).split())
    assert words(segmented_line(raw, 99)) == words(raw)
    address = "Xin gửi thư đến ban_tin@example.org. " + "Chúng tôi sẽ trả lời sớm. " * 5
    assert plain_line(f"<p>{address}</p>") == address.strip()


@given(st.text('aàếĐ_ ,."()\n\u0301', max_size=40))
def test_plain_syllables_lose_no_word(text):
    assert words(syllables(text)) == words(text)


def test_a_vietnamese_abbreviation_ends_no_sentence():
    assert len(split_sentences("Ông đến TP. Huế. Trời mưa.")) == 2
    assert len(split_sentences("It is called a TP. Nobody uses it.")) == 2


def test_the_ascii_tokenizer_flatters_unrelated_vietnamese():
    pair = ["Giá gạo tăng nhanh."], ["Gió giật tới gần."]
    assert rouge(*pair)["rouge1"] == [0]
    assert rouge(*pair, ascii_only=True)["rouge1"][0] > 0.4


def vietnews_archive(top, sizes):
    body = "Ông Th .\nđã đến Hà_Nội .\nTrời mưa ."
    text = unicodedata.normalize("NFD", f"Tiêu_đề\n\nTóm_tắt .\n\n{body}\n\nẢnh .\n\nThêm .\n")
    names = (f"{top}data/{split}_tokenized/{n:06}.txt.seg" for split in sizes for n in range(2))
    return tar_bytes(dict.fromkeys([*names, "../../outside"], text.replace("\n", "\r\n")))


def test_vietnews_is_downloaded_counted_and_read(monkeypatch):
    monkeypatch.setattr(vietnews, "SIZES", dict.fromkeys(vietnews.SIZES, 2))
    archives = [vietnews_archive("top/", s) for s in (["train", "val"], ["train", "val", "test"])]
    with loopback(lambda *_: (200, archives.pop(0))) as address:
        monkeypatch.setattr(vietnews, "OFFICIAL", replace(vietnews.OFFICIAL, url=address))
        with pytest.raises(RingkasError, match="has 0 test files, not 2"):
            vietnews.download()
        path = vietnews.download()
    assert vietnews.download() == path
    assert vietnews.read(path)["validation"][1] == {
        "id": "validation/000001",
        "document": "Ông Th . đã đến Hà_Nội .\nTrời mưa .",
        "summary": "Tóm_tắt .",
    }


def wikilingua_files(sizes):
    texts = {"src.vi": "Đun nước. Pha trà.\n", "tgt.vi": "Pha {}.\n", "tgt.en": "Brew.\n"}
    return {
        f"vietnamese/{split.replace('validation', 'val')}.{side}": "".join(
            map(text.format, range(size))
        )
        for split, size in sizes.items()
        for side, text in texts.items()
    }


def test_wikilingua_is_read_in_its_published_split_from_either_address(monkeypatch):
    monkeypatch.setattr(wikilingua, "SIZES", {"train": 3, "validation": 1, "test": 2})
    files = wikilingua_files(wikilingua.SIZES)
    official = {f"WikiLingua_data_splits/{name}": text for name, text in files.items()}
    zipped, short = io.BytesIO(), tar_bytes(files | {"vietnamese/val.tgt.vi": ""})
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    answers = [(200, short), (404, b""), (404, b""), (200, tar_bytes(official))]
    with loopback(lambda *_: answers.pop(0)) as address:
        for name in ("ONE_LANGUAGE", "OFFICIAL"):
            source = replace(getattr(wikilingua, name), url=address, google_drive=False)
            monkeypatch.setattr(wikilingua, name, source)
        with pytest.raises(RingkasError, match="cannot download wikilingua/archive"):
            wikilingua.download()
        splits = wikilingua.read(path := wikilingua.download())
    assert {split: len(rows) for split, rows in splits.items()} == wikilingua.SIZES
    assert splits["test"][1] == {
        "id": "test/2",
        "document": "Đun nước.\nPha trà.",
        "summary": "Pha 1.",
    }
    path.with_name("vietnamese.zip").write_bytes(zipped.getvalue())
    assert wikilingua.read(wikilingua.download()) == splits


def started(folder, family, **changes):
    write_stand_in(family, [text for pair in PAIRS for text in pair], folder)
    return PretrainedModel.start(str(folder), TINY.updated(changes), ["synthetic"], 0)


def examples(model):
    return [
        (model.text.source(document), model.text.target(summary)) for document, summary in PAIRS
    ]


@pytest.mark.parametrize(
    ("family", "decoder"),
    [("roberta", "random"), *((f, "pretrained") for f in ("roberta", "bert", "mbart", "mt5"))],
)
def test_every_architecture_memorizes_and_survives_a_save(tmp_path, family, decoder):
    model = started(tmp_path / "origin", family, decoder=decoder)
    training = TINY.training.updated({"max_steps": 80, "warmup_steps": 5})
    Trainer(model.network, training, 0).fit(examples(model), examples(model), tmp_path / "state")
    model.save(folder := tmp_path / "model")
    loaded = PretrainedModel.load(folder, read_config(folder), torch.device("cpu"))
    assert examples(loaded) == examples(model)
    torch.testing.assert_close(
        loaded.network.tensors(), model.network.cpu().tensors(), rtol=0, atol=0
    )
    raw = [unicodedata.normalize("NFD", syllables(document)) for document, _ in PAIRS]
    expected = [syllables(summary) for _, summary in PAIRS]
    assert Summarizer.load(folder).summarize([" ", *raw]) == ["", *expected]
    assert Summarizer.load(folder, beam=3).summarize([PAIRS[1][0]]) == expected[1:2]
    assert not [path for path in folder.rglob("*") if path.suffix in (".bin", ".pkl", ".py")]


@pytest.mark.parametrize("decoder", ["pretrained", "random"])
def test_a_warm_started_decoder_is_causal_tied_and_has_new_cross_attention(tmp_path, decoder):
    model = started(tmp_path, "roberta", decoder=decoder, max_source_tokens=512)
    inner, saved = model.network.inner, transformers.AutoModel.from_pretrained(tmp_path)
    encoder, decoding, original = (
        part.encoder.layer[0] for part in (inner.encoder, inner.decoder.roberta, saved)
    )
    assert encoder.output.dense.weight.equal(original.output.dense.weight)
    assert decoding.output.dense.weight.equal(original.output.dense.weight) == (
        decoder == "pretrained"
    )
    assert decoding.crossattention.self.query.weight.std() > 0
    assert not decoding.crossattention.self.query.weight.equal(original.attention.self.query.weight)
    assert (
        inner.decoder.get_output_embeddings().weight is inner.decoder.get_input_embeddings().weight
    )
    source = model.text.source(" ".join([PAIRS[0][0]] * 50))
    assert model.text.config.segmented
    assert len(source) == 64  # of 66 positions, as PhoBERT takes 256 of 258
    one, other = (
        inner.eval()(
            **model.network.inputs([source]), decoder_input_ids=torch.tensor([[0, 5, last]])
        ).logits[0]
        for last in (6, 7)
    )
    assert one[:2].equal(other[:2]) and not one[2].equal(other[2])


def test_mbart_marks_its_language_and_mt5_keeps_its_own_output_layer(tmp_path):
    mbart, mt5 = (started(tmp_path / family, family) for family in ("mbart", "mt5"))
    source, target = map(mbart.text.tokenizer.convert_ids_to_tokens, examples(mbart)[1])
    assert (source[-2:], target[:2], target[-1]) == (["</s>", "vi_VN"], ["vi_VN", "▁Giá"], "</s>")
    assert not mt5.network.inner.lm_head.weight.equal(mt5.network.inner.shared.weight)


@pytest.mark.parametrize("family", ["bert", "mbart", "mt5"])
def test_accumulating_and_checkpointing_leave_the_gradients_as_they_are(tmp_path, family):
    def gradients(slice_tokens, checkpointing):
        model = started(tmp_path, family, gradient_checkpointing=checkpointing)
        assert model.network.inner.is_activation_checkpointing == checkpointing
        decoder_losses(model.network.train(), examples(model), 0.1, False, slice_tokens)
        return [parameter.grad for parameter in model.network.parameters()]

    torch.testing.assert_close(gradients(1, True), gradients(None, False), rtol=1e-3, atol=1e-5)


def test_a_model_that_brings_its_own_code_is_refused(tmp_path):
    started(tmp_path / "origin", "bert").save(folder := tmp_path / "model")
    (folder / "transformers/own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = folder / "transformers/config.json"
    classes = {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}
    config.write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    write_config(folder, read_config(folder))  # its maker can write checksums too
    with pytest.raises(RingkasError, match="custom code"):
        Summarizer.load(folder)
    assert not (tmp_path / "ran").exists()


def test_several_cores_compute_what_one_does(tmp_path, monkeypatch):
    documents, summaries = zip(*(pairs := PAIRS * 3), strict=True)
    sources = [started(tmp_path / family, family).text.source for family in ("mbart", "roberta")]

    def results():
        tokens = cores.on_all_cores(
            lambda share: [[s(t) for s in sources] for t in share], documents
        )
        return tokens, rouge(documents, summaries)

    alone = results()
    monkeypatch.setattr(cores, "_MIN_SHARE", 2)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert os.getpid() not in cores.in_shares(lambda _: os.getpid(), pairs)
    assert results() == alone
