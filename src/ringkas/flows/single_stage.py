"""`dvc repro` for one stage. `STAGE --after UPSTREAM…` pulls before it, and pushes after."""

import sys

from dvc.cli import main

from ringkas.common.orphans import die_with_parent

if __name__ == "__main__":
    die_with_parent()
    stage, *exchange = sys.argv[1:]
    commands = [["repro", "--single-item", stage]]
    if exchange:
        _, *upstream = exchange
        commands = [*[["pull", "--force", *upstream]] * bool(upstream), *commands, ["push", stage]]
    sys.exit(any(main(["--wait-for-lock", *command]) for command in commands))
