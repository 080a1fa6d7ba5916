"""DVC's graph, as the flow needs it."""

from dataclasses import dataclass
from pathlib import Path

import networkx
from dvc.repo import Repo

from ringkas.common.files import read_json, write_json
from ringkas.config import Settings


@dataclass(frozen=True)
class Stage:
    name: str
    upstream: tuple[str, ...]
    gpus: int  # that it can use
    at_home: bool  # it needs files or a service that a cluster's workers may not have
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


def read_graph(pipeline: str, settings: Settings, durations: Durations) -> list[Stage]:
    """The most urgent first, which also puts each stage after those that it depends on."""
    with Repo(_wait_for_lock=True) as repo:
        changed = set(repo.status([pipeline]))
        meta = {stage.addressing: stage.meta or {} for stage in repo.stage.collect(pipeline)}
        # DVC's edges lead from a stage to those that it depends on.
        whole = networkx.relabel_nodes(repo.index.graph, lambda stage: stage.addressing)
    graph, stages = whole.subgraph(meta), dict[str, Stage]()
    for name in networkx.topological_sort(graph):
        before, after = networkx.descendants(graph, name), networkx.ancestors(graph, name)
        then = max((stages[later].urgency for later in graph.predecessors(name)), default=0)
        at_home = meta[name].get("at_home") or ()
        stages[name] = Stage(
            name,
            upstream=tuple(graph.successors(name)),
            gpus=settings.flow.processes_of(name) if meta[name].get("gpu") else 0,
            at_home=at_home is True or settings.active.translator.backend in at_home,
            runs_alone=len(before) + len(after) == len(graph) - 1,
            stale=not changed.isdisjoint({name, *before}),
            urgency=then + durations.seconds.get(name, 1),
        )
    return sorted((stages[name] for name in meta), key=lambda stage: -stage.urgency)
