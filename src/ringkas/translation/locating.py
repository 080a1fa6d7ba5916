"""The translator that users name by a folder, or opus-mt, as a folder that Ringkas can load."""

from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from ringkas.common.errors import RingkasError, say
from ringkas.common.files import fingerprint, read_json
from ringkas.models.folder import CONFIG

OPUS_MT = "Helsinki-NLP/opus-mt-en-id"


def translator_folder(folder: Path | None) -> Path:
    if folder is None:
        try:
            return _converted(OPUS_MT, OPUS_MT)
        except RingkasError:
            raise RingkasError(
                f"English is translated by {OPUS_MT}, which could not be fetched from Hugging "
                "Face. Give a translator with --translator FOLDER, or keep English with --to en"
            ) from None
    if not (folder / CONFIG).is_file():
        raise RingkasError(f"{folder} is not a translator: it has no {CONFIG}")
    if "format_version" not in read_json(folder / CONFIG):  # it is in Hugging Face's format
        return _converted(str(folder), fingerprint(folder))
    return folder / "translator" if (folder / "translator").is_dir() else folder


def _converted(model: str, version: str) -> Path:
    """In the user's cache, so that it is fetched and converted once."""
    folder = user_cache_path("ringkas") / "translators" / fingerprint(version)[:16]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            if model == OPUS_MT:
                _check_reachable(model)
            from ringkas.translation.hub_models import fetch_directions

            say(f"Preparing {model} in {folder}, which is done once.")
            fetch_directions({"to_id": model}, folder)
    return folder


def _check_reachable(model: str) -> None:
    """With no network, `transformers` would retry for most of a minute."""
    import huggingface_hub as hub

    if not hub.try_to_load_from_cache(model, CONFIG):
        try:
            hub.get_hf_file_metadata(hub.hf_hub_url(model, CONFIG))
        except Exception as error:  # its HTTP client's errors share no base with its own
            raise RingkasError(str(error)) from None
