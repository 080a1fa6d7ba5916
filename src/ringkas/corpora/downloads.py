"""The download cache. Nothing enters it, and nothing leaves it, unchecked."""

import os
import stat
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import gdown
import pooch
import requests

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import sha256_file, write_text
from ringkas.common.workspace import project_root


class DownloadFailed(RingkasError):
    """Unlike a damaged file in the cache, this may be nothing that the user can mend."""


@dataclass(frozen=True)
class Source:
    name: str  # its path inside the cache
    url: str
    sha256: str | None = None
    # For a file whose makers publish no checksum: raises unless the contents are as documented.
    inspect: Callable[[Path], None] | None = None
    google_drive: bool = False


def cache_folders() -> list[Path]:
    """`RINGKAS_DATA_DIR`, then the user's cache, which takes the downloads if that is read-only."""
    user_cache = Path(pooch.os_cache("ringkas"))
    if not (chosen := os.environ.get("RINGKAS_DATA_DIR")):
        return [user_cache]
    folder = project_root() / Path(chosen).expanduser()
    writable = not folder.exists() or (
        os.access(folder, os.W_OK) and folder.stat().st_mode & stat.S_IWUSR
    )
    return [folder] if writable else [folder, user_cache]


def fetch(source: Source, *other_forms: Source) -> Path:
    """The checked file, downloaded only if no cache folder has it in any of its forms."""
    folders = cache_folders()
    for form, folder in product((source, *other_forms), folders):
        if (path := folder / form.name).is_file():
            try:
                _verify(form, path)
            except RingkasError as error:
                raise RingkasError(f"{error}. Delete {path} to download it again.") from None
            return path
    path = folders[-1] / source.name
    _download(source, path)
    return path


def _record(path: Path) -> Path:
    return path.with_name(f"{path.name}.sha256")


def _verify(source: Source, path: Path) -> None:
    recorded = _record(path).read_text().strip() if _record(path).is_file() else None
    if expected := source.sha256 or recorded:
        if (found := sha256_file(path)) != expected:
            raise RingkasError(f"{source.name} has SHA-256 {found}, not {expected}")
    elif source.inspect:
        source.inspect(path)


def _download(source: Source, path: Path) -> None:
    def transfer(url: str, scratch: str, _pooch: object) -> None:
        if source.google_drive:
            gdown.download(url, scratch, use_cookies=False, timeout=60, retries=3)
        else:
            pooch.HTTPDownloader(progressbar=True, timeout=60)(url, scratch, None)
        with Path(scratch).open("rb") as stream:
            if stream.read(1024).lstrip().lower().startswith((b"<!doctype html", b"<html")):
                raise RingkasError("the server sent a web page instead of the file")
        _verify(source, Path(scratch))

    say(f"Downloading {source.url}")
    pooch.get_logger().setLevel("WARNING")
    try:
        # pooch moves the file into place only after `transfer` has accepted it.
        pooch.retrieve(source.url, None, path.name, path.parent, downloader=transfer)
    except (RingkasError, requests.RequestException, gdown.exceptions.DownloadError) as error:
        raise DownloadFailed(
            f"cannot download {source.name}: {error}\nTo place it by hand, open {source.url} in a "
            f"browser and save the file as {path}"
        ) from None
    if source.sha256 is None:
        write_text(_record(path), sha256_file(path) + "\n")
