"""Finds the modules among files and folders."""

from __future__ import annotations

import os

from spirula._core.errors import InputError, SpirulaError
from spirula._core.formats.words import is_binary
from spirula._core.hints import Iterable, Iterator
from spirula._core.pipeline.boundary import read_source

RECORD_NAME = ".spirula-cache"  # in each output folder
_MODULE_SUFFIXES = (".spv", ".spirv", ".spvasm")
_BACKUP_SUFFIXES = ("~", ".bak", ".orig")


class Input:
    """`path` is for messages. `relative` is the path within the folder that was searched, or else the file's name.

    `content` stands in for the file: bytes that came from elsewhere, or the reason why there is nothing to read.
    """

    def __init__(self, path: str, relative: str, content: bytes | SpirulaError | None = None) -> None:
        self.path = path
        self.relative = relative
        self.content = content

    def read(self) -> bytes | SpirulaError:
        try:
            return read_source(self.path) if self.content is None else self.content
        except SpirulaError as error:
            return error

    def size(self) -> int:
        if self.content is not None:
            return len(self.content) if isinstance(self.content, bytes) else 0
        try:
            return os.path.getsize(self.path)
        except OSError:
            return 0


def find_inputs(paths: Iterable[str], avoid: str | None = None) -> list[Input]:
    """Each file as it is named, and the modules under each folder, in sorted order.

    A build gives its output folder as `avoid`. That is left out, and so are the output folders of other builds.
    """
    avoided = None if avoid is None else os.path.realpath(avoid)
    found: list[Input] = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(Input(path, os.path.basename(path)))
            if not os.path.isfile(path):  # A pipe can be read only once.
                found[-1].content = found[-1].read()
        elif modules := sorted(_search(path, avoided), key=lambda module: module.relative):
            found += modules
        else:
            reason = "this folder has no SPIR-V: no binary, and no .spvasm file. Shader source must be compiled first"
            found.append(Input(path, "", InputError(reason)))
    return found


def _search(root: str, avoided: str | None) -> Iterator[Input]:
    """Hidden entries are left out, and so are links to folders, which could form a loop."""
    pending = [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not entry.name.startswith(".")]
        except OSError as error:
            yield Input(folder, prefix, InputError(f"can't read {folder}: {error.strerror}"))
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if avoided is None or not _holds_outputs(entry.path, avoided):
                    pending.append((entry.path, f"{prefix}{entry.name}/"))
            elif _is_module(entry):
                yield Input(entry.path, prefix + entry.name)


def _holds_outputs(folder: str, avoided: str) -> bool:
    return os.path.realpath(folder) == avoided or os.path.exists(os.path.join(folder, RECORD_NAME))


def _is_module(entry: os.DirEntry[str]) -> bool:
    path = entry.path
    is_file = os.path.isfile(path) if entry.is_symlink() else entry.is_file()
    if path.lower().endswith(_MODULE_SUFFIXES):
        return is_file or not os.path.exists(path)  # A dangling link deserves an error.
    if path.endswith(_BACKUP_SUFFIXES) or not is_file:
        return False
    try:
        with open(path, "rb", buffering=0) as file:
            return is_binary(file.read(4))
    except OSError:
        return False
