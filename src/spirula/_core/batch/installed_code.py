"""Tells this Spirula from any other, even from one with the same version number.

Reading all the code takes several times as long as building a shader, so the usual test is `STAMP`, which needs only
the files' sizes and times. It changes with every edit and every install. Two installs compare their `source_digest`.
"""

from __future__ import annotations

import os

try:
    from _blake2 import blake2b  # `hashlib` would load OpenSSL, which takes longer than building a small shader.
except ImportError:
    from hashlib import blake2b

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_MANIFEST = os.path.join(_PACKAGE, "running_files.txt")


def digest(parts: list[bytes]) -> bytes:
    state = blake2b(digest_size=16)
    for part in parts:
        state.update(len(part).to_bytes(8, "little"))
        state.update(part)
    return state.hexdigest().encode()


def _source_files() -> list[str]:
    files: list[str] = []
    folders = [_PACKAGE] if os.path.isdir(_PACKAGE) else []
    while folders:
        for entry in os.scandir(folders.pop()):
            if entry.is_dir() and entry.name != "__pycache__":
                folders.append(entry.path)
            elif entry.name.endswith(".py") and entry.is_file():
                files.append(entry.path)
    return sorted(files)


def _running_files() -> list[str]:
    """A compiled install lists the few that it runs. Beside importing plain source, a search costs nothing."""
    try:
        with open(_MANIFEST, "rb") as file:
            return [_PACKAGE + os.sep + name for name in file.read().decode().split()]
    except OSError:
        return _source_files()


def _stamp() -> bytes:
    files = _running_files()
    if not files:
        return os.urandom(16)  # The code is in an archive, and nothing is known to be the same as it.
    # An installer or a copy may set the time of modification, but not that of the last change of status.
    return digest([b"%d %d %d" % (each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in map(os.stat, files)])


STAMP = _stamp()
"""Taken once, since a process goes on running the code that it loaded."""
_source_digest = b""


def source_digest() -> bytes:
    """The same wherever the same source is installed, compiled or not, since both give the same outputs."""
    global _source_digest
    if not _source_digest:
        contents = []
        for path in _source_files():
            with open(path, "rb") as file:
                contents.append(file.read())
        has_changed = bool(contents) and _stamp() != STAMP  # Then the files aren't what this process runs.
        _source_digest = STAMP if has_changed else digest(contents)
    return _source_digest
