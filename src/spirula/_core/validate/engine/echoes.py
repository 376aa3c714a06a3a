"""Finds the errors that only echo another, and folds each into a note of the one that it echoes.

    error[entry-function]: `int` is a type, not a function      error[entry-function]: `int` is a type, not a function
    error[mode-target]: `main` is no entry point           ->      = note: related: `main` is no entry point

Spoiling keeps the users of a faulty instruction from being checked. This covers the faults that show only at their
uses, or that several rules see. A definition is blamed for its uses only if none of them goes well, since otherwise the
same mistake was made several times. An echo stays in the list, so what a command decides doesn't depend on the folding.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import VARIABLES, OpSet
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug, source_position
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import NO_OPERAND, RESULT_TYPE, Problem
from spirula._core.validate.engine.salvage import Damage
from spirula._core.validate.module.reading import breaks_function, comes_late

_MAX_NOTES: Final = 3
_MAX_PLACES: Final = 8
_MANY: Final = 3  # errors, for what they share to be blamed although it has none of its own

_UNAVAILABLE: Final = ["missing-capability", "missing-extension", "spirv-version"]
_NEEDS_CAPABILITY: Final = ["missing-capability", "scalar-capability", "atomic-capability", "no-entry-point"]
_OF_EDGES: Final = [
    "branch-to-entry", "back-edge", "header-dominance", "unstructured-branch", "unstructured-selection",
    "continue-construct", "block-order", "dominance", "phi-dominance",
]  # fmt: skip
_OF_SURROUNDINGS: Final = ["interface-missing", "block-terminator"]  # and not of the instruction that they show
_OF_ONE_BUFFER: Final = ["layout-alignment", "layout-overlap"]  # and not of the type wherever it is
_BADLY_PLACED: Final = ["placement", "module-layout"]
_PASS_ON: Final = VARIABLES.plus(op.Load, op.Phi, op.CopyObject, op.Undef)  # they give a type without looking into it
_AFTER_FUNCTION: Final = OpSet(op.Label, op.FunctionParameter)
_NAME_FUNCTION: Final = OpSet(op.EntryPoint, op.FunctionCall)
_OF_DEFINITION: Final = [
    "forward-reference", "dominance", "foreign-id", "not-a-type", "not-a-value", "not-a-label", "phi-dominance",
]  # fmt: skip
_OF_VARIABLE: Final = ["variable-type", "variable-storage-class", "variable-contents", "placement"]
_NEEDS_MODE: Final = ["mode-choice", "workgroup-size-missing", "built-in-companion", "derivative-stage", "mesh-count"]
_OF_STAGE: Final = [
    "mode-model", "mode-choice", "workgroup-size-missing", "built-in-stage", "storage-class-stage", "derivative-stage",
    "instruction-stage", "scope-stage", "attachment-stage", "discard-model",
]  # fmt: skip
_MAY_BE_OF_STAGE: Final = [
    "built-in-storage-class", "built-in-companion", "built-in-type", "interpolation", "missing-flat", "mesh-interface",
    "location-overlap", "mesh-output-read", "blend-index", "barrier", "tile-shading",
]  # fmt: skip
_OF_STORAGE_CLASS: Final = [
    "storage-class-environment", "storage-class-stage", "variable-storage-class", "decoration-storage-class",
    "built-in-storage-class", "interface-excess", "one-per-entry-point", "variable-contents", "read-only-memory",
]  # fmt: skip
# The errors that a decoration leaves behind when it is put in the wrong place.
_WHEN_ABSENT: Final = {
    Decoration.Location: "location-missing tile-image",
    Decoration.BuiltIn: "location-missing built-in-struct",
    **dict.fromkeys([Decoration.DescriptorSet, Decoration.Binding], "missing-binding tile-attachment"),
    **dict.fromkeys([Decoration.Offset, Decoration.ArrayStride, Decoration.MatrixStride], "layout-missing"),
    **dict.fromkeys([Decoration.RowMajor, Decoration.ColMajor], "layout-missing"),
    **dict.fromkeys([Decoration.Block, Decoration.BufferBlock], "missing-block runtime-array-place"),
    Decoration.Flat: "missing-flat",
    Decoration.PerPrimitiveEXT: "built-in-companion",
}
_ABSENCES: Final = [*[rule for rules in _WHEN_ABSENT.values() for rule in rules.split()], "runtime-array-variable"]
# Each rule, and the rule whose errors it leaves in its wake.
_WAKES: Final = [
    ("id-bound", "id-undefined"),
    ("runtime-array-place", "runtime-array-variable"),
    ("scalar-capability", "narrow-storage"),
    ("scalar-capability", "narrow-use"),
    ("narrow-storage", "narrow-use"),
    ("entry-function", "mode-target"),
    ("no-entry-point", "mode-target"),
    ("decoration-repeated", "built-in-repeated"),
    ("module-layout", "source-continued"),
]


def fold_echoes(module: Module, problems: list[Problem]) -> None:
    errors = [problem for problem in problems if not problem.is_warning and not problem.is_tolerated]
    if len(errors) > 1:
        folding = _Folding(errors)
        folding.fold_neighbours()
        folding.fold_wakes()
        folding.fold_capabilities()
        folding.fold_edges()
        folding.fold_misplaced(module)
        folding.fold_users()
        folding.fold_stages(module)
        folding.fold_storage_classes()
        folding.fold_absences()
        folding.fold_repeats(module)
        folding.write_notes()


@final
class _Folding:
    def __init__(self, errors: list[Problem]) -> None:
        self.errors = errors
        self.causes: dict[Problem, Problem] = {}
        self.by_rule: dict[str, list[Problem]] = {}
        self.faulty: dict[Inst, Problem] = {}  # the first error in each instruction itself
        for error in errors:
            self.by_rule.setdefault(error.rule, []).append(error)
            if error.inst is not None and error.annotation is None and error.rule != "block-terminator":
                self.faulty.setdefault(error.inst, error)

    def of(self, rules: list[str]) -> list[Problem]:
        return [error for error in self.errors if error.rule in rules]

    def root(self, error: Problem) -> Problem:
        root = error
        while root.is_echo:
            root = self.causes[root]
        while error.is_echo:
            self.causes[error], error = root, self.causes[error]
        return root

    def fold(self, echo: Problem, cause: Problem | None) -> None:
        """An error that legalization mends hides none that it doesn't."""
        if cause is not None and not echo.is_echo:
            cause = self.root(cause)
            if cause is not echo and (echo.is_fixable or not cause.is_fixable):
                echo.is_echo = True
                self.causes[echo] = cause

    def fold_all(self, echoes: list[Problem], causes: list[Problem]) -> None:
        for echo in echoes if causes else []:
            self.fold(echo, causes[0])

    def fold_neighbours(self) -> None:
        """The errors in one instruction or decoration."""
        first: dict[object, Problem] = {}
        for error in self.errors:
            if error.inst is not None and error.rule not in _OF_SURROUNDINGS:
                operand = error.operand if error.inst.op == op.EntryPoint else NO_OPERAND
                cause = first.setdefault((error.inst, error.annotation, operand), error)
                if error.annotation is not None or cause.rule == error.rule or _taints(cause, error.inst):
                    self.fold(error, cause)

    def fold_wakes(self) -> None:
        """The errors that another always brings with it."""
        for rule, wake in _WAKES:
            self.fold_all(self.by_rule.get(wake, []), self.by_rule.get(rule, []))
        for missing, excess in zip(self.of(["interface-missing"]), self.of(["interface-excess"]), strict=False):
            self.fold(missing, excess)
        gaps = {error.inst: error for error in self.of(["layout-missing"])}
        for error in self.of(["layout-overlap"]):
            self.fold(error, gaps.get(error.inst))

    def fold_capabilities(self) -> None:
        """A capability that can't be had, beside one that is missed, was most likely meant to be that one."""
        wrong = [error for error in self.errors if error.inst is not None and error.inst.op == op.Capability]
        for declaration, lack in zip(wrong, self.of(_NEEDS_CAPABILITY), strict=False):
            self.fold(declaration, lack)

    def fold_edges(self) -> None:
        """A wrong branch upsets the phis at both its targets, and the structure of its function."""
        firsts: dict[Function, Problem] = {}
        for error in self.of(["phi-predecessors"]) + self.of(_OF_EDGES):
            if error.inst is not None and error.inst.block is not None:
                function = error.inst.parent.function
                if error.rule == "phi-predecessors" or function in firsts:
                    self.fold(error, firsts.setdefault(function, error))

    def fold_misplaced(self, module: Module) -> None:
        """One fault can break up a whole function, and a declaration that comes early makes the preamble late."""
        damage = Damage(module)
        firsts: dict[int, Problem] = {}
        for error in self.errors:
            if error.inst is not None and breaks_function(error):
                self.fold(error, firsts.setdefault(damage.stretch_of(error.inst.position), error))
        # A label or terminator that has strayed into another function is missed in its own.
        unpaired: Problem | None = None
        for error in firsts.values():
            if unpaired is not None and _kind_of_break(unpaired) != _kind_of_break(error):
                self.fold(error, unpaired)
                unpaired = None
            else:
                unpaired = error
        headless = [error for error in firsts.values() if error.inst is not None and error.inst.op in _AFTER_FUNCTION]
        unknown = [error for error in self.of(["id-undefined"]) if error.inst and error.inst.op in _NAME_FUNCTION]
        for echo, cause in zip(unknown, headless, strict=False):
            self.fold(echo, cause)
        late = [error for error in self.errors if comes_late(error)]
        early = self.faulty.get(module.globals[0]) if module.globals else None
        if late and early is not None and early.rule in ("forward-reference", "placement"):
            self.fold(late[0], early)

    def fold_users(self) -> None:
        """The errors about a declaration that has an error of its own."""
        for error in self.errors:
            inst = error.inst
            if inst is not None:
                for used in _suspects(error, inst):
                    cause = self.faulty.get(used)
                    if cause is None or (error.rule in _OF_DEFINITION and cause.rule not in _BADLY_PLACED):
                        continue
                    if error.rule in _UNAVAILABLE and cause.rule not in _UNAVAILABLE:
                        continue
                    if _taints(cause, used) and not cause.is_fixable and cause.rule not in _OF_STAGE:
                        self.fold(error, cause)

    def fold_stages(self, module: Module) -> None:
        """A wrong execution model upsets every rule about stages, and a wrong mode those that need the right one."""
        faulty_modes = [self.faulty[mode] for mode in module.execution_modes if mode in self.faulty]
        if len(module.entry_points) != 1:
            for lack, faulty_mode in zip(self.of(_NEEDS_MODE), faulty_modes, strict=False):
                self.fold(lack, faulty_mode)
            return
        cause = self.faulty.get(module.entry_points[0].inst)
        signs = self.of(_OF_STAGE)
        if cause is not None and cause.rule in _UNAVAILABLE:
            self.fold_all(signs + self.of(_MAY_BE_OF_STAGE), [cause])
        elif _are_varied(signs) or (len(signs) > 1 and "mode-model" in self.by_rule):
            self.fold_all(signs + self.of(_MAY_BE_OF_STAGE), signs)
        self.fold_all(self.of(_NEEDS_MODE), faulty_modes)

    def fold_storage_classes(self) -> None:
        """A storage class that isn't available, or that suits nothing that is in it."""
        groups: dict[int, list[Problem]] = {}
        for error in self.errors:
            is_unavailable = error.rule in _UNAVAILABLE and error.message.startswith("StorageClass ")
            if error.inst is not None and (is_unavailable or error.rule in _OF_STORAGE_CLASS):
                for each in [error.inst, *error.context, *error.inst.args]:
                    if each.is_pointer or each.op in VARIABLES:
                        groups.setdefault(each.storage_class, []).append(error)
                        break
        for group in groups.values():
            if _are_varied(group) or group[0].rule in _UNAVAILABLE or group[0].rule == "storage-class-environment":
                self.fold_all(group, group)

    def fold_absences(self) -> None:
        """A faulty decoration is missed where it was meant to be, or where another was meant."""
        strays: dict[str, list[Problem]] = {}
        decorated: dict[Inst, Problem] = {}
        for error in self.errors:
            annotation = error.annotation
            if annotation is not None and error.inst is not None and not error.is_fixable:
                # Several that don't suit a variable show that its storage class is the fault.
                first = decorated.setdefault(error.inst, error)
                if first.rule == error.rule and error.inst.op in VARIABLES:
                    self.fold(error, first)
                for rule in _WHEN_ABSENT.get(annotation.kind, "").split():
                    strays.setdefault(rule, []).append(error)
        for error in self.of(_ABSENCES):
            inst = error.inst
            if inst is not None:
                self.fold(error, decorated.get(inst))
                if inst.op in VARIABLES:
                    self.fold(error, decorated.get(inst.data_type))
            if not error.is_echo and strays.get(error.rule):
                self.fold(error, strays[error.rule].pop())

    def fold_repeats(self, module: Module) -> None:
        """The uses of a definition that suits none of them, and the errors that one capability would mend."""
        groups: dict[object, list[Problem]] = {}
        for error in self.errors:
            if error.is_echo:
                continue
            _, phrase, capability = error.message.partition("needs the capability ")
            if phrase:
                groups.setdefault(capability, []).append(error)
            elif error.inst is not None and (error.inst.op not in VARIABLES or _taints(error, error.inst)):
                for used in dict.fromkeys(_suspects(error, error.inst)):
                    groups.setdefault(used, []).append(error)
        proven = self.well_used(module) if any(len(group) > 1 for group in groups.values()) else set()
        for shared, group in groups.items():
            is_blamed = not isinstance(shared, Inst) or (shared not in proven and _explains(shared, group))
            echoes = group if is_blamed else [error for error in group if error.rule in _OF_DEFINITION]
            self.fold_all(echoes, echoes)

    def well_used(self, module: Module) -> set[Inst]:
        """The definitions that some instruction in a function uses without an error."""
        found: set[Inst] = set()
        unchecked = set(self.faulty)
        for inst in module.instructions():
            if inst.type in unchecked or any(arg in unchecked for arg in inst.args):
                unchecked.add(inst)
            if inst.block is None or inst in unchecked or inst.op == op.Function or is_debug(inst):
                continue
            if inst.op not in _PASS_ON:
                found.add(inst.type)
            for arg in inst.args:
                found.add(arg)
                if arg.type.is_pointer:
                    found.add(arg.type)
                elif arg.op == op.Function:
                    found.add(arg.args[1])
        return found

    def write_notes(self) -> None:
        echoes: dict[Problem, list[Problem]] = {}
        for error in self.errors:
            if error.is_echo:
                echoes.setdefault(self.root(error), []).append(error)
        for cause, folded in echoes.items():
            told = list(dict.fromkeys([echo.message for echo in folded if echo.message != cause.message]))[:_MAX_NOTES]
            cause.notes += [f"related: {message}" for message in told]
            rest = len(folded) - len(told)
            if rest:
                cause.notes.append(f"{rest} more {'error has' if rest == 1 else 'errors have'} the same likely cause")
            places = [place for place in dict.fromkeys(map(_place, folded)) if place and place != _place(cause)]
            if places:
                more = f" and {len(places) - _MAX_PLACES} more" if len(places) > _MAX_PLACES else ""
                cause.notes.append(f"it also shows at {', '.join(places[:_MAX_PLACES])}{more}")


def _place(error: Problem) -> str:
    inst = error.place or error.inst
    file, line, _ = source_position(None if inst is None else inst.loc)
    return f"{file}:{line}" if file else ""


def _kind_of_break(error: Problem) -> tuple[str, bool]:
    return error.rule, error.message.endswith("inside a function")


def _taints(error: Problem, inst: Inst) -> bool:
    """Variables, structs and entry points have many aspects, each of which can be wrong by itself."""
    if error.rule in _OF_ONE_BUFFER:
        return False
    if inst.op in VARIABLES or inst.op == op.TypeStruct or inst.op == op.EntryPoint:
        return error.rule in _UNAVAILABLE or error.rule in _OF_DEFINITION or error.rule in _OF_VARIABLE
    return True


def _suspects(error: Problem, inst: Inst) -> list[Inst]:
    """The definitions that an error in this instruction may come from."""
    if error.annotation is not None:
        return [inst] if inst.type is NOTHING else [inst, inst.type]
    if error.operand == RESULT_TYPE or inst.op in VARIABLES or error.rule == "literal-high-bits":
        return [inst.type]
    if inst.block is not None and (inst.op == op.Return or inst.op == op.ReturnValue):
        return [inst.parent.function.inst, inst.parent.function.return_type]
    if not 0 <= error.operand < len(inst.args) or inst.args[error.operand].is_literal:
        return []
    used = inst.args[error.operand]
    if error.rule in _OF_DEFINITION:
        return [used]
    if used.op == op.Function:
        return [used, used.type, used.args[1]]
    if error.rule == "access-chain-index":
        return [used, inst.args[0]]
    return [used, used.type] if used.type.is_pointer else [used]


def _are_varied(errors: list[Problem]) -> bool:
    """Whether they are many, and not one mistake made many times."""
    return len(errors) >= _MANY and any(error.rule != errors[0].rule for error in errors)


def _explains(definition: Inst, errors: list[Problem]) -> bool:
    """Whether a change to the definition could well mend all these errors in its uses."""
    if definition.op == op.Function or definition.op == op.TypeFunction:
        return all(error.message == errors[0].message for error in errors)
    # A number or its type is more easily chosen wrongly than declared wrongly.
    if definition.is_constant and definition.type.is_scalar:
        return len(errors) >= _MANY
    return not definition.is_scalar and definition.op != op.TypeVoid
