"""Remembers what an output folder was built from, so that unchanged inputs can be skipped.

After its header, the file has a line for each output: a digest of its name, and one of its input, settings and content.
A record that is lost, damaged or overwritten by a concurrent build can cost a rebuild, but never leave a stale output.
"""

from __future__ import annotations

import os

import spirula
from spirula._core.batch.discovery import RECORD_NAME
from spirula._core.batch.files import write_file
from spirula._core.errors import SpirulaError

try:
    from _blake2 import blake2b  # `hashlib` would load OpenSSL, which takes longer than building a small shader.
except ImportError:
    from hashlib import blake2b

_HEADER = b"spirula-cache version 1"


class BuildRecord:
    """`settings` is text that differs whenever the options do."""

    def __init__(self, folder: str, settings: str) -> None:
        self._path = os.path.join(folder, RECORD_NAME)
        self._settings = ascii((spirula.__version__, settings)).encode()
        self._known = self._load()
        self._added: dict[bytes, bytes] = {}

    def knows(self, name: str) -> bool:
        return bool(self._known) and _name_digest(name) in self._known

    def key(self, source: bytes) -> bytes:
        return _digest([self._settings, source])

    def vouches_for(self, name: str, key: bytes, outputs: list[bytes]) -> bool:
        return self._known.get(_name_digest(name)) == _digest([key, *outputs])

    def add(self, name: str, key: bytes, outputs: list[bytes]) -> None:
        self._added[_name_digest(name)] = _digest([key, *outputs])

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
    return _digest([ascii(name).encode()])


def _digest(parts: list[bytes]) -> bytes:
    state = blake2b(digest_size=16)
    for part in parts:
        state.update(len(part).to_bytes(8, "little"))
        state.update(part)
    return state.hexdigest().encode()
