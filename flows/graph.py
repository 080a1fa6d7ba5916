"""DVC's graph, as the flow needs it."""

from dataclasses import dataclass

import networkx
from dvc.repo import Repo


@dataclass(frozen=True)
class Stage:
    name: str
    upstream: tuple[str, ...]
    wants_gpu: bool
    runs_alone: bool  # every other stage comes before or after it
    stale: bool  # it, or a stage before it, has changed


def read_graph() -> list[Stage]:
    """Every stage, each after those that it depends on."""
    with Repo() as repo:
        changed = set(repo.status())
        wants_gpu = {s.addressing: bool((s.meta or {}).get("gpu")) for s in repo.index.stages}
        # DVC's edges lead from a stage to those that it depends on.
        graph = networkx.relabel_nodes(repo.index.graph, lambda stage: stage.addressing)
    stages = []
    for name in networkx.topological_sort(graph.reverse()):
        before, after = networkx.descendants(graph, name), networkx.ancestors(graph, name)
        alone = len(before) + len(after) == len(graph) - 1
        stale = not changed.isdisjoint({name, *before})
        stages.append(Stage(name, tuple(graph.successors(name)), wants_gpu[name], alone, stale))
    return stages
