"""Register the profile's Ringkas, and make it the champion if it passes the gate.

It is no stage of the graph, as its result depends on the registry.
"""

from dataclasses import asdict

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row, fingerprint, write_json
from ringkas.common.workspace import Workspace, read_splits
from ringkas.config.custom import CustomProfile
from ringkas.corpora.leakage import text_key, written_text
from ringkas.corpora.near_duplicates import NearDuplicates, sketches
from ringkas.evaluation import gate
from ringkas.evaluation.baselines import unrelated
from ringkas.evaluation.scoring import Scorer
from ringkas.models.folder import read_config
from ringkas.stages.evaluate_ringkas import load_ringkas
from ringkas.text.cleaning import joined
from ringkas.tracking.addresses import NAME, SYNTHETIC_NAME
from ringkas.tracking.locating import model_folder
from ringkas.tracking.registry import Registry, Version, uri_of
from ringkas.tracking.store import writing_to
from ringkas.tracking.sync import sync
from ringkas.training.record import TrainingRecord
from ringkas.translation.budget import RunBudget


def _rouge2(profile: CustomProfile, version: Version | None, articles: list[Row]) -> list[float]:
    """With no version, that of Unrelated."""
    if version:
        with model_folder(uri_of(version)) as folder:
            documents = [joined(article["document_eng"]) for article in articles]
            budget = RunBudget(profile.spending, profile.workspace, after_report=True)
            found = load_ringkas(folder, budget).summarize(documents, check_language=False)
    else:
        found = unrelated(articles)
    return Scorer.of(profile, "Ringkas").rouge2(found, articles)


def _evidence(
    profile: CustomProfile, challenger: Version, champion: Version | None, articles: list[Row]
) -> Row:
    terms: Row = profile.gate.model_dump() | {
        "challenger": uri_of(challenger),
        "rival": uri_of(champion) if champion else "Unrelated",
        "articles": len(articles),
    }
    if len(articles) < terms["min_articles"]:
        return asdict(gate.postpone(len(articles), terms["min_articles"])) | {"terms": terms}
    ours, theirs = (_rouge2(profile, v, articles) for v in (challenger, champion))
    decision = gate.decide(ours, theirs, terms["margin"] if champion else 0, profile.evaluation)
    each = {"id": [article["id"] for article in articles], "challenger": ours, "rival": theirs}
    return asdict(decision) | {"terms": terms, "rouge2": each}


def _unseen(articles: list[Row], records: list[Row]) -> list[Row]:
    """Without the near-duplicates of what either model learnt from."""
    near = NearDuplicates(sketch for seen in records for sketch in seen.get("sketches", ()))
    # Versions that Ringkas 0.3.0 registered have a hash of each text, and no sketch.
    exact = {key for seen in records for key in seen.get("articles", ())}
    return [
        article
        for article, sketch in zip(articles, sketches(map(written_text, articles)), strict=True)
        if not any(near.of(sketch)) and fingerprint(text_key(article)) not in exact
    ]


def _logged_model(profile: CustomProfile, workspace: Workspace) -> str:
    corpus, record = workspace.artifacts / "corpus/articles", workspace.training("Ringkas")
    uri = sync(profile).get("Ringkas", {}).get("model")
    if not uri or TrainingRecord.read(record).data["train"] != fingerprint(corpus / "train.jsonl"):
        raise RingkasError("Ringkas is not up to date with its corpus; run `make repro` first")
    return uri


def promote(profile: CustomProfile) -> Row:
    workspace = profile.workspace
    uri, folder = _logged_model(profile, workspace), workspace.model("Ringkas")
    name = SYNTHETIC_NAME if "synthetic" in read_config(folder).sources else NAME
    with writing_to(profile.workspace) as (client, _):
        registry = Registry(client, name)
        version, champion = registry.register(uri, fingerprint(folder)), registry.holder()
        earlier, title = version.tags.get("decision"), f"Version {version.version} of {name}"
        if champion and uri_of(champion) == uri_of(version) and earlier in (None, "postponed"):
            registry.tag(version, decision=(earlier := "promoted"))  # cut short after the alias
        # A model gets one try: repeated ones would let chance promote it.
        if earlier not in (None, "postponed"):
            return {"outcome": "nothing new", "message": f"Nothing new. {title} was {earlier}."}
        seen_by_champion = registry.seen_by(champion) if champion else {}
    splits = read_splits(workspace.artifacts / "corpus/articles")
    learnt = splits["train"] + splits["validation"]
    seen = {"sketches": sorted(sketches(map(written_text, learnt)))}
    articles = _unseen(splits["gate"], [seen, seen_by_champion])
    evidence = _evidence(profile, version, champion, articles)
    outcome, rival = evidence["outcome"], evidence["terms"]["rival"]
    message = f"{title}, against {rival}, is {outcome}: {evidence['reason']}."
    key = fingerprint(evidence["terms"])
    if earlier and version.tags.get("gate_key") == key:
        return {"outcome": "nothing new", "message": f"Nothing new. {message}"}
    with writing_to(profile.workspace) as (client, experiment):
        registry = Registry(client, name)
        if ((now := registry.holder()) and uri_of(now)) != (champion and uri_of(champion)):
            raise RingkasError("the champion changed while the models were scored; run this again")
        run_id = registry.record(experiment, version, key, evidence | {"reason": message}, seen)
        registry.tag(version, gate_run=run_id, gate_key=key, reason=message)
        if outcome == "promoted":
            registry.tag(version, previous_champion=champion.version if champion else "")
            registry.promote(version.version)
        registry.tag(version, decision=outcome)
    return {"outcome": outcome, "message": message, "experiment": experiment, "run": run_id}


def run(profile: CustomProfile) -> None:
    result = promote(profile)
    write_json(profile.workspace.artifacts / "promotion.json", result)
    say(result["message"])
