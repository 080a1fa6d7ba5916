"""Telling people how a retraining ended, through one of Prefect's notification blocks."""

import os
from typing import Any

from prefect import Flow
from prefect.blocks.core import Block
from prefect.blocks.notifications import CustomWebhookNotificationBlock
from prefect.client.schemas.objects import FlowRun, State
from prefect.logging.loggers import flow_run_logger

_ROUTINE = ("NothingNew", "Skipped")
_LENGTH = 1500  # of a failure's message, which chat services limit


def _block(target: str) -> Any:
    if "://" not in target:
        return Block.load(target)  # one that was saved in Prefect, as `slack-webhook/newsroom`
    message = {"text": "{{subject}}: {{body}}"}
    return CustomWebhookNotificationBlock(
        name="ringkas", url=target, json_data=message, headers=None, cookies=None
    )


def alert(flow: Flow[..., Any], run: FlowRun, state: State[Any]) -> None:
    """A hook for a flow's end. `RINGKAS_ALERT` is a webhook's address, or a saved block's slug."""
    if (target := os.environ.get("RINGKAS_ALERT")) and state.name not in _ROUTINE:
        try:
            _block(target).notify(
                (state.message or "")[-_LENGTH:], f"Retraining {str(state.name).lower()}"
            )
        except Exception as error:  # its text would give the address, which is a secret
            flow_run_logger(run, flow).error("The alert was not sent: %s", type(error).__name__)
