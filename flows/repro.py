"""`dvc repro` as a Prefect flow: one task for each stage, side by side where the graph allows."""

from prefect import flow

from ringkas.common.errors import RingkasError
from ringkas.config.loading import load_profile
from ringkas.flows.dispatch import Dispatcher, connect_cluster
from ringkas.flows.graph import read_graph
from ringkas.flows.publishing import publish_report
from ringkas.flows.resources import load_resources
from ringkas.flows.versioning import version_corpus


@flow(name="ringkas-repro")
def repro(profile: str = "demo", cluster: str | None = None) -> None:
    """Run a profile's stages that are out of date, here or on the Dask scheduler `cluster`."""
    settings, resources = load_profile(profile), load_resources()
    version_corpus(settings)
    stages = read_graph(settings)
    with connect_cluster(cluster or resources.cluster, resources, settings) as workers:
        states = Dispatcher(resources, settings, workers).run(stages)
    if failed := [name for name, s in states.items() if s.is_failed() or s.is_crashed()]:
        raise RingkasError(f"these stages failed: {', '.join(sorted(failed))}")
    publish_report(settings.workspace)
