"""Reading archives in place. As nothing is unpacked, no member's name can lead out of a folder."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from ringkas.common.errors import RingkasError

MAX_UNPACKED_BYTES = 10**10  # Vietnews, the largest, has a twentieth of it
MAX_MEMBER_BYTES = 5 * 10**8


def members(archive: Path, wanted: Callable[[str], object]) -> Iterator[tuple[str, IO[bytes]]]:
    """The wanted files of a zip or tar archive, by their names inside it."""
    total = 0
    try:
        for name, size, opened in _entries(archive):
            if (total := total + size) > MAX_UNPACKED_BYTES:
                raise RingkasError(f"{archive} unpacks to over {MAX_UNPACKED_BYTES:,} bytes")
            # macOS adds a `._` twin of every file.
            if wanted(name) and not name.rpartition("/")[2].startswith("._"):
                if size > MAX_MEMBER_BYTES:
                    raise RingkasError(f"{archive}: {name} has over {MAX_MEMBER_BYTES:,} bytes")
                if stream := opened():
                    yield name, io.BytesIO(stream.read())
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError) as error:
        raise RingkasError(f"{archive.name} is damaged: {error}") from None


def _entries(archive: Path) -> Iterator[tuple[str, int, Callable[[], IO[bytes] | None]]]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                yield entry.filename, entry.file_size, partial(zipped.open, entry)
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile():
                yield member.name, member.size, partial(tar.extractfile, member)
