"""What the project's web pages share."""

import base64
import hashlib


def script_policy(script: str) -> str:
    """A Content-Security-Policy that runs this one inline script, and loads nothing."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
