"""A registered model's versions, its `@champion`, and the record of each decision."""

from dataclasses import dataclass

import mlflow
from mlflow.entities import Metric, Param
from mlflow.entities.model_registry import ModelVersion
from mlflow.exceptions import MlflowException

from ringkas.common.errors import RingkasError
from ringkas.common.files import Row
from ringkas.tracking.addresses import CHAMPION, store_exists
from ringkas.tracking.store import connected, runs_tagged

Version = ModelVersion
_GATE_TAG, _SEEN = "ringkas.gate", "seen.json"


def uri_of(version: Version) -> str:
    return f"models:/{version.name}/{version.version}"


@dataclass(frozen=True)
class Registry:
    client: mlflow.MlflowClient
    name: str

    def holder(self, alias: str = CHAMPION) -> Version | None:
        try:
            version = self.client.get_registered_model(self.name).aliases.get(alias)
        except MlflowException as error:
            if error.error_code == "RESOURCE_DOES_NOT_EXIST":
                return None
            raise
        return self.client.get_model_version(self.name, version) if version else None

    def register(self, uri: str, sha256: str, corpus: str = "") -> Version:
        """One version for each distinct model."""
        known = self.client.search_model_versions(
            f"name = '{self.name}' AND tags.sha256 = '{sha256}'"
        )
        tags = {"sha256": sha256, "corpus_md5": corpus}
        version = known[0] if known else mlflow.register_model(uri, self.name, tags=tags)
        return self.client.get_model_version(self.name, version.version)

    def tag(self, version: Version, **tags: object) -> None:
        for key, value in tags.items():
            self.client.set_model_version_tag(self.name, version.version, key, str(value))

    def promote(self, version: str) -> None:
        self.client.set_registered_model_alias(self.name, CHAMPION, version)

    def record(self, experiment: str, version: Version, key: str, evidence: Row, seen: Row) -> str:
        """One run for each `key`. `seen` names the articles that the version learnt from."""
        for run in runs_tagged(self.client, experiment, _GATE_TAG, key):
            self.client.delete_run(run.info.run_id)  # an attempt that was cut short
        tags = {_GATE_TAG: key, "kind": "gate", "mlflow.note.content": evidence["reason"]}
        name = f"gate: {self.name} {version.version}"
        run_id = self.client.create_run(experiment, None, tags, name).info.run_id
        self.client.log_batch(
            run_id,
            [Metric(f"gate/{key}", value, 0, 0) for key, value in evidence["scores"].items()],
            [Param(key, str(value)) for key, value in evidence["terms"].items()],
        )
        self.client.log_dict(run_id, evidence, "evidence.json")
        self.client.log_dict(run_id, seen, _SEEN)
        self.client.set_terminated(run_id)
        return run_id

    def seen_by(self, version: Version) -> Row:
        """Nothing is known of a version that someone registered by hand."""
        if not (run := version.tags.get("gate_run")):
            return {}
        folder = self.client.get_run(run).info.artifact_uri
        return mlflow.artifacts.load_dict(f"{folder}/{_SEEN}")


def aliased(name: str, alias: str) -> str | None:
    """The URI of the version that has the alias now."""
    if not store_exists():
        return None
    with connected(f"look up {name}@{alias}") as client:
        version = Registry(client, name).holder(alias)
    return uri_of(version) if version else None


def roll_back(name: str) -> str:
    if not aliased(name, CHAMPION):
        raise RingkasError(f"the model {name} has no champion yet")
    with connected("roll back") as client:
        registry = Registry(client, name)
        champion = registry.holder()
        assert champion
        if not (earlier := champion.tags.get("previous_champion")):
            raise RingkasError(f"version {champion.version} of {name} replaced no other champion")
        registry.promote(earlier)
        registry.tag(champion, decision="rolled back")
    return f"Version {earlier} of {name} is the champion again, in place of {champion.version}."
