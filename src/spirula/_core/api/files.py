"""Writing files so that a reader, or a later run, sees either the old contents or all of the new."""

from __future__ import annotations

import os
import stat

from spirula._core.errors import SpirulaError


def write_file(path: str, data: bytes) -> None:
    write_files({path: data})


def write_files(contents: dict[str, bytes], *, make_folders: bool = False) -> None:
    """Replaces no file until all are on disk, so that a full disk cannot leave a new one beside a stale one."""
    staged: list[tuple[str, str, str]] = []
    path = ""
    try:
        for path, data in contents.items():
            mode = _existing_mode(path)
            if mode is not None and not _can_be_replaced(path, mode):
                with open(path, "wb") as file:
                    file.write(data)
                continue
            if make_folders and mode is None and not os.path.isdir(folder := os.path.dirname(path) or "."):
                os.makedirs(folder, exist_ok=True)
            final = os.path.realpath(path) if os.path.islink(path) else path
            temporary = os.path.join(os.path.dirname(final), f".spirula-{os.urandom(6).hex()}.tmp")
            staged.append((path, temporary, final))
            with open(temporary, "xb") as file:
                file.write(data)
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


def _can_be_replaced(path: str, mode: int) -> bool:
    """A device or a pipe can't, nor can a name such as /dev/stdout, whose file another program holds open."""
    return stat.S_ISREG(mode) and not (path.startswith(("/dev/", "/proc/")) and os.path.islink(path))


def _existing_mode(path: str) -> int | None:
    try:
        return os.stat(path).st_mode
    except FileNotFoundError:
        return None
