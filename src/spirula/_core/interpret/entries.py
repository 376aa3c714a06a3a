"""What can be run in a module: entry points, exports and any other function."""

from __future__ import annotations

from collections.abc import Callable

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.errors import InputError, UsageError, printable
from spirula._core.grammar import Decoration, ExecutionMode, ExecutionModel, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import name_of
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.effects import CONVERGENT, DERIVATIVE, UNKNOWN, effects_of_opcode

# In place of an execution model:
EXPORT: Final = -1
INNER: Final = -2  # any other function

TASK_MODELS: Final = [ExecutionModel.TaskEXT, ExecutionModel.TaskNV]
MESH_MODELS: Final = [ExecutionModel.MeshEXT, ExecutionModel.MeshNV]
COMPUTE_MODELS: Final = [ExecutionModel.GLCompute, ExecutionModel.Kernel]
_QUAD_OPERATIONS: Final = [
    op.GroupNonUniformQuadBroadcast, op.GroupNonUniformQuadSwap, op.GroupNonUniformQuadAllKHR,
    op.GroupNonUniformQuadAnyKHR,
]  # fmt: skip
_MAX_LISTED: Final = 20


@final
class Entry:
    """An entry point or a function."""

    def __init__(self, name: str, model: int, function: Function, listed: list[Inst], use: StaticUse) -> None:
        self.name = name
        self.model = model
        self.function = function
        self.modes: list[Inst] = []
        self._listed = listed
        self._use = use

    @property
    def stage(self) -> str:
        if self.model < 0:
            return "export" if self.model == EXPORT else "function"
        return spell("ExecutionModel", self.model)

    @property
    def has_workgroups(self) -> bool:
        return self.model in COMPUTE_MODELS or self.model in TASK_MODELS or self.model in MESH_MODELS

    @property
    def has_lanes(self) -> bool:
        """Whether it is up to the inputs how many invocations run together."""
        return not self.has_workgroups and self.model != ExecutionModel.TessellationControl

    @property
    def has_pixels(self) -> bool:
        return self.model == ExecutionModel.Fragment or self.model < 0

    @property
    def has_derivative_groups(self) -> bool:
        modes = [ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR]
        return any(self.mode_operands(mode) for mode in modes)

    def functions(self) -> list[Function]:
        return self._use.graph.reachable_from([self.function])

    def variables(self) -> list[Inst]:
        return list(dict.fromkeys(self._listed + self.used_variables()))

    def used_variables(self) -> list[Inst]:
        return list(self._use.variables(self.function))

    def mode_operands(self, mode: int) -> list[list[Inst]]:
        return [inst.args[2:] for inst in self.modes if inst.args[1].value == mode]

    def cooperates(self) -> bool:
        """Whether its invocations wait for one another, so that none can be run alone."""
        return self.has_derivative_groups or self.uses(_is_convergent)

    def needs_quad(self) -> bool:
        return self.has_pixels and self.uses(_looks_at_quad)

    def uses(self, is_wanted: Callable[[Inst], bool]) -> bool:
        for function in self.functions():
            for block in function.blocks:
                for inst in block.insts:
                    if is_wanted(inst):
                        return True
        return False


def _is_convergent(inst: Inst) -> bool:
    effects = effects_of_opcode(inst.op)
    return effects & CONVERGENT != 0 and effects != UNKNOWN and inst.op != op.MemoryBarrier


def _looks_at_quad(inst: Inst) -> bool:
    return effects_of_opcode(inst.op) == DERIVATIVE or inst.op in _QUAD_OPERATIONS


def entries_of(module: Module) -> list[Entry]:
    use = StaticUse(CallGraph(module))
    modes = module.modes_by_function()
    entries: list[Entry] = []
    for point in module.entry_points:
        entries.append(Entry(point.name, point.model, point.function, point.interface, use))
        entries[-1].modes = modes.get(point.target, [])
    for function in module.functions:
        linkage = function.inst.decoration(Decoration.LinkageAttributes)
        if linkage is not None and function.is_exported and function.blocks:
            entries.append(Entry(linkage.args[0].text, EXPORT, function, [], use))
    return entries


def entry_label(entries: list[Entry], entry: Entry) -> str:
    """Its name, or `NAME:STAGE` if several have that name."""
    is_shared = any(other.name == entry.name and other is not entry for other in entries)
    return f"{entry.name}:{entry.stage}" if is_shared else entry.name


def find_entry(entries: list[Entry], wanted: str | None) -> Entry:
    """Without a name: the only entry, the only entry point, or the one called `main`."""
    if wanted is None:
        found = [entry for entry in entries if entry.model != EXPORT] or entries
        found = found if len(found) == 1 else [entry for entry in found if entry.name == "main"]
    else:
        found = [entry for entry in entries if wanted == entry.name or wanted == f"{entry.name}:{entry.stage}"]
    if len(found) == 1:
        return found[0]
    if not entries:
        raise InputError(
            "there is nothing to run: the module has no entry point and exports no function; link it with one that does"
        )
    problem = "choose what to run with --entry" if wanted is None or found else f"the module has no entry {wanted!r}"
    raise UsageError(f"{problem}; it has {_listed([entry_label(entries, entry) for entry in entries])}")


def find_runnable(module: Module, wanted: str | None) -> Entry:
    """An entry, or else any function: by its name, by that without glslang's signature, or by its id, as `%12`."""
    entries = entries_of(module)
    if wanted is None or any(wanted == entry.name or wanted == f"{entry.name}:{entry.stage}" for entry in entries):
        return find_entry(entries, wanted)
    functions = [function for function in module.functions if function.blocks]
    found = [each for each in functions if wanted == each.name or wanted == f"%{each.inst.id}"]
    found = found or [each for each in functions if wanted == each.name.partition("(")[0]]
    if len(found) > 1:
        choices = _listed([f"%{each.inst.id} for {each.name}" for each in found])
        raise UsageError(f"several functions are called {wanted!r}; choose {choices}")
    if not found:
        names = [entry_label(entries, entry) for entry in entries] + [name_of(each.inst) for each in functions]
        raise UsageError(f"the module has no entry {wanted!r}; it has {_listed(list(dict.fromkeys(names)))}")
    inner = Entry(wanted, INNER, found[0], [], StaticUse(CallGraph(module)))
    for entry in entries:
        if found[0] in entry.functions():
            inner.modes = entry.modes  # for its float controls
            break
    return inner


def _listed(names: list[str]) -> str:
    return printable(", ".join(names[:_MAX_LISTED] + ["..."] * (len(names) > _MAX_LISTED))) or "none"
