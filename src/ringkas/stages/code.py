"""Fingerprint the code that each stage imports, so that an edit reruns only what it can change."""

from ringkas.common.code import PACKAGE, code_fingerprints
from ringkas.common.files import replacing_folder, write_json
from ringkas.config.profile import Profile


def run(profile: Profile) -> None:
    artifacts, stages = profile.workspace.artifacts, PACKAGE / "stages"
    with replacing_folder(artifacts / "code") as scratch:
        for path in stages.rglob("[!_]*.py"):
            name = path.relative_to(stages).with_suffix("")
            module = ".".join(["ringkas.stages", *name.parts])
            write_json(scratch / f"{name}.json", code_fingerprints(module))
    # DVC wants every dependency to exist, even where no `folder@` stage writes into this one.
    write_json(artifacts / "folders/names", list(profile.folders))
