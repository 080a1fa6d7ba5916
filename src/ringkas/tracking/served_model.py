"""What `mlflow.pyfunc.load_model` runs. It is logged as code, so nothing is pickled."""

import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas
from mlflow.exceptions import MlflowException
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext

from ringkas.common.errors import RingkasError
from ringkas.summarization.summarizer import Summarizer
from ringkas.translation.loading import load_translator


class RingkasModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        folder = Path(context.artifacts["model"])
        self.translates = context.model_config["task"] == "translate"
        load: Any = load_translator if self.translates else Summarizer.load
        self.model = load(folder, beam=context.model_config["beam"])
        self.busy = threading.Lock()  # one request uses every core already

    def predict(
        self, context: PythonModelContext, model_input: pandas.DataFrame, params: Any = None
    ) -> Any:
        try:
            with self.busy:
                return self._answer(model_input["document"].fillna("").tolist(), params)
        except RingkasError as error:
            # The only kind of error whose message MLflow's server passes on.
            raise MlflowException.invalid_parameter_value(str(error)) from None

    def _answer(self, documents: list[str], params: Any) -> Any:
        if self.translates:
            return self.model.translate_texts(documents, params["to"])
        options = [params[name] or None for name in ("from", "sentences", "max_words")]
        answer = self.model.explain if params["json"] else self.model.summarize
        summaries = answer(documents, *options, params["check_language"], params["to"] or None)
        return list(map(asdict, summaries)) if params["json"] else summaries


set_model(RingkasModel())
