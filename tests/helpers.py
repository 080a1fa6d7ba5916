import io
import json
import os
import random
import re
import shutil
import socket
import subprocess
import tarfile
import threading
import time
from contextlib import chdir, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ruamel.yaml import YAML

from ringkas.common.workspace import Workspace, write_splits
from ringkas.config.cross_lingual import SyntheticSizes
from ringkas.config.loading import folder_of, read_profile
from ringkas.corpora import synthetic, synthetic_vietnamese
from ringkas.corpora.near_duplicates import NearDuplicates, sketches

ROOT = Path(__file__).parents[1]


def profile(name):
    return read_profile(ROOT / folder_of(name))


DEMO, CUSTOM, VIESUM = map(profile, ["demo", "custom", "viesum-demo"])
PAIRS = [
    ("The market opens early.", "Pasar buka pagi."),
    ("Rain fell in Bogor.", "Hujan turun di Bogor."),
    ("The DPR met on Monday.", "DPR bersidang pada Senin."),
    ("Prices rose 5%.", "Harga naik 5%."),
]


def shape(**changes):
    return DEMO.architecture.updated({"width": 24, "heads": 2, "feedforward": 32} | changes)


def random_network(size=40, decoders=1, **changes):
    from ringkas.models.transformer import Transformer

    network = Transformer(shape(**changes), size, [size] * decoders, shared_vocabulary=True)
    network.initialize(1)
    return network.eval()


def random_tokens(draw, size=40, longest=12):
    return [draw.randrange(6, size) for _ in range(draw.randint(2, longest))]


def copy_task(count, seed=0, size=16):
    draw = random.Random(seed)
    return [([3, *t, 1], [5, *t, 1]) for t in (random_tokens(draw, size, 6) for _ in range(count))]


def memorize(folder, task, directions, cased, **changes):
    """Train a model on PAIRS until it knows them by heart, and save it."""
    from ringkas.models.folder import TransformerConfig
    from ringkas.models.saving import TextModel
    from ringkas.text.cleaning import clean
    from ringkas.text.subwords import Subwords
    from ringkas.training.loop import Trainer
    from ringkas.translation.fitting import fit_lexicon

    rows = [dict(zip(("en", "id"), p if cased else map(clean, p), strict=True)) for p in PAIRS]
    subwords = Subwords.train([text for row in rows for text in row.values()], 400, cased)
    config = TransformerConfig(
        task=task,
        directions=directions,
        cased=cased,
        truncation="head",
        synthetic=False,
        architecture=shape(**changes),
    )
    model = TextModel.build(config, subwords, subwords)
    model.network.initialize(0)
    pairs = [(subwords.encode(row["en"]), subwords.encode(row["id"])) for row in rows]
    fit_lexicon(model, {"pairs": pairs}, [])
    examples = [
        (subwords.source(row[source], 34), subwords.target(row[target], 34, target))
        for row in rows
        for source, target in directions
    ]
    training = DEMO.training.updated({"max_steps": 120, "warmup_steps": 10})
    Trainer(model.network, training, 0).fit(examples, examples, folder.with_suffix(".checkpoint"))
    model.save(folder)
    return folder


def tiny_models(folder):
    memorize(folder / "summarizer", "summarize", [("en", "id")], cased=False)
    memorize(folder / "translator", "translate", [("en", "id"), ("id", "en")], cased=True)
    return folder


def tiny_ringkas(folder):
    """The shipped system, from the synthetic corpus, with a translator that points."""
    from ringkas.extraction.fitting import fit_selector
    from ringkas.extraction.storage import save_selector
    from ringkas.models.folder import SelectorConfig, write_config
    from ringkas.stages.translator import train_translator
    from ringkas.translation.loading import load_translator

    articles, parallel, _ = synthetic_corpus((200, 8, 8), (2000, 10, 10))
    draw = random.Random(0)
    for pair in parallel["train"]:  # the templates have too few numbers to teach copying
        number = str(draw.randrange(10, 100))
        pair |= {side: re.sub(r"\d+", number, text) for side, text in pair.items()}
    with chdir(folder):
        workspace = Workspace("tiny")
        write_splits(workspace.artifacts / "prepared/parallel", parallel | {"dictionary": []})
        train_translator(DEMO.translator.trained, ["synthetic"], workspace)
        shutil.copytree(workspace.model("translator"), "Ringkas/translator")
    translator = load_translator(folder / "Ringkas/translator", beam=1)
    indonesian = [
        " ".join(a[p]) for a in articles["train"] for p in ("document_ina", "summary_ina")
    ]
    scores = {}
    for language, texts in ("en", translator.translate_texts(indonesian, "en")), ("id", indonesian):
        pairs = list(zip(texts[::2], texts[1::2], strict=True))
        selector, scores[language] = fit_selector(pairs[20:], pairs[:20], DEMO.ringkas.selector, 0)
        save_selector(folder / "Ringkas", selector, language)
    config = SelectorConfig(validation=scores, translates=True, beam=2, synthetic=False)
    write_config(folder / "Ringkas", config)
    return folder / "Ringkas"


def synthetic_corpus(articles=(40, 8, 8), pairs=(200, 10, 10)):
    return synthetic.generate(SyntheticSizes(articles=articles, pairs=pairs), 0)


def distinct_articles(count):
    """Many synthetic articles are near-duplicates, as they come from few templates."""
    known, found = NearDuplicates(), []
    articles = synthetic_corpus((4 * count, 1, 1))[0]["train"]
    texts = (" ".join(article["document_ina"]) for article in articles)
    for article, sketch in zip(articles, sketches(texts), strict=True):
        if not any(known.of(sketch)):
            known.add(sketch)
            found.append(article)
    assert len(found) >= count
    return found[:count]


def monolingual_rows(language, count):
    if language == "id":
        pairs = [(a["document_ina"], a["summary_ina"]) for a in distinct_articles(count)]
    else:  # the figures keep these few templates from being near-duplicates
        draw, rows = random.Random(0), synthetic_vietnamese.generate()["train"][:count]
        figures = (f"Các số là {draw.sample(range(999), 30)} ." for _ in rows)
        pairs = [([row["document"], next(figures)], [row["summary"]]) for row in rows]
    return [
        {"id": n, "document": " ".join(document), "summary": " ".join(summary)}
        for n, (document, summary) in enumerate(pairs)
    ]


def tiny_marian(folder):
    """opus-mt's architecture and files, trained just enough to write words and to stop."""
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    pairs = [tuple(pair.values()) for pair in synthetic_corpus()[1]["train"]]
    pairs = PAIRS + [pair for pair in pairs if ", and " not in pair[0]][:20]
    for name in ("source.spm", "target.spm"):
        with (folder / name).open("wb") as model:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=(text for pair in pairs for text in pair),
                model_writer=model,
                model_type="bpe",
                vocab_size=400,
                hard_vocab_limit=False,
                minloglevel=2,
            )
    spm = sentencepiece.SentencePieceProcessor(model_file=str(folder / "source.spm"))
    pieces = ["</s>", "<unk>", *map(spm.id_to_piece, range(3, len(spm))), "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
    tokenizer = MarianTokenizer(
        *(str(folder / n) for n in ("source.spm", "target.spm", "vocab.json"))
    )
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    torch.manual_seed(0)
    model = MarianMTModel(
        MarianConfig(
            vocab_size=len(pieces),
            d_model=32,
            dropout=0.0,
            scale_embedding=True,
            activation_function="swish",
            pad_token_id=len(pieces) - 1,
            decoder_start_token_id=len(pieces) - 1,
            eos_token_id=0,
            forced_eos_token_id=0,
            **{f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in sizes.items()},
        )
    )
    sources, targets = zip(*pairs, *(pair[::-1] for pair in pairs), strict=True)
    batch = tokenizer(list(sources), text_target=list(targets), padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), 0.005)
    for _ in range(300):
        model(**batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        with torch.no_grad():
            model.get_input_embeddings().weight[-1] = 0  # Marian starts from a zero embedding
    model.save_pretrained(folder / "model")
    tokenizer.save_pretrained(folder / "model")
    return folder / "model"


def indosum_line(article):
    def tokens(sentences):
        return [sentence.replace(".", " .").split() for sentence in sentences]

    return json.dumps(
        {
            "id": article["id"],
            "paragraphs": [tokens(article["document_ina"])],
            "gold_labels": [article["labels"]],
            "summary": tokens(article["summary_ina"]),
        }
    )


def tar_bytes(members):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return archive.getvalue()


@contextmanager
def loopback(respond, with_method=False):
    """Serve `respond(path, body) -> (status, content[, headers])`, and yield the address."""

    class Handler(BaseHTTPRequestHandler):
        def body(self):
            if "chunked" not in self.headers.get("Transfer-Encoding", ""):
                return self.rfile.read(int(self.headers.get("Content-Length", 0)))
            sizes = iter(lambda: int(self.rfile.readline(), 16), 0)
            chunks = [self.rfile.read(size + 2)[:-2] for size in sizes]
            self.rfile.readline()
            return b"".join(chunks)

        def answer(self):
            status, content, *headers = respond(
                self.path, self.body(), *[self.command] * with_method
            )
            self.send_response(status)
            for name, value in ({"Content-Length": len(content)} | dict(*headers)).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content * (self.command != "HEAD"))

        do_GET = do_HEAD = do_POST = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


class Project:
    """A copy of the checkout as a user gets it."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        ignore = shutil.ignore_patterns("__pycache__", "cache", "tmp", "*.jsonl")
        for name in "src flows profiles notebooks reports/plot_templates .dvc".split():
            shutil.copytree(ROOT / name, folder / name, symlinks=True, ignore=ignore)
        shutil.copytree(ROOT / "reports/demo", folder / "reports/demo")
        files = "Makefile dvc.yaml dvc.lock params.yaml prefect.yaml .gitignore .dvcignore"
        for name in files.split():
            shutil.copy(ROOT / name, folder)
        self.run("git", "init")
        self.commit()

    def environment(self, **more):
        return os.environ | {"PYTHONPATH": str(self.folder / "src")} | more

    def start(self, *command, folder=".", **environment):
        return subprocess.Popen(
            command,
            cwd=self.folder / folder,
            env=self.environment(**environment),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *command, succeeds=True, **environment):
        process = self.start(*command, **environment)
        output, _ = process.communicate()
        assert (process.returncode == 0) == succeeds, output[-4000:]
        return output

    def commit(self):
        self.run("git", "add", "--all")
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.run("git", *identity, "commit", "--allow-empty", "--message", "State")

    @contextmanager
    def editing(self, file):
        yaml = YAML(typ="safe")
        yaml.representer.sort_base_mapping_type_on_output = False
        values = json.loads(json.dumps(yaml.load(self.folder / file)))  # with nothing shared
        yield values
        yaml.default_flow_style = False
        yaml.dump(values, self.folder / file)

    def params(self, name="demo"):
        return self.editing(folder_of(name) / "params.yaml")
