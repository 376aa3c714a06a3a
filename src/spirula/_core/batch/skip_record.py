"""Remembers what an output folder was built from, so that unchanged inputs can be skipped.

After its header, the file has a line for each output: a digest of its name, one of the code, input, settings and
content, and then in hexadecimal its verdict and each of its warnings.
A record that is lost, damaged or overwritten by a concurrent build can cost a rebuild, but never leave a stale output.
"""

from __future__ import annotations

import os

from spirula._core.batch.discovery import RECORD_NAME
from spirula._core.batch.files import write_file
from spirula._core.batch.installed_code import STAMP, digest
from spirula._core.errors import SpirulaError

_HEADER = b"spirula-cache version 1"


class BuildRecord:
    """`settings` is text that differs whenever the options do."""

    def __init__(self, folder: str, settings: str) -> None:
        self._path = os.path.join(folder, RECORD_NAME)
        self._settings = ascii(settings).encode()
        self._known = self._load()
        self._added: dict[bytes, bytes] = {}

    def knows(self, name: str) -> bool:
        return bool(self._known) and _name_digest(name) in self._known

    def key(self, source: bytes) -> bytes:
        return digest([STAMP, self._settings, source])

    def recall(self, name: str, key: bytes, outputs: list[bytes]) -> tuple[str, ...] | None:
        """The remarks of the build that made these outputs from this key; None if no such build is on record."""
        check, *remarks = self._known.get(_name_digest(name), b"").split(b" ")
        if check != digest([key, *outputs, *remarks]):
            return None
        return tuple(bytes.fromhex(remark.decode()).decode(errors="surrogatepass") for remark in remarks)

    def add(self, name: str, key: bytes, outputs: list[bytes], remarks: tuple[str, ...]) -> None:
        stored = [remark.encode(errors="surrogatepass").hex().encode() for remark in remarks]
        self._added[_name_digest(name)] = b" ".join([digest([key, *outputs, *stored]), *stored])

    def save(self) -> None:
        if self._added:
            entries = self._load() | self._added  # Another build may have written to this folder meanwhile.
            try:
                write_file(self._path, b"\n".join([_HEADER, *sorted(map(b" ".join, entries.items())), b""]))
            except SpirulaError:
                return  # That costs only a rebuild.

    def _load(self) -> dict[bytes, bytes]:
        try:
            with open(self._path, "rb") as file:
                header, *lines = file.read().split(b"\n")
        except OSError:
            return {}
        return dict(line.partition(b" ")[::2] for line in lines if line) if header == _HEADER else {}


def _name_digest(name: str) -> bytes:
    return digest([ascii(name).encode()])
