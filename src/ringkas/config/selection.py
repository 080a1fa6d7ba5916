"""The profile that `make` and the commands use when none is named. Git ignores the record."""

from pathlib import Path

from ringkas.common.errors import RingkasError
from ringkas.common.files import write_text
from ringkas.config.loading import DEMO, load_profile
from ringkas.config.profile import Profile


def selected_profile(pipeline: str = "main", name: str | None = None) -> Profile:
    """Given a `name`, that profile stays selected."""
    record = Path(".cache", "selected", pipeline)
    chosen = name or (record.read_text() if record.exists() else DEMO)
    profile = load_profile(f"viesum-{chosen}" if pipeline == "viesum" else chosen)
    if profile.profile != chosen:
        raise RingkasError(f"for {chosen}, use `make viesum PROFILE={profile.profile}`")
    if name:
        write_text(record, name)
    return profile
