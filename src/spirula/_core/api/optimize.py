"""`spirula.optimize` and `spirula.Specializer`, and the steps that `build` shares with them."""

from __future__ import annotations

from spirula._core.errors import InternalError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.hints import Any, Iterable, Literal, Mapping, Unpack, cast
from spirula._core.ir.describe import input_error
from spirula._core.ir.module import Module
from spirula._core.optimize.driver import AfterPass, optimize_module
from spirula._core.optimize.options import Options
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target
from spirula._core.pipeline.steps import Unvalidated, read_unvalidated, work_on
from spirula._core.validate.gate import errors_in, read_back, require_valid

SpecValues = Mapping[Any, bool | int | float | str]
"""Values for specialization constants, by SpecId or by name."""


class OptimizeOptions(TargetOptions, total=False):
    """The keywords of `optimize`. The manual describes them."""

    level: Literal["O0", "O", "Os"]
    passes: Iterable[str]
    inline: Literal["auto", "all", "none"]
    fast_math: bool
    strip_debug: bool
    strip_nonsemantic: bool
    entry: str | None
    spec: SpecValues | None
    spec_defaults: SpecValues | None
    freeze_spec_constants: bool
    preserve_bindings: bool
    preserve_interface: bool
    preserve_spec_constants: bool
    opaque: Iterable[str]
    skip_validation: bool
    verify: bool


class Optimization:
    """Checked options, which can be applied to any number of modules."""

    def __init__(self, options: OptimizeOptions) -> None:
        own: dict[str, Any] = {k: v for k, v in options.items() if k not in TargetOptions.__optional_keys__}
        unknown = {name: value for name, value in own.items() if name not in OptimizeOptions.__optional_keys__}
        for_target = {name: value for name, value in options.items() if name not in own}
        self.target = make_target(cast(TargetOptions, for_target | unknown))
        self.skip_validation = bool(own.pop("skip_validation", False))
        self.verifies = bool(own.pop("verify", False))
        self.spec: SpecValues | None = own.pop("spec", None)
        self.spec_defaults: SpecValues | None = own.pop("spec_defaults", None)
        self._level = str(own.pop("level", "O"))
        self._inline = str(own.pop("inline", "auto"))
        self._entry = own.pop("entry", None)
        self._passes = _names(own.pop("passes", ()))
        self._opaque = _names(own.pop("opaque", ()))
        self._flags = {name: bool(value) for name, value in own.items()}
        self._options()

    def _options(self) -> Options:
        entry = None if self._entry is None else str(self._entry)
        return Options(self._level, self._passes, inline=self._inline, entry=entry, opaque=self._opaque, **self._flags)

    def read(self, binary: bytes) -> Module:
        module = read_unvalidated(binary, self.target) if self.skip_validation else read_module(binary)
        if not self.skip_validation:
            require_valid(module, self.target)
        return module

    def apply(self, module: Module, after_pass: AfterPass | None = None) -> None:
        """Optimize a valid module in place."""
        options = self._options()
        options.illegal_pointers = self.target.relax_logical_pointer or self.target.relax_struct_store
        if self.target.relax_struct_store:
            from spirula._core.legalize.types.relaxed_stores import convert_relaxed_stores

            convert_relaxed_stores(module)
        if self.spec or self.spec_defaults:
            from spirula._core.semantics.specialization import resolve_spec

            options.frozen = resolve_spec(module, self.spec)
            options.defaults = resolve_spec(module, self.spec_defaults)
        optimize_module(module, options, after_pass)

    def write(self, module: Module, original: bytes) -> tuple[bytes, Module | None]:
        """The binary of what `apply` made of `original`, and that binary read back, unless validation is skipped."""
        binary = write_module(module)
        module.release()
        if self.skip_validation:
            return binary, None
        try:
            return binary, read_back(binary, self.target)
        except InternalError as failure:
            self.blame_constants(original, failure)
            raise

    def blame_constants(self, original: bytes, failure: InternalError) -> None:
        """Raise an InputError if the values of the input's constants explain an invalid result."""
        self._blame_specialization(original)
        self._blame_constant_expressions(original, failure)

    def _blame_specialization(self, original: bytes) -> None:
        """The user's values may be what makes the module invalid, such as an array length of zero."""
        freezes_all = self._flags.get("freeze_spec_constants", False)
        if self.spec or self.spec_defaults or freezes_all:
            module = read_module(original)
            only: OptimizeOptions = {"spec": self.spec, "spec_defaults": self.spec_defaults}
            Optimization({**only, "level": "O0", "freeze_spec_constants": freezes_all}).apply(module)
            if errors := errors_in(read_module(write_module(module)), self.target):
                raise input_error("these values of the specialization constants make the module invalid", errors)

    def _blame_constant_expressions(self, original: bytes, failure: InternalError) -> None:
        """A validator doesn't work out an expression, so a wrong value may only show once it is folded."""
        module = read_module(original)
        Optimization({"level": "O0", "freeze_spec_constants": True}).apply(module)
        errors = errors_in(read_module(write_module(module)), self.target)
        if errors := [problem for problem in errors if f"[{problem.rule}]" in str(failure)]:
            raise input_error("the module is invalid once its constant expressions are worked out", errors)

    def verify(self, original: bytes, result: bytes) -> None:
        """If `verify` was asked for, test that `result` behaves as `original`, which it was made from."""
        if self.verifies:
            from spirula._core.api.verify import require_same_behaviour
            from spirula._core.semantics.specialization import resolve_spec
            from spirula._core.verify.search import Settings

            options, module = self._options(), read_module(original)
            pinned = resolve_spec(module, self.spec_defaults) | resolve_spec(module, self.spec)
            settings = Settings(pinned, exact=not options.fast_math)
            settings.varies_spec = not options.freeze_spec_constants
            require_same_behaviour(
                original,
                result,
                self.target,
                lambda hook: self.apply(read_module(original), hook),
                settings,
                options.entry,
            )

    def trusting(self, binary: bytes, *, legalizes: bool = False) -> Unvalidated:
        """A context for all the work on this input."""
        return Unvalidated([binary] if self.skip_validation else [], self.target, legalizes=legalizes)

    def run(self, binary: bytes, after_pass: AfterPass | None = None) -> bytes:
        with self.trusting(binary):
            module = self.read(binary)
            self.apply(module, after_pass)
            return self.finish(module, binary)

    def finish(self, module: Module, original: bytes) -> bytes:
        result, written = self.write(module, original)
        if written is not None:
            written.release()
        self.verify(original, result)
        return result


def _names(given: Iterable[object]) -> list[str]:
    return [given] if isinstance(given, str) else [str(name) for name in given]


def optimize(source: Source, **options: Unpack[OptimizeOptions]) -> bytes:
    """Optimize a valid module. The result is validated before it is returned."""
    with ApiCall():
        optimization = Optimization(options)
        return work_on(source, optimization.target, optimization.run)


class Specializer:
    """An ubershader that is validated and optimized once, and then specialized many times.

    It takes the keywords of `optimize`, can be pickled, and may be used from several threads.
    """

    def __init__(self, source: Source, **options: Unpack[OptimizeOptions]) -> None:
        kept: OptimizeOptions = {"preserve_spec_constants": True, "freeze_spec_constants": False, "strip_debug": False}
        self._binary = optimize(source, **(options | kept))
        self._options: OptimizeOptions = {**options, "spec_defaults": None}

    def specialize(self, spec: SpecValues) -> bytes:
        """The module with these constants frozen, by SpecId or by name, and optimized again."""
        with ApiCall():
            optimization = Optimization({**self._options, "spec": spec})
            with optimization.trusting(self._binary):
                module = read_module(self._binary)
                optimization.apply(module)
                return optimization.finish(module, self._binary)
