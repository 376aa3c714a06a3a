"""Optimizing one module: read and validate it, run the passes, write it, and check what was written."""

from __future__ import annotations

from spirula._core.errors import InternalError
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar.opset import SPEC_CONSTANTS
from spirula._core.hints import TYPE_CHECKING
from spirula._core.ir.describe import input_error
from spirula._core.ir.module import Module
from spirula._core.ir.problem import Problem
from spirula._core.ir.target import Target
from spirula._core.optimize.driver import AfterPass, optimize_module
from spirula._core.optimize.options import SPLIT_ARRAYS, SPLIT_STRUCTS, SWITCH_ON_INDICES, Options
from spirula._core.pipeline.assurance import UNCHECKED, Assurance
from spirula._core.pipeline.keywords import BuildOptions, OptimizeOptions, SharedOptions, Switches, names_in, target_in
from spirula._core.pipeline.rewriting import REWRITE_KEYWORDS, without_rewrites
from spirula._core.pipeline.steps import Unvalidated, read_unvalidated
from spirula._core.validate.driver import find_problems
from spirula._core.validate.gate import errors_in, read_back, require_valid

if TYPE_CHECKING:
    from spirula._core.pipeline.legalization import Legalized

_ASKING_FOR_PASSES = OptimizeOptions.__optional_keys__ - SharedOptions.__optional_keys__ - {"level"}
_NEEDING_LEGALIZER = (SPLIT_STRUCTS, SPLIT_ARRAYS, SWITCH_ON_INDICES)
# Rules that a validator can apply only where it sees what an operand is, or which variable a pointer leads into.
_OF_OPERAND_VALUES = (
    "scope-operand", "execution-scope", "memory-scope", "semantics-operand", "memory-order", "unequal-semantics",
    "split-barrier", "mesh-count", "processing-texture-use", "untyped-block-array", "read-only-memory",
    "descriptor-load", "tile-attachment-query",
)  # fmt: skip


class Neighbours:
    """What a stage is told of the others in its pipeline. `Options` describes the fields."""

    def __init__(self) -> None:
        self.read_components: list[int] | None = None
        self.pipeline_slots: list[tuple[int, int, bool]] = []


class Optimization:
    """The work that these keywords ask for, which can be done on any number of modules."""

    def __init__(self, keywords: BuildOptions, target: Target | None = None) -> None:
        self._keywords = keywords
        self.target = target or target_in(keywords)
        self.skip_validation = bool(keywords.get("skip_validation"))
        self.verifies = bool(keywords.get("verify"))
        self.spec = keywords.get("spec")
        self.spec_defaults = keywords.get("spec_defaults")
        self.keeps_names = False
        self.neighbours = Neighbours()
        self.doubts: list[str] = []  # about the one module that this was made for
        # A wrong value is an error before any module is read. The first module takes these.
        self._unused_options = {"first": self._requested_options()}

    def options(self) -> Options:
        """New ones for each module, since they come to hold its constants."""
        options = self._unused_options.pop("first", None) or self._requested_options()
        options.keeps_names = self.keeps_names
        options.read_components = self.neighbours.read_components
        options.pipeline_slots = self.neighbours.pipeline_slots
        return options

    def _requested_options(self) -> Options:
        keywords = self._keywords
        entry = keywords.get("entry")
        options = Options(
            str(keywords.get("level", "O")),
            names_in(keywords.get("passes", ())),
            inline=str(keywords.get("inline", "auto")),
            entry=None if entry is None else str(entry),
            opaque=names_in(keywords.get("opaque", ())),
            disable=names_in(keywords.get("disable", ())),
        )
        if not REWRITE_KEYWORDS.isdisjoint(keywords):
            from spirula._core.optimize.rewrites import requests

            options.rebind = requests.moves(keywords.get("rebind", {}))
            options.switch_descriptorset = requests.set_switches(keywords.get("switch_descriptorset", {}))
            combined = names_in(keywords.get("convert_to_sampled_image", ()))
            options.convert_to_sampled_image = [requests.binding(text) for text in combined]
            if "keep_outputs" in keywords:
                options.keep_outputs = requests.locations(names_in(keywords["keep_outputs"]))
        if not options.sweeps.isdisjoint(_NEEDING_LEGALIZER):
            from spirula._core.legalize.lending import lent_passes

            options.lent = lent_passes(self.target, options.opaque)
        for name, value in keywords.items():
            if name in Switches.__optional_keys__:
                setattr(options, name, bool(value))
        options.illegal_pointers = self.target.relax_logical_pointer or self.target.relax_struct_store
        options.may_store_handles = self.target.before_hlsl_legalization
        return options

    def for_legalized(self, legal: Legalized) -> Optimization:
        """With the work that DXC left undone in this module, which is added to its changes."""
        own = self._moving_members(legal) if legal.changes and self._keywords.get("rebind") else self
        if not legal.may_be_from_dxc:
            return own
        from spirula._core.pipeline.dxc_requests import DxcRequests

        requests = DxcRequests(legal, own._keywords, own.options())
        own = Optimization(requests.keywords, self.target)
        own.doubts = requests.doubts if legal.changes else []  # Otherwise DXC's optimizer has run.
        legal.changes += requests.changes
        return own

    def _moving_members(self, legal: Legalized) -> Optimization:
        """Legalizing has split any struct of resources that `rebind` names, so its members move in its place."""
        moves = self.options().rebind
        for names, member, distance in [change.split_member for change in legal.changes if change.split_member]:
            for group, first in [moves[name] for name in names if name in moves]:
                moves.setdefault(member, (group, first + distance))
        written = {old: f"{group}.{number}" for old, (group, number) in moves.items()}
        return Optimization(self._keywords | {"rebind": written}, self.target)

    @property
    def is_idle(self) -> bool:
        """Whether nothing is asked for."""
        asked = [name for name, value in self._keywords.items() if value or value == "" or name == "keep_outputs"]
        return self._keywords.get("level") == "O0" and _ASKING_FOR_PASSES.isdisjoint(asked)

    def read(self, binary: bytes) -> Module:
        module = read_unvalidated(binary, self.target) if self.skip_validation else read_module(binary)
        if not self.skip_validation and errors_in(module, self.target):
            from spirula._core.pipeline.faulty_debug import without_faulty_debug

            module = read_module(without_faulty_debug(binary, self.target, self._keywords) or binary)
            require_valid(module, self.target)
        return module

    def apply(self, module: Module, after_pass: AfterPass | None = None) -> tuple[str, ...]:
        """Optimize a valid module in place. Returns the warnings."""
        options = self.options()
        if self.target.relax_struct_store:
            from spirula._core.legalize.types.relaxed_stores import convert_relaxed_stores

            convert_relaxed_stores(module)
        if self.spec or self.spec_defaults:
            from spirula._core.semantics.specialization import resolve_spec

            options.frozen = resolve_spec(module, self.spec)
            options.defaults = resolve_spec(module, self.spec_defaults)
        return optimize_module(module, options, after_pass)

    def write(self, module: Module, original: bytes) -> tuple[bytes, Module | None]:
        """The binary of what `apply` made of `original`, and that binary read back, unless validation is skipped."""
        binary = write_module(module)
        module.release()
        if self.skip_validation:
            return binary, None
        return binary, self.read_back(binary, original)

    def read_back(self, binary: bytes, original: bytes) -> Module:
        try:
            return read_back(binary, self.target)
        except InternalError as failure:
            self.blame_input(original, failure, errors_in(read_module(binary), self.target))
            raise

    def blame_input(self, original: bytes, failure: InternalError, errors: list[Problem]) -> None:
        """Raise an InputError if the input explains a result that has these errors."""
        self._blame_specialization(original)
        self._blame_constant_expressions(original, failure)
        if all(problem.rule in _OF_OPERAND_VALUES for problem in errors):
            raise input_error("the module is invalid once its operands are worked out", errors) from None
        # A corner of a rule, such as `mesh-interface-shared`, is named after that rule.
        warned = [problem.rule for problem in find_problems(read_module(original), self.target)]
        if all(any(rule.startswith(problem.rule + "-") for rule in warned) for problem in errors):
            raise input_error("what `spirula val` warns of in the input is an error in the output", errors) from None

    def _blame_specialization(self, original: bytes) -> None:
        """The user's values may be what makes the module invalid, such as an array length of zero."""
        freezes_all = self._keywords.get("freeze_spec_constants", False)
        if self.spec or self.spec_defaults or freezes_all:
            module = read_module(original)
            only: BuildOptions = {"spec": self.spec, "spec_defaults": self.spec_defaults}
            Optimization({**only, "level": "O0", "freeze_spec_constants": freezes_all}).apply(module)
            self.blame_values(write_module(module))

    def blame_values(self, frozen: bytes) -> None:
        """Raise an InputError if this module is invalid, which it wasn't before its constants were frozen."""
        if errors := errors_in(read_module(frozen), self.target):
            message = "these values of the specialization constants make the module invalid; choose others"
            raise input_error(message, errors)

    def _blame_constant_expressions(self, original: bytes, failure: InternalError) -> None:
        """A validator doesn't work out an expression, so a wrong value may only show once it is folded."""
        module = read_module(original)
        if not any(inst.op in SPEC_CONSTANTS for inst in module.globals):
            return
        Optimization({"level": "O0", "freeze_spec_constants": True}).apply(module)
        errors = errors_in(read_module(write_module(module)), self.target)
        if errors := [problem for problem in errors if f"[{problem.rule}]" in str(failure)]:
            raise input_error("the module is invalid once its constant expressions are worked out", errors)

    def verify(self, original: bytes, result: bytes) -> Assurance:
        """If `verify` was asked for, check that `result` behaves as `original`, which it was made from."""
        if not self.verifies:
            return UNCHECKED
        if self._keywords != (unchanging := without_rewrites(self._keywords)):
            # A rewrite is meant to change the interface or the precision, so everything else is judged without it.
            plain = Optimization(unchanging, self.target)
            plain.keeps_names = self.keeps_names
            module = read_module(original)
            plain.apply(module)
            judged = write_module(module)
            assurance = plain.verify(original, judged)
            return Assurance(assurance.verdict, assurance.warnings, is_before_rewrites=judged != result)
        from spirula._core.pipeline.checking import require_same_behaviour
        from spirula._core.semantics.specialization import resolve_spec
        from spirula._core.verify.settings import Settings

        options, module = self.options(), read_module(original)
        pinned = resolve_spec(module, self.spec_defaults) | resolve_spec(module, self.spec)
        settings = Settings(pinned, exact=not options.fast_math)
        settings.varies_spec = not options.freeze_spec_constants
        settings.allows_unknown = bool(self._keywords.get("allow_unverified"))
        return require_same_behaviour(
            original, result, self.target, lambda hook: self.apply(read_module(original), hook), settings, options.entry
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
