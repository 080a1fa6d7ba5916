"""`dvc repro` for one stage, in a process that does not outlive the flow."""

import sys

from dvc.cli import main

from ringkas.common.stage import die_with_parent

if __name__ == "__main__":
    die_with_parent()
    sys.exit(main(["--wait-for-lock", "repro", "--single-item", sys.argv[1]]))
