"""What `mlflow.pyfunc.load_model` runs. It is logged as code, so nothing is pickled."""

from pathlib import Path
from typing import Any

import pandas
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext

from ringkas.inference.summarizer import Summarizer
from ringkas.translation.loading import load_translator


class RingkasModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        folder = Path(context.artifacts["model"])
        self.translates = context.model_config["task"] == "translate"
        load = load_translator if self.translates else Summarizer.load
        self.model: Any = load(folder, beam=context.model_config["beam"])

    def predict(
        self, context: PythonModelContext, model_input: pandas.DataFrame, params: Any = None
    ) -> Any:
        documents = model_input["document"].fillna("").tolist()
        if self.translates:
            return self.model.translate_texts(documents, params["to"])
        return self.model.summarize(documents)


set_model(RingkasModel())
