"""Reading `params.yaml` into typed settings, and setting its profile."""

import codecs
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ringkas.common.errors import RingkasError
from ringkas.common.files import decode_lines, fingerprint, write_text
from ringkas.common.workspace import in_project
from ringkas.config.base import describe, unknown
from ringkas.config.settings import STUDY_SECTIONS, PipelineName, Settings
from ringkas.config.study import Profile, kind_of_profile

__all__ = [
    "PARAMS",
    "Settings",
    "load_settings",
    "note_local_models",
    "set_profile",
    "set_viesum_profile",
]

PARAMS = Path("params.yaml")
# DVC cannot leave stages out by profile. So for `custom` the study's sections are set aside under
# another name, and empty ones stand in for them.
_ASIDE = "idle_"


def _read(text: str, path: Path) -> dict[str, Any]:
    # DVC's own parser, so both read the same values. Machines that only train do not need it.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        values = YAML(typ="safe").load(text)
    except YAMLError as error:
        raise RingkasError(f"{path}: {error}") from None
    if not isinstance(values, dict):
        raise RingkasError(f"{path} holds no settings")
    return values


def _parse(text: str, path: Path) -> Settings:
    values = _read(text, path)
    aside = [values.pop(key) for key in list(values) if str(key).startswith(_ASIDE)]
    try:
        settings = Settings.model_validate(values)
    except ValidationError as error:
        raise RingkasError(f"{path}: {describe(error)}") from None
    if aside and isinstance(settings.active, Profile):
        raise RingkasError(f"{path}: set this profile with `ringkas profile {settings.profile}`")
    return settings


def _switched(text: str, profile: str, path: Path) -> str:
    """Line by line, so that comments and layout survive."""
    text = re.sub(r"(?m)^(\ufeff?profile:\s*)\S+", lambda line: line[1] + profile, text)
    sections = "|".join(STUDY_SECTIONS)
    text = re.sub(rf"(?m)^({sections}): {{}}.*\n{_ASIDE}\1:", r"\1:", text)
    if kind_of_profile((_read(text, path).get("profiles") or {}).get(profile)) == "<study>":
        return text
    ending = "\r\n" if "\r\n" in text else "\n"
    return re.sub(
        rf"(?m)^({sections}):",
        rf"\1: {{}}  # until another profile is set{ending}{_ASIDE}\1:",
        text,
    )


def _text(path: Path) -> str:
    if not path.is_file():
        raise RingkasError(f"no {path} here; run this from the project's folder")
    with path.open("rb") as stream:
        mark = "\ufeff" * stream.peek(3).startswith(codecs.BOM_UTF8)  # kept for writing it back
        return mark + "".join(decode_lines(stream, path))


def load_settings(path: Path = PARAMS, profile: str | None = None) -> Settings:
    return _parse(_switched(_text(path), profile, path) if profile else _text(path), path)


def set_profile(profile: str, path: Path = PARAMS) -> None:
    text = _switched(_text(path), profile, path)
    _parse(text, path)
    write_text(path, text)


def set_viesum_profile(profile: str | None = None, path: Path = PARAMS) -> None:
    """Also brings `viesum.matrix` up to date, which is all that it does without a `profile`."""
    viesum = load_settings(path).viesum
    if (name := profile or viesum.profile) not in viesum.profiles:
        raise RingkasError(unknown("profile", name, viesum.profiles))
    if (name, matrix := viesum.profiles[name].matrix) == (viesum.profile, viesum.matrix):
        return
    before, heading, own = _text(path).partition("\nviesum:")
    own = re.sub(r"(?m)^( +profile: *)\S+", lambda line: line[1] + name, own, count=1)
    own = _with_mapping(own, "matrix", matrix.model_dump())
    _parse(before + heading + own, path)
    write_text(path, before + heading + own)


def note_local_models(pipeline: PipelineName, path: Path = PARAMS) -> None:
    """A stage cannot depend on a folder that only some settings name, so it depends on this."""
    settings = load_settings(path)
    named = (Path(in_project(name)) for name in settings.fetched_models(pipeline))
    folders = [folder for folder in named if folder.is_dir()]
    noted = settings.local_models | {pipeline: f"x{fingerprint(folders)[:16]}" if folders else None}
    if noted != settings.local_models:
        write_text(path, _with_mapping(_text(path), "local_models", noted))


def _with_mapping(text: str, key: str, values: Mapping[Any, Any]) -> str:
    """Only for names and lists of names. DVC may have spread the old value over several lines."""
    line = f"{key}: {json.dumps(values)}".replace('"', "")
    old = rf"(?m)^( *){key}:(?: *{{[^{{}}]*}}|[^\r\n]*(?:\r?\n\1 [^\r\n]*)*)"
    return re.sub(old, lambda found: found[1] + line, text, count=1)
