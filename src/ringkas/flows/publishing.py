"""What a flow shows among Prefect's artifacts."""

from prefect.artifacts import create_markdown_artifact

from ringkas.common.files import Row, read_json, read_lines
from ringkas.common.workspace import Workspace
from ringkas.tracking.addresses import runs_page


def publish_report(workspace: Workspace) -> None:
    report, runs = workspace.reports / "report.md", workspace.artifacts / "mlflow.json"
    if not (report.exists() and runs.exists()):
        return
    links = [
        f"[{name}]({runs_page(run['experiment'], run['run'])})"
        for name, run in read_json(runs).items()
    ]
    # The figures are files beside the report, which Prefect's UI cannot reach.
    title, *lines = (line for line in read_lines(report) if not line.startswith("!["))
    text = "\n".join([title, "", f"MLflow runs: {', '.join(links)}", *lines])
    create_markdown_artifact(text, key="report", description=title.lstrip("# "))


def publish_decision(decision: Row) -> None:
    if "run" in decision:
        link = f"[The evidence]({runs_page(decision['experiment'], decision['run'])})"
        create_markdown_artifact(f"{decision['message']}\n\n{link}", key="gate")
