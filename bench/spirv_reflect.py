"""SPIRV-Reflect, an optional peer. `SPIRV_REFLECT_LIB` names it as a shared library."""

from __future__ import annotations

import ctypes
import os

from support.oracles import OracleError

VARIABLE = "SPIRV_REFLECT_LIB"
_ROOM = 1 << 14  # for an SpvReflectShaderModule, which takes about 1,200 bytes


class SpirvReflect:
    def __init__(self, path: str) -> None:
        library = ctypes.CDLL(path)
        self._create = library.spvReflectCreateShaderModule
        self._create.argtypes = [ctypes.c_size_t, ctypes.c_char_p, ctypes.c_void_p]
        self._destroy = library.spvReflectDestroyShaderModule
        self._destroy.argtypes, self._destroy.restype = [ctypes.c_void_p], None
        self._module = ctypes.create_string_buffer(_ROOM)

    def reflect(self, code: bytes) -> None:
        if status := self._create(len(code), code, self._module):
            raise OracleError(f"SPIRV-Reflect returns {status}")
        self._destroy(self._module)


def find() -> SpirvReflect | None:
    path = os.environ.get(VARIABLE)
    return SpirvReflect(path) if path else None
