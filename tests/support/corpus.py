"""The modules of the shared corpus as binaries, and a comparison that ignores id numbering."""

import functools
import re

from support import oracles


def environment_of(name):
    return "spv1.6" if ".spv16." in name else "vulkan1.1spv1.4" if ".spv14." in name else "vulkan1.1"


@functools.cache
def modules(shared):
    """(name, binary) for each file that is a binary or that the Khronos assembler takes."""
    corpus = shared / "corpus"
    found = [(str(path.relative_to(corpus)), path.read_bytes()) for path in sorted(corpus.rglob("*.spv"))]
    texts = [path for path in (corpus / "spirv-cross").rglob("*.asm*") if path.is_file()]
    for path in sorted([*texts, *(corpus / "conformance").rglob("*.spvasm")]):
        env = "spv1.6" if path.suffix == ".spvasm" else environment_of(path.name)
        try:
            binary = oracles.assemble(path.read_text(), env, preserve_numeric_ids=".preserve." in path.name)
        except oracles.OracleError:
            continue
        found.append((str(path.relative_to(corpus)), binary))
    return found


@functools.cache
def valid_modules(shared):
    flags = ("--skip-block-layout",)
    return [(name, binary) for name, binary in modules(shared) if oracles.validate(binary, "spv1.6", *flags) is None]


def renumbered(binary):
    """The module's text, with ids numbered by first mention."""
    numbers = {}
    text = oracles.disassemble(binary, raw_id=True, header=False)
    text = re.sub(
        r'"(?:[^"\\]|\\.)*"|%\d+',
        lambda m: m[0] if m[0][0] == '"' else f"%{numbers.setdefault(m[0], len(numbers))}",
        text,
        flags=re.S,
    )
    return [line.strip() for line in text.splitlines()]
