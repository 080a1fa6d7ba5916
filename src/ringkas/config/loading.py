"""Finding a profile's folder, and reading its `params.yaml`."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML  # DVC's own parser, so that both read the same values
from ruamel.yaml.error import YAMLError

from ringkas.common.errors import RingkasError
from ringkas.common.files import read_lines
from ringkas.config.base import Section, describe, unknown
from ringkas.config.profile import Profile

PARAMS, GRAPH, PROFILES = "params.yaml", "dvc.yaml", Path("profiles")
DEMO = "demo"  # its folder is the project's top
# By name, so that a stage depends only on the kinds that it imports itself.
_KINDS = {
    "study": "ringkas.config.study:StudyProfile",
    "custom": "ringkas.config.custom:CustomProfile",
    "monolingual": "ringkas.config.monolingual:MonolingualProfile",
    "packaged": "ringkas.config.packaged:PackagedProfile",
    "viesum": "ringkas.config.viesum:VieSumProfile",
}


def read_yaml(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise RingkasError(f"no {path} here; run this from the project's folder")
    try:
        values = YAML(typ="safe").load("\n".join(read_lines(path)))
    except YAMLError as error:
        raise RingkasError(f"{path}: {error}") from None
    if not isinstance(values, dict):
        raise RingkasError(f"{path} holds no settings")
    if "profiles" in values:
        raise RingkasError(
            f"{path} holds every profile, as in Ringkas 0.3, and each now has a folder of its own. "
            'See "Upgrading from 0.3" in CHANGELOG.md.'
        )
    return values


def validated[Settings: Section](
    kind: type[Settings], values: dict[str, Any], path: Path
) -> Settings:
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        raise RingkasError(f"{path}: {describe(error)}") from None


def read_profile(folder: Path) -> Profile:
    values = read_yaml(path := folder / PARAMS)
    if (graph := str(values.get("graph"))) not in _KINDS:
        raise RingkasError(f"{path}: {unknown('graph', graph, _KINDS)}")
    profile: Profile = validated(resolve_name(_KINDS[graph]), values, path)
    # Or a copy would write over the results of the profile that it was copied from.
    if (folder / profile.root / folder_of(profile.name)).resolve() != folder.resolve():
        raise RingkasError(
            f"{path}: `profile` and `root` must match the folder. In profiles/NAME or "
            "profiles/viesum-NAME, write `profile: NAME` and `root: ../..`."
        )
    return profile


def folder_of(name: str) -> Path:
    return Path() if name == DEMO else PROFILES / name


def profile_names() -> list[str]:
    return [DEMO, *sorted(path.parent.name for path in PROFILES.glob(f"*/{PARAMS}"))]


def load_profile(name: str) -> Profile:
    read_yaml(Path(PARAMS))  # DVC reads every profile, so a fault in the top one stops them all
    if name not in (known := profile_names()):
        raise RingkasError(unknown("profile", name, known))
    return read_profile(folder_of(name))
