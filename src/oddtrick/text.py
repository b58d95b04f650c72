"""Reading a text file however it was saved."""

import codecs
from pathlib import Path

from oddtrick.errors import InputError


def read_text(path: Path, most_bytes: int) -> str:
    return decode_text(read_bytes(path, most_bytes))


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(raw) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes / 1e6:g} MB")
    return raw


def decode_text(raw: bytes) -> str:
    """The text with plain line ends, from UTF-8, UTF-16 or Windows-1252."""
    # DOS editors end a file with Ctrl-Z, and joining files leaves byte-order marks inside.
    return _decode(raw).replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
