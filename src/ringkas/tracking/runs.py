"""What one result's MLflow run holds."""

import colorsys
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import mlflow
import pandas
from mlflow.entities import Dataset, DatasetInput, InputTag, Metric, Param

from ringkas.common.files import Row, fingerprint, read_json
from ringkas.config.profile import Profile
from ringkas.evaluation.results import Result, read_predictions
from ringkas.models.folder import is_translator, read_config
from ringkas.tracking.addresses import tracking_uri, without_credentials
from ringkas.tracking.models import log_model
from ringkas.training.record import TrainingRecord

RESULT_TAG, MODEL_TAG, NOTE_TAG = "ringkas.result", "ringkas.model_uri", "mlflow.note.content"
# Compare shows every metric, so the others, and all the intervals, are in the table `scores.json`.
_HEADLINES = ("rouge1", "rouge2", "rougeL", "rouge2_ascii", "bleu4", "to_en_bleu", "to_id_bleu")
_EFFORT = {"seed", "parameters", "steps", "best_step", "seconds", "examples_per_second"}
_GOLDEN_ANGLE = 0.382  # of a turn, which keeps neighbours' hues apart however many there are


def losses(curve: list[Row], when: int, prefix: str = "") -> list[Metric]:
    return [
        Metric(prefix + key, point[key], when, point["step"])
        for point in curve
        for key in ("train_loss", "validation_loss")
    ]


def _flattened(values: Row) -> Row:
    return dict(*pandas.json_normalize(values).to_dict("records"))


@dataclass
class ResultRun:
    profile: Profile
    row: str
    result: Result
    about: Row  # what the report says that it is

    def __post_init__(self) -> None:
        workspace = self.profile.workspace
        self._training = TrainingRecord()
        if self.result.model:
            self._training = TrainingRecord.read(workspace.training(self.row))
        # The networks that the shipped summarizer trains are its parts, and not itself.
        self._seeds = [] if self.result.kind == "shipped" else self._training.seeds
        self._timing = read_json(workspace.evaluation(self.row) / "run.json")
        identity = [self.result.model_dump(), self._training.data, self._params()]
        self.key = fingerprint(self.row, identity)

    def log(self, client: mlflow.MlflowClient, experiment: str) -> str:
        """It counts as logged only once it is finished, which comes last."""
        end = int(1000 * self._timing["finished"])
        start = end - int(1000 * (self._timing["seconds"] + self._training.seconds))
        run = client.create_run(experiment, start, self._tags(), self.row).info.run_id
        params = [Param(key, str(value)) for key, value in self._params().items()]
        client.log_batch(run, list(self._metrics(end)), params)
        client.log_inputs(run, list(self._datasets()))
        for file, rows in self._tables().items():
            client.log_table(run, pandas.DataFrame(rows), file)
        note, workspace = self.about["about"], self.profile.workspace
        if not self.result.model:
            client.set_tag(run, NOTE_TAG, note)
        else:
            card, folder = workspace.card(self.row), workspace.model(self.row)
            with mlflow.start_run(run):
                if uri := log_model(Path(self.row).name, folder, self.result.beam, card):
                    mlflow.set_tag(MODEL_TAG, uri)
                    note += "\n\n" + _loading(uri, is_translator(read_config(folder)))
                mlflow.set_tag(NOTE_TAG, f"{note}\n\n{card.read_text(encoding='utf-8')}")
        client.set_terminated(run, end_time=end)
        return str(run)

    def _tags(self) -> dict[str, str]:
        hue = self.profile.rows.index(self.row) * _GOLDEN_ANGLE % 1
        colour = bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.75, 0.8))
        return {
            RESULT_TAG: self.key,
            "kind": self.result.kind,
            "in_paper": "yes" if self.about["in_paper"] else "no",
            "data": "synthetic" if self.profile.synthetic else "real",
            "mlflow.runColor": f"#{colour.hex()}",
            "mlflow.source.name": "dvc.yaml",
            "mlflow.source.git.commit": self._timing["git_commit"],
            "uncommitted_code": str(self._timing["uncommitted_code"]),
        }

    def _params(self) -> Row:
        params = self.result.model_dump(
            include={"kind", "seeds", "beam", "tokenizer"}, exclude_defaults=True
        )
        if recipe := self._training.recipe or next(iter(self._seeds), None):
            params |= recipe.model_dump(include={"architecture", "training", "device", "precision"})
        return _flattened(params | {"model": self._training.settings})

    def _metrics(self, when: int) -> Iterator[Metric]:
        values = {m: self.result.scores[m]["value"] for m in _HEADLINES if m in self.result.scores}
        if speed := self._timing.get("documents_per_second"):
            values["speed/decoded_per_second"] = speed
        yield from (Metric(key, value, when, 0) for key, value in values.items())
        for run in self._seeds[:1]:
            yield from losses(run.curve, when)

    def _datasets(self) -> Iterator[DatasetInput]:
        source = json.dumps({"uri": str(self.profile.workspace.artifacts)})
        for context, data in (("training", self._training.data), ("testing", self.result.data)):
            for name, digest in _flattened(data).items():
                dataset = Dataset(name, digest[:32], "local", source)
                yield DatasetInput(dataset, [InputTag("mlflow.data.context", context)])

    def _tables(self) -> dict[str, list[Row]]:
        scores = self.result.scores | {
            f"{metric}_shuffled": reading["shuffled"]
            for metric, reading in self.result.reading.items()
        }
        outputs = read_predictions(self.profile.workspace.evaluation(self.row))
        for output, score in zip(outputs, self.result.values.get("rouge2", [[]])[0], strict=False):
            output["rouge2"] = score
        tables: dict[str, list[Row]] = {
            "scores.json": [{"metric": metric, **score} for metric, score in scores.items()],
            "outputs.json": [{k: v for k, v in row.items() if k != "by_seed"} for row in outputs],
            "training.json": [run.model_dump(include=_EFFORT) for run in self._training.seeds],
        }
        return {file: rows for file, rows in tables.items() if rows}


def _loading(uri: str, translates: bool) -> str:
    command = f"translate --model {uri} --to id" if translates else f"summarize --model {uri}"
    return (
        f"From the project's folder:\n\n```sh\nringkas {command} article.txt\n```\n\n"
        "```python\nimport mlflow, pandas\n\n"
        f"mlflow.set_tracking_uri({without_credentials(tracking_uri())!r})\n"
        f"model = mlflow.pyfunc.load_model({uri!r})\n"
        'print(model.predict(pandas.DataFrame({"document": ["Your text."]})))\n```'
    )
