"""Legalize, optimize, validate, link, run and reflect SPIR-V. Only the names in `__all__` are public."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from spirula._core.api.batch import BuiltFile, build_all
    from spirula._core.api.building import BuiltModule, build
    from spirula._core.api.legalizing import legalize
    from spirula._core.api.linking import link
    from spirula._core.api.optimizing import Specializer, optimize
    from spirula._core.api.reflecting import reflect, reflect_pipeline
    from spirula._core.api.reflection import PipelineLayout, Reflection
    from spirula._core.api.running import Execution, run
    from spirula._core.api.text import assemble, disassemble
    from spirula._core.api.validating import Validation, validate
    from spirula._core.api.verifying import Difference, Verification, verify
    from spirula._core.errors import (
        Diagnostic,
        DifferenceError,
        InputError,
        InternalError,
        SpirulaError,
        UnsupportedError,
        UsageError,
    )

__version__ = "0.1.0"
__all__ = [
    "BuiltFile",
    "BuiltModule",
    "Diagnostic",
    "Difference",
    "DifferenceError",
    "Execution",
    "InputError",
    "InternalError",
    "PipelineLayout",
    "Reflection",
    "Specializer",
    "SpirulaError",
    "UnsupportedError",
    "UsageError",
    "Validation",
    "Verification",
    "assemble",
    "build",
    "build_all",
    "disassemble",
    "legalize",
    "link",
    "optimize",
    "reflect",
    "reflect_pipeline",
    "run",
    "validate",
    "verify",
]

# Each name's module under `_core`, imported on first use so that a command loads only the layers that it needs.
_HOMES = {
    "BuiltFile": "api.batch",
    "BuiltModule": "api.building",
    "Diagnostic": "errors",
    "Difference": "api.verifying",
    "DifferenceError": "errors",
    "Execution": "api.running",
    "InputError": "errors",
    "InternalError": "errors",
    "PipelineLayout": "api.reflection",
    "Reflection": "api.reflection",
    "SpirulaError": "errors",
    "UnsupportedError": "errors",
    "UsageError": "errors",
    "Validation": "api.validating",
    "Verification": "api.verifying",
    "assemble": "api.text",
    "build": "api.building",
    "build_all": "api.batch",
    "disassemble": "api.text",
    "link": "api.linking",
    "legalize": "api.legalizing",
    "Specializer": "api.optimizing",
    "optimize": "api.optimizing",
    "reflect": "api.reflecting",
    "reflect_pipeline": "api.reflecting",
    "run": "api.running",
    "validate": "api.validating",
    "verify": "api.verifying",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'spirula' has no attribute {name!r}")
        home = f"spirula._core.{_HOMES[name]}"
        __import__(home)
        value = globals()[name] = getattr(sys.modules[home], name)
        return value

    def __dir__():
        return [*__all__, "__version__"]
