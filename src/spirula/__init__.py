"""Legalize, optimize, validate, link, run and reflect SPIR-V. Only the names in `__all__` are public."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from spirula._core.api.assemble import assemble
    from spirula._core.api.build import BuiltModule, build
    from spirula._core.api.build_all import build_all
    from spirula._core.api.build_pipeline import build_pipeline
    from spirula._core.api.disassemble import disassemble
    from spirula._core.api.legalize import legalize
    from spirula._core.api.link import link
    from spirula._core.api.optimize import optimize
    from spirula._core.api.reflect import reflect
    from spirula._core.api.reflect_pipeline import reflect_pipeline
    from spirula._core.api.run import Execution, run
    from spirula._core.api.specializer import Specializer
    from spirula._core.api.validate import Validation, validate
    from spirula._core.api.verify import verify
    from spirula._core.batch.building import BuiltFile
    from spirula._core.errors import (
        Diagnostic,
        DifferenceError,
        InputError,
        InternalError,
        SpirulaError,
        UnsupportedError,
        UsageError,
    )
    from spirula._core.pipeline.verdicts import Difference, Verdict, Verification
    from spirula._core.reflect.views import PipelineLayout, Reflection

__version__ = "0.2.0"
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
    "Verdict",
    "Verification",
    "assemble",
    "build",
    "build_all",
    "build_pipeline",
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
    "BuiltFile": "batch.building",
    "BuiltModule": "api.build",
    "Diagnostic": "errors",
    "Difference": "pipeline.verdicts",
    "DifferenceError": "errors",
    "Execution": "api.run",
    "InputError": "errors",
    "InternalError": "errors",
    "PipelineLayout": "reflect.views",
    "Reflection": "reflect.views",
    "SpirulaError": "errors",
    "UnsupportedError": "errors",
    "UsageError": "errors",
    "Validation": "api.validate",
    "Verdict": "pipeline.verdicts",
    "Verification": "pipeline.verdicts",
    "assemble": "api.assemble",
    "build": "api.build",
    "build_all": "api.build_all",
    "build_pipeline": "api.build_pipeline",
    "disassemble": "api.disassemble",
    "link": "api.link",
    "legalize": "api.legalize",
    "Specializer": "api.specializer",
    "optimize": "api.optimize",
    "reflect": "api.reflect",
    "reflect_pipeline": "api.reflect_pipeline",
    "run": "api.run",
    "validate": "api.validate",
    "verify": "api.verify",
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
