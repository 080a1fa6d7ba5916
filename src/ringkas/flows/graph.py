"""DVC's graph, as the flow needs it."""

from dataclasses import dataclass
from pathlib import Path

import networkx
from dvc.exceptions import DvcException
from dvc.repo import Repo

from ringkas.common.errors import RingkasError
from ringkas.common.files import read_json, write_json
from ringkas.config.cross_lingual import CrossLingualProfile
from ringkas.config.loading import GRAPH, folder_of
from ringkas.config.profile import Profile
from ringkas.flows.locks import set_damaged_locks_aside


@dataclass(frozen=True)
class Stage:
    name: str
    upstream: tuple[str, ...]
    gpus: int  # that it can use
    on_head: bool  # it needs files or a service that a cluster's workers may not have
    runs_alone: bool  # every other stage comes before or after it
    stale: bool  # it, or a stage before it, has changed
    urgency: float  # seconds from its start to the graph's end, with no waiting


class Durations:
    """How long each stage took when it last ran."""

    def __init__(self, profile: str) -> None:
        self._path = Path(".cache", "durations", f"{profile}.json")
        self.seconds: dict[str, float] = read_json(self._path) if self._path.exists() else {}

    def record(self, stage: str, seconds: float) -> None:
        # A stage that DVC only restored says nothing about the next time that it runs.
        self.seconds[stage] = max(seconds, self.seconds.get(stage, 0) * 0.9)
        write_json(self._path, self.seconds)


def read_graph(profile: Profile) -> list[Stage]:
    """The most urgent first, which also puts each stage after those that it depends on."""
    file, durations = str(folder_of(profile.name) / GRAPH), Durations(profile.name)
    try:
        set_damaged_locks_aside()
        with Repo(_wait_for_lock=True) as repo:
            changed = set(repo.status([file]))
            meta = {stage.addressing: stage.meta or {} for stage in repo.stage.collect(file)}
            # DVC's edges lead from a stage to those that it depends on.
            whole = networkx.relabel_nodes(repo.index.graph, lambda stage: stage.addressing)
    except DvcException as error:
        raise RingkasError(f"DVC could not read {file}: {error}") from None
    backend = profile.translator.backend if isinstance(profile, CrossLingualProfile) else None
    graph, stages = whole.subgraph(meta), dict[str, Stage]()
    for name in networkx.topological_sort(graph):
        before, after = networkx.descendants(graph, name), networkx.ancestors(graph, name)
        then = max((stages[later].urgency for later in graph.predecessors(name)), default=0)
        on_head = meta[name].get("on_head") or ()
        stages[name] = Stage(
            name,
            upstream=tuple(graph.successors(name)),
            gpus=profile.processes_of(name) if meta[name].get("gpu") else 0,
            on_head=on_head is True or backend in on_head,
            runs_alone=len(before) + len(after) == len(graph) - 1,
            stale=not changed.isdisjoint({name, *before}),
            urgency=then + durations.seconds.get(name, 1),
        )
    return sorted((stages[name] for name in meta), key=lambda stage: -stage.urgency)
