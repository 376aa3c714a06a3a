"""Legalizing one module, if it needs it."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.formats.writer import write_module
from spirula._core.ir.debuginfo import is_from_hlsl
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.legalize.needs import is_about_listing, is_from_rust_gpu, needs_legalizing
from spirula._core.legalize.options import Change, Options
from spirula._core.pipeline.assurance import UNCHECKED
from spirula._core.pipeline.boundary import TargetOptions
from spirula._core.pipeline.keywords import BuildOptions, names_in, target_in
from spirula._core.pipeline.steps import read_unvalidated, read_well_formed
from spirula._core.validate.gate import errors_in

_GLSLANG, _DXC = 8, 14  # in the upper half of a module's generator


class Legalized:
    """A legal module: its binary, that binary as read (and validated, unless that was skipped), and what was done."""

    def __init__(self, binary: bytes, module: Module, changes: list[Change]) -> None:
        self.binary = binary
        self.module = module
        self.changes = changes
        self.assurance = UNCHECKED

    @property
    def may_be_from_dxc(self) -> bool:
        """An assembler or a linker puts its own name in the header."""
        tool = self.module.generator >> 16
        return tool == _DXC or (bool(self.changes) and tool != _GLSLANG and is_from_hlsl(self.module))


class Legalization:
    """The work that these keywords ask for, which can be done on any number of modules."""

    def __init__(self, keywords: BuildOptions, target: Target | None = None) -> None:
        self.target = _without_pointer_relaxations(target or target_in(keywords))
        self.options = Options(
            names_in(keywords.get("opaque", ())),
            allow_copies=bool(keywords.get("allow_copies")),
            debug_values=bool(keywords.get("debug_values", True)),
            preserves_resources=bool(keywords.get("preserve_bindings") or keywords.get("preserve_interface")),
        )
        self._keywords = keywords
        self._strips = bool(keywords.get("strip_debug") or keywords.get("strip_nonsemantic"))
        self._skip_validation = bool(keywords.get("skip_validation"))
        self._verifies = bool(keywords.get("verify"))
        self._allows_unverified = bool(keywords.get("allow_unverified"))

    def run(self, binary: bytes) -> Legalized:
        try:
            module, errors = self._read(binary)
        except InputError:
            if stripped := self._without_faulty_debug(binary):
                return self.run(stripped)
            raise
        lowered: list[Change] = []
        if is_from_rust_gpu(module, errors):
            from spirula._core.legalize.rust.driver import lower_rust

            binary, lowered = lower_rust(binary, module, self.target, self.options)
            module, errors = self._read(binary)
        if any(map(is_about_listing, errors)):
            from spirula._core.legalize.structure.listing import relisted

            if ordered := relisted(binary, self.target, errors):
                lowered.append(Change("order", "put blocks and merges in order", "SPIR-V lists dominators first"))
                binary = ordered
                module, errors = self._read(binary)
        if not all(problem.is_fixable for problem in errors) and (stripped := self._without_faulty_debug(binary)):
            binary = stripped
            module, errors = self._read(binary)
        legal = self._unchecked(binary, module) if self._skip_validation else self._validated(binary, module, errors)
        legal.changes[:0] = lowered
        if self._verifies:
            from spirula._core.pipeline.checking import require_same_behaviour
            from spirula._core.verify.settings import Settings

            if any(problem.rule == "workgroup-size" for problem in errors):
                binary = self._without_derivative_groups(binary)
            settings = Settings({}, exact=True)
            settings.is_legalizing, settings.allows_unknown = True, self._allows_unverified
            legal.assurance = require_same_behaviour(
                binary, legal.binary, self.target, lambda hook: hook("legalize", legal.module), settings
            )
        return legal

    def _without_faulty_debug(self, binary: bytes) -> bytes | None:
        if not self._strips:
            return None
        from spirula._core.pipeline.faulty_debug import without_faulty_debug

        return without_faulty_debug(binary, self.target, self._keywords)

    def _without_derivative_groups(self, binary: bytes) -> bytes:
        """Legalizing has dropped these execution modes, which the verifier would take for a fault."""
        from spirula._core.legalize.stages import unfit_groups

        module, errors = self._read(binary)
        for mode in unfit_groups(module, errors):
            module.execution_modes.remove(mode)
        return write_module(module)

    def _read(self, binary: bytes) -> tuple[Module, list[Problem]]:
        if self._skip_validation:
            return read_unvalidated(binary, self.target), []
        module = read_well_formed(binary)
        return module, errors_in(module, self.target)

    def _validated(self, binary: bytes, module: Module, errors: list[Problem]) -> Legalized:
        """For a legal module this costs little more than one reading and one validation."""
        if errors or needs_legalizing(module, self.target):
            from spirula._core.legalize.driver import repair

            return Legalized(*repair(binary, module, self.target, self.options, errors))
        if self.options.opaque:
            from spirula._core.legalize.signatures import opaque_functions

            opaque_functions(module, self.options)  # A misspelt name is a mistake even when it has no effect.
        return Legalized(binary, module, [])

    def _unchecked(self, binary: bytes, module: Module) -> Legalized:
        from spirula._core.legalize.driver import repair_unchecked

        return Legalized(*repair_unchecked(binary, module, self.target, self.options))


def _without_pointer_relaxations(target: Target) -> Target:
    """These flags describe the input, and legalization is what they wait for."""
    if not target.relax_logical_pointer:
        return target
    flags = {name: getattr(target, name) for name in TargetOptions.__optional_keys__ if name != "target_env"}
    return Target(target.env, **{**flags, "relax_logical_pointer": False, "before_hlsl_legalization": False})
