"""What the trained translator learns from."""

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from ringkas.common.errors import RingkasError
from ringkas.corpora import alt, sources
from ringkas.stages import prepare
from ringkas.text.subwords import Subwords
from ringkas.translation.fitting import repeated
from ringkas.translation.word_vectors import encode_vocabulary
from tests.helpers import profile


@pytest.mark.parametrize(
    ("tokenized", "written"),
    [
        ("he said : `` we do n't know , ' ' and left .", 'He said: "We don\'t know," and left.'),
        ('" itu 5 % , " katanya .', '"Itu 5%," katanya.'),
        (
            "O 'Neil ' s fee -LRB- US $ 5 -RRB- is due at 1 : 30 .",
            "O'Neil's fee (US$5) is due at 1:30.",
        ),
        ("the ` big test ' is over", "The 'big test' is over"),
        ("the boys ' team", "The boys' team"),
    ],
)
def test_alt_gets_its_spaces_and_capitals_back(tokenized, written):
    assert alt.detokenize(tokenized) == written


def test_flores_and_the_last_alt_articles_stay_out_of_training(tmp_path, monkeypatch):
    english = ["rain fell .", "the river rose .", "a road closed ."]
    indonesian = ["hujan turun .", "sungai naik .", "jalan ditutup ."]
    texts = [english, indonesian, ["The river rose."], ["Air sungai meninggi."]]
    for source, lines in zip([*sources.PARALLEL["alt"], *sources.FLORES], texts, strict=True):
        (tmp_path / source.name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / source.name).write_text("\n".join(lines))
    monkeypatch.setattr(prepare, "fetch", lambda source: tmp_path / source.name)
    monkeypatch.setattr(alt, "_FIRST_HELD_OUT", 2)
    assert prepare._training_pairs(profile("small").data.updated({"parallel": ["alt"]})) == [
        {"sentence_eng": "Rain fell.", "sentence_ina": "Hujan turun.", "corpus": "alt"}
    ]


def test_a_corpus_is_repeated_as_often_as_its_setting_says():
    news, talks = ([6], [7]), ([8], [9])
    assert repeated({"alt": [news], "iwslt17": [talks]}, {"alt": 2}) == [news, news, talks]


def test_words_that_the_encoder_reads_alike_get_one_vector(tmp_path):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "rain", "river", "road"]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(tmp_path)
    torch.manual_seed(0)
    shape = {"hidden_size": 8, "num_attention_heads": 1, "num_hidden_layers": 1}
    BertModel(BertConfig(vocab_size=8, intermediate_size=8, **shape)).save_pretrained(tmp_path)
    subwords = Subwords.train(["rain river road hujan sungai 12"] * 9, 400, cased=True)
    vectors, words = encode_vocabulary(str(tmp_path), subwords, 2), subwords.whole_words()
    assert vectors[words["rain"]].norm() == pytest.approx(1)
    assert not vectors[words["12"]].any()
    assert torch.allclose(vectors[words["hujan"]], vectors[words["sungai"]], atol=1e-4)
    assert not torch.allclose(vectors[words["hujan"]], vectors[words["rain"]], atol=1e-2)
    with pytest.raises(RingkasError, match="narrower"):
        encode_vocabulary(str(tmp_path), subwords, 16)
    with pytest.raises(RingkasError, match=r"translator\.trained\.encoder"):
        encode_vocabulary(str(tmp_path / "missing"), subwords, 2)
