"""The Khronos tools as oracles: SPIRV-Tools in process through its C API, and glslang as a command.

They come from SPIRV_TOOLS_PREFIX if it is set, else from `.oracles/`, which `make oracles` fills.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

PREFIX = Path(os.environ.get("SPIRV_TOOLS_PREFIX") or Path(__file__).resolve().parents[2] / ".oracles").absolute()
DEFAULT_ENV = "spv1.6"

_SWITCHES = {
    "--relax-logical-pointer": "RelaxLogicalPointer",
    "--relax-block-layout": "RelaxBlockLayout",
    "--uniform-buffer-standard-layout": "UniformBufferStandardLayout",
    "--scalar-block-layout": "ScalarBlockLayout",
    "--workgroup-scalar-block-layout": "WorkgroupScalarBlockLayout",
    "--skip-block-layout": "SkipBlockLayout",
    "--relax-struct-store": "RelaxStoreStruct",
    "--allow-localsizeid": "AllowLocalSizeId",
    "--allow-offset-texture-operand": "AllowOffsetTextureOperand",
    "--allow-vulkan-32-bit-bitwise": "AllowVulkan32BitBitwise",
    "--before-hlsl-legalization": "BeforeHlslLegalization",
}
_DESCRIPTORS = {
    f"--{kind.lower()}-descriptor-layout": f"{kind}DescriptorLayout"
    for kind in ("Buffer", "Image", "Sampler", "Tensor")
}
# In the order of spv_validator_limit.
_LIMITS = (
    "--max-struct-members",
    "--max-struct-depth",
    "--max-local-variables",
    "--max-global-variables",
    "--max-switch-branches",
    "--max-function-args",
    "--max-control-flow-nesting-depth",
    "--max-access-chain-indexes",
    "--max-id-bound",
)
_PRESERVE = {"--preserve-bindings": "PreserveBindings", "--preserve-spec-constants": "PreserveSpecConstants"}
_PRESERVE_NUMERIC_IDS = 1 << 1
_INDENT, _NO_HEADER, _FRIENDLY_NAMES = 1 << 3, 1 << 5, 1 << 6


class OracleError(Exception):
    """An oracle refused its input."""


class MissingOracle(Exception):
    """An oracle isn't installed. It is no `OracleError`, so that no test mistakes it for a verdict."""


class _Span(ctypes.Structure):
    """spv_binary_t, whose length counts words, and spv_text_t, whose length counts bytes."""

    _fields_ = (("data", c_void_p), ("length", c_size_t))


class _Diagnostic(ctypes.Structure):
    _fields_ = (("line", c_size_t), ("column", c_size_t), ("index", c_size_t), ("error", c_char_p))


_Consumer = ctypes.CFUNCTYPE(None, c_int, c_char_p, c_void_p, c_char_p)


def _installed(path: Path) -> str:
    if not path.exists():
        raise MissingOracle(f"{path} is missing; run `make oracles`, or set SPIRV_TOOLS_PREFIX")
    return str(path)


def tool(name: str) -> str:
    """The path of a Khronos command, such as "spirv-link"."""
    return _installed(PREFIX / "bin" / name)


@functools.cache
def _library() -> ctypes.CDLL:
    suffix = "dylib" if sys.platform == "darwin" else "so"
    library = ctypes.CDLL(_installed(PREFIX / "lib" / f"libSPIRV-Tools-opt.{suffix}"))
    for kind in ("Context", "ValidatorOptions", "OptimizerOptions", "Optimizer"):
        getattr(library, f"spv{kind}Create").restype = c_void_p
    library.spvParseTargetEnv.restype = library.spvOptimizerRegisterPassesFromFlags.restype = c_bool
    library.spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface.restype = c_bool
    library.spvSoftwareVersionString.restype = c_char_p
    return library


def version() -> str:
    return str(_library().spvSoftwareVersionString().decode())


@functools.cache
def _env(name: str) -> int:
    code = c_int()
    if not _library().spvParseTargetEnv(name.encode(), byref(code)):
        raise ValueError(f"unknown target environment {name!r}")
    return code.value


@functools.cache
def _context(env: str) -> c_void_p:
    return c_void_p(_library().spvContextCreate(_env(env)))


@functools.cache
def _validator_options(flags: tuple[str, ...]) -> c_void_p:
    library = _library()
    options = c_void_p(library.spvValidatorOptionsCreate())
    for flag in flags:
        name, _, value = flag.partition("=")
        if name in _LIMITS:
            library.spvValidatorOptionsSetUniversalLimit(options, _LIMITS.index(name), c_uint32(int(value)))
        elif name in _DESCRIPTORS:
            size, alignment = map(int, value.split(":"))
            getattr(library, f"spvValidatorOptionsSet{_DESCRIPTORS[name]}")(
                options, c_uint32(size), c_uint32(alignment)
            )
        elif flag in _SWITCHES:
            getattr(library, f"spvValidatorOptionsSet{_SWITCHES[flag]}")(options, c_bool(True))
        else:
            raise ValueError(f"unknown spirv-val flag {flag!r}")
    return options


@contextlib.contextmanager
def _owned(kind: str, *args: int) -> Iterator[c_void_p]:
    handle = c_void_p(getattr(_library(), f"spv{kind}Create")(*args))
    try:
        yield handle
    finally:
        getattr(_library(), f"spv{kind}Destroy")(handle)


def _word_count(module: bytes) -> c_size_t:
    if len(module) % 4:
        raise OracleError("the size is not a multiple of 4 bytes")
    return c_size_t(len(module) // 4)


def _take_binary(binary: Any) -> bytes:
    data = ctypes.string_at(binary.contents.data, 4 * binary.contents.length)
    _library().spvBinaryDestroy(binary)
    return data


def _call(function: Any, *args: object) -> None:
    """Call a function whose last parameter receives a diagnostic, and raise that if it fails."""
    diagnostic = POINTER(_Diagnostic)()
    status = function(*args, byref(diagnostic))
    message = diagnostic.contents.error.decode(errors="replace") if diagnostic else f"status {status}"
    _library().spvDiagnosticDestroy(diagnostic)
    if status:
        raise OracleError(message)


def assemble(text: str, env: str = DEFAULT_ENV, *, preserve_numeric_ids: bool = False) -> bytes:
    """What `spirv-as` writes. The environment decides the module's version."""
    source, binary = text.encode(errors="surrogateescape"), POINTER(_Span)()
    options = _PRESERVE_NUMERIC_IDS if preserve_numeric_ids else 0
    _call(_library().spvTextToBinaryWithOptions, _context(env), source, c_size_t(len(source)), options, byref(binary))
    return _take_binary(binary)


def disassemble(module: bytes, *, raw_id: bool = False, header: bool = True, indent: bool = True) -> str:
    """What `spirv-dis` prints."""
    options = (0 if raw_id else _FRIENDLY_NAMES) | (0 if header else _NO_HEADER) | (_INDENT if indent else 0)
    text = POINTER(_Span)()
    _call(_library().spvBinaryToText, _context(DEFAULT_ENV), module, _word_count(module), options, byref(text))
    data = ctypes.string_at(text.contents.data, text.contents.length)
    _library().spvTextDestroy(text)
    return data.decode(errors="surrogateescape")


def validate(module: bytes, env: str = DEFAULT_ENV, *flags: str) -> str | None:
    """`spirv-val`'s error, or None for a valid module. A value is written "--max-id-bound=100"."""
    try:
        binary = _Span(ctypes.cast(c_char_p(module), c_void_p), _word_count(module))
        _call(_library().spvValidateWithOptions, _context(env), _validator_options(flags), byref(binary))
    except OracleError as error:
        return str(error)
    return None


def optimize(module: bytes, env: str = DEFAULT_ENV, *flags: str) -> bytes:
    """What `spirv-opt FLAGS` writes. A pass takes its argument as "--name=value"."""
    library = _library()
    validator_flags = tuple(flag for flag in flags if flag in _SWITCHES)
    settings = {*validator_flags, *_PRESERVE, "--skip-validation", "--preserve-interface"}
    passes = [flag.encode() for flag in flags if flag not in settings]
    if "--legalize-hlsl" in flags:
        validator_flags += ("--before-hlsl-legalization",)
    register = library.spvOptimizerRegisterPassesFromFlags
    if "--preserve-interface" in flags:
        register = library.spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface
    messages: list[bytes] = []
    consumer = _Consumer(lambda level, source, position, message: messages.append(message))
    binary = POINTER(_Span)()
    with _owned("Optimizer", _env(env)) as optimizer, _owned("OptimizerOptions") as options:
        library.spvOptimizerSetMessageConsumer(optimizer, consumer)
        library.spvOptimizerOptionsSetRunValidator(options, c_bool("--skip-validation" not in flags))
        library.spvOptimizerOptionsSetValidatorOptions(options, _validator_options(validator_flags))
        for flag, setting in _PRESERVE.items():
            getattr(library, f"spvOptimizerOptionsSet{setting}")(options, c_bool(flag in flags))
        if not register(optimizer, (c_char_p * len(passes))(*passes), c_size_t(len(passes))):
            raise ValueError(f"spirv-opt refuses the flags {flags}")
        if library.spvOptimizerRun(optimizer, module, _word_count(module), byref(binary), options):
            raise OracleError(b"\n".join(messages).decode(errors="replace") or "spirv-opt failed")
    return _take_binary(binary)


def glslang(source: str, stage: str = "comp", env: str = "vulkan1.2", *flags: str) -> bytes:
    """Compile GLSL, unoptimized. `stage` is a file suffix, such as "frag"; "-gVS" adds debug info."""
    with tempfile.TemporaryDirectory() as work:
        Path(work, f"shader.{stage}").write_text(source, encoding="utf-8")
        command = [tool("glslang"), "-V", "--target-env", env, *flags, f"shader.{stage}", "-o", "shader.spv"]
        result = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
        if result.returncode:
            raise OracleError(result.stdout + result.stderr)
        return Path(work, "shader.spv").read_bytes()
