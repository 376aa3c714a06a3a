"""Remove the variables, types, constants and strings that nothing needs.

Outputs always stay, as does whatever else changes a pipeline just by being declared. Debug info keeps no variable
alive; it is told that the variable is gone. Nor does a buffer keep its unused counter, which would need a descriptor.
"""

from __future__ import annotations

from spirula._core.errors import UsageError, printable
from spirula._core.grammar import Capability, Decoration, ExecutionModel, LinkageType, StorageClass, debug, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final, final
from spirula._core.ir.debuginfo import debug_kind, is_debug, same_set
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, STRING, Inst, Location
from spirula._core.optimize.options import DEAD_CONSTANTS, DEAD_VARIABLES, INTERFACES, Options
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.interfaces import matters_unused, update_interfaces
from spirula._core.semantics.unknown import has_unknown_decoration

_PAYLOAD_CLASSES: Final = (StorageClass.RayPayloadKHR, StorageClass.CallableDataKHR)
# OpenCL drivers answer clGetKernelArgInfo from strings that start like this, which no instruction names.
_ARGUMENT_TYPES: Final = "kernel_arg_type"
_ONLY_IF_USED: Final = (debug.DebugInlinedAt, debug.DebugExpression, debug.DebugOperation, debug.DebugInfoNone)


def keep_entry_point(work: ModuleWork) -> None:
    module, name = work.module, work.options.entry
    kept = [entry for entry in module.entry_points if entry.name == name]
    if not kept:
        names = ", ".join(dict.fromkeys([printable(entry.name) for entry in module.entry_points])) or "none"
        raise UsageError(f"the module has no entry point {name!r}; it has {names}")
    module.entry_points = kept
    targets = [entry.target for entry in kept]
    module.execution_modes = [mode for mode in module.execution_modes if mode.mode_target in targets]


def remove_dead_globals(work: ModuleWork) -> None:
    _Collector(work.module, work.options).run()


def needed_without_code(module: Module, options: Options) -> list[Inst]:
    """The declarations that stay whatever the functions use, but not what those need in turn."""
    collector = _Collector(module, options)
    collector.mark_declared_roots()
    return collector.pending


def unlist_unused_variables(work: ModuleWork) -> None:
    module, options = work.module, work.options
    # With one entry point, collecting the globals has already unlisted all that it doesn't use.
    if not options.preserve_interface and (len(module.entry_points) > 1 or not options.collects_everything):
        update_interfaces(module, drop_unused=True, keep_bindings=options.preserve_bindings)


@final
class _Collector:
    def __init__(self, module: Module, options: Options) -> None:
        self.module = module
        self.options = options
        self.live = module.fresh_mark()
        self.pending: list[Inst] = []
        self.descriptions: list[Inst] = []
        self.counted: list[Inst] = []
        self.last_loc: Location | None = None

    def run(self) -> None:
        module = self.module
        self.mark_code()
        self.mark_declared_roots()
        self.drain()
        for inst in self.descriptions:
            self.forget_dead_operands(inst)
        self.drain()
        live = self.live
        for buffer in self.counted:
            counter = buffer.decoration(Decoration.CounterBuffer)
            if counter is not None and counter.args[0].mark != live:
                buffer.undecorate(Decoration.CounterBuffer)
        for entry in module.entry_points:
            entry.set_interface([variable for variable in entry.interface if variable.mark == live])
        module.sources = [inst for inst in module.sources if inst.op != op.String or inst.mark == live]
        kept = [
            inst for inst in module.globals if (inst.args[0] if inst.op == op.TypeForwardPointer else inst).mark == live
        ]
        if len(kept) < len(module.globals):
            module.set_globals(kept)

    def mark_code(self) -> None:
        for function in self.module.functions:
            self.need_operands(function.inst)
            for parameter in function.parameters:
                self.need_operands(parameter)
            for block in function.blocks:
                self.need_operands(block.label)
                for inst in block.insts:
                    self.need_operands(inst)

    def mark_declared_roots(self) -> None:
        module, options = self.module, self.options
        for inst in module.execution_modes + module.sources + module.capabilities + module.extensions:
            if inst.op != op.String:
                self.need_operands(inst)
        has_kernels = Capability.Kernel in module.declared_capabilities()
        for inst in module.sources if has_kernels or not options.collects_everything else []:
            if inst.op == op.String and (not options.collects_everything or inst.text.startswith(_ARGUMENT_TYPES)):
                self.need(inst)
        keeps_lists = options.preserve_interface or not options.collects_everything
        keeps_inputs = INTERFACES not in options.sweeps
        for entry in module.entry_points:
            if entry.inst.op != op.EntryPoint:
                self.need(entry.inst.args[0])
            for variable in entry.interface:
                is_input = variable.storage_class == StorageClass.Input
                if keeps_lists or (keeps_inputs and is_input) or matters_unused(variable):
                    self.need(variable)
        for inst in module.globals:
            if inst.mark != self.live and self.is_root(inst):
                self.need(inst)

    def is_root(self, inst: Inst) -> bool:
        options = self.options
        if not options.collects_everything and not _is_asked_for(inst, options):
            return inst.op != op.TypeForwardPointer
        if inst.op in VARIABLES:
            is_bound = options.preserve_bindings and inst.has_decoration(Decoration.Binding)
            return is_bound or _is_reached_from_outside(self.module, inst) or has_unknown_decoration(inst)
        if inst.is_constant:
            is_kept = options.preserve_spec_constants and inst.has_decoration(Decoration.SpecId)
            return is_kept or inst.has_decoration(Decoration.BuiltIn) or has_unknown_decoration(inst)
        if inst.is_type or inst.op == op.Undef or inst.op == op.TypeForwardPointer:
            return False
        return debug_kind(inst) not in _ONLY_IF_USED

    def need(self, inst: Inst) -> None:
        if inst.mark != self.live and inst.block is None and inst.op < STRING:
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
                if arg.block is None and arg.mark != self.live and arg.op < STRING:
                    self.need(arg)
        for annotation in inst.annotations:
            if annotation.kind == Decoration.CounterBuffer:
                self.counted.append(inst)
                continue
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


def _is_asked_for(inst: Inst, options: Options) -> bool:
    if inst.op in VARIABLES:
        return DEAD_VARIABLES in options.sweeps
    return inst.is_constant and DEAD_CONSTANTS in options.sweeps


def _may_trace(module: Module) -> bool:
    first, last = ExecutionModel.RayGenerationKHR, ExecutionModel.CallableKHR
    is_library = Capability.Linkage in module.declared_capabilities()
    return is_library or any(first <= entry.model <= last for entry in module.entry_points)


def _is_reached_from_outside(module: Module, variable: Inst) -> bool:
    if variable.storage_class in _PAYLOAD_CLASSES:
        # OpTraceNV and OpExecuteCallableNV name it by its location.
        return variable.has_decoration(Decoration.Location) and _may_trace(module)
    if variable.storage_class == StorageClass.TileImageEXT or variable.has_decoration(Decoration.HostAccessINTEL):
        return True
    return variable.linkage >= 0 and variable.linkage != LinkageType.Import
