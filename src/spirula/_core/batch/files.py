"""Writing files so that a reader, or a later run, sees either the old contents or all of the new."""

from __future__ import annotations

import os
import stat

from spirula._core.errors import SpirulaError

_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


def write_file(path: str, data: bytes) -> None:
    write_files({path: data})


def write_files(contents: dict[str, bytes], *, make_folders: bool = False) -> None:
    """Replaces no file until all are on disk, so that a full disk cannot leave a new one beside a stale one."""
    staged: list[tuple[str, str, str]] = []
    path, token = "", os.urandom(6).hex()
    try:
        for path, data in contents.items():
            final, mode = _destination(path)
            if final is None:
                with open(path, "wb") as file:
                    file.write(data)
                continue
            temporary = os.path.join(os.path.dirname(final), f".spirula-{token}{len(staged)}.tmp")
            staged.append((path, temporary, final))
            _create(temporary, data, make_folders=make_folders)
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
        while staged:
            path, temporary, final = staged[-1]
            os.replace(temporary, final)
            staged.pop()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SpirulaError(f"can't write {path}: {error.strerror}") from None
    finally:
        for _, temporary, _ in staged:
            if os.path.lexists(temporary):
                os.unlink(temporary)


def _destination(path: str) -> tuple[str | None, int | None]:
    """The file to replace, and its mode if it exists.

    There is none for a device or a pipe, nor for a name such as /dev/stdout, whose file another program holds open.
    """
    try:
        mode = os.lstat(path).st_mode
        if stat.S_ISLNK(mode) and not path.startswith(("/dev/", "/proc/")):
            link, path = path, os.path.realpath(path)
            mode = os.stat(link).st_mode
    except FileNotFoundError:
        return path, None
    return path if stat.S_ISREG(mode) else None, mode


def _create(path: str, data: bytes, *, make_folders: bool) -> None:
    """Without `open`, whose buffer and extra system calls show in a batch of small files."""
    try:
        descriptor = os.open(path, _NEW_FILE, 0o666)
    except FileNotFoundError:
        if not make_folders:
            raise
        os.makedirs(os.path.dirname(path), exist_ok=True)
        descriptor = os.open(path, _NEW_FILE, 0o666)
    try:
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
    finally:
        os.close(descriptor)
