"""Remove the variables, types, constants and strings that nothing needs.

Outputs always stay, as does whatever else changes a pipeline just by being declared. Debug info keeps no variable
alive; it is told that the variable is gone.
"""

from __future__ import annotations

from spirula._core.errors import UsageError, printable
from spirula._core.grammar import BuiltIn, Decoration, LinkageType, StorageClass, debug, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import debug_kind, is_debug, same_set
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, Location
from spirula._core.optimize.options import INTERFACES, Options
from spirula._core.rewrite.interfaces import matters_unused

_PAYLOAD_CLASSES: Final = (StorageClass.RayPayloadKHR, StorageClass.CallableDataKHR)
# Declaring an input with these makes a fragment shader run for each sample, or a geometry shader pass it through.
_ACTIVE_DECORATIONS: Final = (Decoration.Sample, Decoration.PassthroughNV)
_PER_SAMPLE_BUILT_INS: Final = (BuiltIn.SampleId, BuiltIn.SamplePosition)
_ONLY_IF_USED: Final = (debug.DebugInlinedAt, debug.DebugExpression, debug.DebugOperation, debug.DebugInfoNone)


def keep_entry_point(module: Module, name: str) -> None:
    kept = [entry for entry in module.entry_points if entry.name == name]
    if not kept:
        names = ", ".join(dict.fromkeys([printable(entry.name) for entry in module.entry_points])) or "none"
        raise UsageError(f"the module has no entry point {name!r}; it has {names}")
    module.entry_points = kept
    targets = [entry.target for entry in kept]
    module.execution_modes = [mode for mode in module.execution_modes if mode.args[0] in targets]


def remove_dead_globals(module: Module, options: Options) -> None:
    _Collector(module, options).run()


@final
class _Collector:
    def __init__(self, module: Module, options: Options) -> None:
        self.module = module
        self.options = options
        self.live = module.fresh_mark()
        self.pending: list[Inst] = []
        self.descriptions: list[Inst] = []
        self.last_loc: Location | None = None

    def run(self) -> None:
        module = self.module
        self.mark_roots()
        self.drain()
        for inst in self.descriptions:
            self.forget_dead_operands(inst)
        self.drain()
        live = self.live
        for entry in module.entry_points:
            entry.set_interface([variable for variable in entry.interface if variable.mark == live])
        module.sources = [inst for inst in module.sources if inst.op != op.String or inst.mark == live]
        kept = [
            inst for inst in module.globals if (inst.args[0] if inst.op == op.TypeForwardPointer else inst).mark == live
        ]
        if len(kept) < len(module.globals):
            module.set_globals(kept)

    def mark_roots(self) -> None:
        module = self.module
        for function in module.functions:
            self.need_operands(function.inst)
            for parameter in function.parameters:
                self.need_operands(parameter)
            for block in function.blocks:
                self.need_location(block.label.loc)
                for inst in block.insts:
                    self.need_operands(inst)
        for inst in module.execution_modes + module.sources + module.capabilities + module.extensions:
            if inst.op != op.String:
                self.need_operands(inst)
        keeps_interface = self.options.preserve_interface or INTERFACES not in self.options.sweeps
        for entry in module.entry_points:
            if entry.inst.op != op.EntryPoint:
                self.need(entry.inst.args[0])
            for variable in entry.interface:
                is_input = variable.storage_class == StorageClass.Input
                if _stays_listed(variable) or self.options.preserve_interface or (keeps_interface and is_input):
                    self.need(variable)
        for inst in module.globals:
            if self.is_root(inst):
                self.need(inst)

    def is_root(self, inst: Inst) -> bool:
        if inst.op in VARIABLES:
            is_bound = self.options.preserve_bindings and inst.has_decoration(Decoration.Binding)
            # OpTraceNV and OpExecuteCallableNV name their payload by its location, not by its id.
            is_located = inst.storage_class in _PAYLOAD_CLASSES and inst.has_decoration(Decoration.Location)
            return is_bound or is_located or (inst.linkage >= 0 and inst.linkage != LinkageType.Import)
        if inst.is_constant:
            is_kept = self.options.preserve_spec_constants and inst.has_decoration(Decoration.SpecId)
            return is_kept or inst.has_decoration(Decoration.BuiltIn)
        if inst.is_type or inst.op == op.Undef or inst.op == op.TypeForwardPointer:
            return False
        return debug_kind(inst) not in _ONLY_IF_USED

    def need(self, inst: Inst) -> None:
        if inst.mark != self.live and inst.block is None and not inst.is_literal:
            inst.mark = self.live
            self.pending.append(inst)

    def need_operands(self, inst: Inst) -> None:
        if inst.type.mark != self.live and inst.type is not NOTHING:
            self.need(inst.type)
        if is_debug(inst):
            self.descriptions.append(inst)
            for arg in inst.args:
                if arg.op not in VARIABLES:
                    self.need(arg)
        else:
            for arg in inst.args:
                if arg.block is None and arg.mark != self.live:
                    self.need(arg)
        for annotation in inst.annotations:
            for arg in annotation.args:
                self.need(arg)
        if inst.loc is not self.last_loc:
            self.need_location(inst.loc)

    def need_location(self, loc: Location | None) -> None:
        self.last_loc = loc
        if loc is not None:
            self.need_marker(loc.line)
            self.need_marker(loc.debug_line)
            self.need_marker(loc.scope)

    def need_marker(self, marker: Inst | None) -> None:
        if marker is not None:
            if marker.type is not NOTHING:
                self.need(marker.type)
            for arg in marker.args:
                self.need(arg)

    def drain(self) -> None:
        while self.pending:
            self.need_operands(self.pending.pop())

    def forget_dead_operands(self, inst: Inst) -> None:
        for index, arg in enumerate(inst.args):
            if arg.op not in VARIABLES or arg.block is not None or arg.mark == self.live:
                continue
            if inst.block is not None:
                inst.delete()
                inst.block.sweep()
                return
            inst.args[index] = self.module.constants.get(same_set(inst, debug.DebugInfoNone), inst.type, [])
            self.need(inst.args[index])


def _stays_listed(variable: Inst) -> bool:
    if variable.storage_class != StorageClass.Input:
        return matters_unused(variable)
    if variable.decoration_value(Decoration.BuiltIn) in _PER_SAMPLE_BUILT_INS:
        return True
    return any(
        annotation.kind in _ACTIVE_DECORATIONS for annotation in variable.data_type.annotations + variable.annotations
    )
