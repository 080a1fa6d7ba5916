"""Fingerprint a model that settings name by its folder, so that new files rerun what reads it."""

import sys
from pathlib import Path

from ringkas.common.files import fingerprint, write_json

if __name__ == "__main__":
    folder, record = map(Path, sys.argv[1:])
    write_json(record, fingerprint(folder))
