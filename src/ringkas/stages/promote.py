"""Register the profile's Ringkas, and make it the champion if it passes the gate.

It is no stage of the graph, as its result depends on the registry.
"""

from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import Row, fingerprint, write_json
from ringkas.common.workspace import Workspace, read_splits
from ringkas.config.loading import folder_of, read_yaml
from ringkas.config.users_corpus import UsersProfile
from ringkas.corpora.leakage import text_key, written_text
from ringkas.corpora.near_duplicates import NearDuplicates, sketches
from ringkas.evaluation import gate
from ringkas.evaluation.baselines import unrelated
from ringkas.evaluation.scoring import Scorer
from ringkas.models.folder import ExtractiveConfig, read_config
from ringkas.stages.evaluate import predict
from ringkas.text.cleaning import joined
from ringkas.tracking.addresses import NAME, SYNTHETIC_NAME
from ringkas.tracking.locating import model_folder
from ringkas.tracking.registry import Registry, Version, uri_of
from ringkas.tracking.store import writing_to
from ringkas.tracking.sync import sync
from ringkas.training.record import TrainingRecord
from ringkas.translation.budget import RunBudget

Contests = dict[str, gate.Contest]


def _contests(profile: UsersProfile, champion: Path | None, articles: list[Row]) -> Contests:
    """In each language that the model reads. Where no champion does, the rival is the lead."""
    workspace, contests = profile.workspace, {}
    challenger, known = workspace.model("Ringkas"), _directions(champion) if champion else {}
    if changed := known.items() - _directions(challenger).items():
        raise RingkasError(
            f"the champion summarizes {' and '.join(f'{a} in {b}' for a, b in sorted(changed))}, "
            "and this model does not. To replace it all the same, first delete its alias in MLflow."
        )
    for scorer in (Scorer.of(profile, row) for row in profile.served_rows):
        system, task = scorer.system, scorer.task
        budget = (
            RunBudget(system.spending, workspace, after_report=True) if system.spending else None
        )
        texts, system = [joined(row[task.source]) for row in articles], replace(system, beam=None)
        outputs = [predict(system, challenger, texts, budget)]
        if champion and task.reads in known:
            outputs.append(predict(system, champion, texts, budget))
        else:
            outputs.append(predict(replace(system, as_lead=True), challenger, texts, budget))
            outputs.append(unrelated(articles, task.target))
        contests[str(task.reads)] = gate.Contest(*(scorer.rouge2(o, articles) for o in outputs))
    return contests


def _directions(model: Path) -> dict[str, str]:
    """The language that it answers each one in."""
    if not isinstance(config := read_config(model), ExtractiveConfig):
        raise RingkasError("only a model of the kind Ringkas can be compared with it")
    return {code: "id" if code == "en" and config.translates else code for code in config.languages}


def _evidence(
    profile: UsersProfile, challenger: Version, champion: Version | None, articles: list[Row]
) -> Row:
    terms: Row = profile.gate.model_dump() | {
        "challenger": uri_of(challenger),
        "rival": uri_of(champion) if champion else "the lead",
        "articles": len(articles),
    }
    if len(articles) < terms["min_articles"]:
        return asdict(gate.postpone(len(articles), terms["min_articles"])) | {"terms": terms}
    with model_folder(uri_of(champion)) if champion else nullcontext() as folder:
        contests = _contests(profile, folder, articles)
    decision = gate.decide(contests, terms["margin"], profile.evaluation)
    each = {language: contest._asdict() for language, contest in contests.items()}
    return asdict(decision) | {"terms": terms, "ids": [a["id"] for a in articles], "rouge2": each}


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


def _logged_model(profile: UsersProfile, workspace: Workspace) -> str:
    corpus, record = workspace.artifacts / "corpus/articles", workspace.training("Ringkas")
    uri = sync(profile).get("Ringkas", {}).get("model")
    if not uri or TrainingRecord.read(record).data["train"] != fingerprint(corpus / "train.jsonl"):
        raise RingkasError("Ringkas is not up to date with its corpus; run `make repro` first")
    return uri


def _corpus_version(profile: UsersProfile) -> str:
    """DVC's hash of the articles that the run read, which is the `md5` in their `.dvc` file."""
    lock = folder_of(profile.name) / "dvc.lock"
    stages, corpus = read_yaml(lock)["stages"] if lock.exists() else {}, Path(profile.corpus.path)
    read = (dependency for stage in stages.values() for dependency in stage.get("deps", ()))
    return next(
        (each["md5"] for each in read if Path(each["path"]).resolve() == corpus.resolve()), ""
    )


def promote(profile: UsersProfile) -> Row:
    workspace = profile.workspace
    uri, folder = _logged_model(profile, workspace), workspace.model("Ringkas")
    name = SYNTHETIC_NAME if "synthetic" in read_config(folder).sources else NAME
    with writing_to(profile.workspace) as (client, _):
        registry = Registry(client, name)
        version, champion = (
            registry.register(uri, fingerprint(folder), _corpus_version(profile)),
            registry.holder(),
        )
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


def run(profile: UsersProfile) -> None:
    result = promote(profile)
    write_json(profile.workspace.artifacts / "promotion.json", result)
    say(result["message"])
