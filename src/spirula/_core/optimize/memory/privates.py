"""Simplify the Private and Workgroup variables, which only this module can see.

- One that is never read loses its stores.
- A Private one that is never written, or only once and with a constant, is that constant.
- A Private one that only entry points name becomes a local variable of each. Any other function may run many
  times and expect the value to last.
"""

from __future__ import annotations

from spirula._core.analysis.alias import has_constant_path, root_of
from spirula._core.analysis.contents import LOGICAL
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst, literal
from spirula._core.optimize.context import Context
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.values.algebra import KNOWN_CONSTANTS
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.values import constant_part


@final
class _Uses:
    def __init__(self) -> None:
        self.loads: list[Inst] = []
        self.stores: list[Inst] = []
        self.chains: list[Inst] = []
        self.copies: list[Inst] = []
        self.descriptions: list[Inst] = []
        self.escapes = False

    def all(self) -> list[Inst]:
        return self.loads + self.stores + self.chains + self.copies + self.descriptions


def simplify_privates(work: ModuleWork) -> None:
    context, program, module = work.context, work.program, work.module
    uses = {variable: _Uses() for variable in internal_variables(context)}
    if not uses:
        return
    _find_uses(context, uses)
    entries = {entry.function for entry in module.entry_points if not program.graph.call_sites[entry.function]}
    changed: dict[Function, None] = {}
    new_locals: dict[Function, list[Inst]] = {}
    for variable, use in uses.items():
        users = list(dict.fromkeys([inst.parent.function for inst in use.all() if not is_debug(inst)]))
        if use.escapes or not users or any(user in program.opaque for user in users):
            continue
        if not use.loads and not use.copies:
            for inst in use.all():
                inst.delete()
        elif variable.storage_class != StorageClass.Private:
            continue
        elif (use.stores or use.copies) and not _is_static(variable, use) and entries.issuperset(users):
            _make_local(context, variable, use, users, new_locals)
        elif not _fold_loads(context, variable, use):
            continue
        changed.update(dict.fromkeys([inst.parent.function for inst in use.all()]))
    for function in changed:
        function.entry.insert(0, new_locals.get(function, []))
        function.sweep()
    work.revisit(list(changed))


def internal_variables(context: Context) -> list[Inst]:
    """Those that only the instructions in this module's functions can reach."""
    found = {variable: None for variable in context.module.globals if _is_candidate(context, variable)}
    for inst in context.module.globals if found else []:
        for arg in inst.args:
            if arg.op == op.Variable and not is_debug(inst):
                found.pop(arg, None)
    return list(found)


def _is_candidate(context: Context, variable: Inst) -> bool:
    if variable.op != op.Variable or not _is_internal(variable.type):
        return False
    if variable.linkage >= 0 or variable.data_type.has_decoration(Decoration.Block):
        return False
    return not context.regions.of(variable).is_volatile and not context.contents.of(variable.data_type) & LOGICAL


def _is_internal(pointer_type: Inst) -> bool:
    return pointer_type.storage_class == StorageClass.Private or pointer_type.storage_class == StorageClass.Workgroup


def _find_uses(context: Context, uses: dict[Inst, _Uses]) -> None:
    for function in context.module.functions:
        for block in function.blocks:
            for inst in block.insts:
                for position, arg in enumerate(inst.args):
                    is_pointer = arg.type.op == op.TypePointer or arg.type.op == op.TypeUntypedPointerKHR
                    use = uses.get(root_of(arg)) if is_pointer and _is_internal(arg.type) else None
                    if use is not None:
                        _note_use(use, inst, position)


def _note_use(use: _Uses, inst: Inst, position: int) -> None:
    if position == 0 and (inst.op == op.Load or inst.op == op.Store) and is_plain_access(inst):
        (use.loads if inst.op == op.Load else use.stores).append(inst)
    elif inst.op in ACCESS_CHAINS:
        use.chains.append(inst)
    elif inst.op == op.CopyMemory:
        use.copies.append(inst)
    elif is_debug(inst):
        use.descriptions.append(inst)
    else:
        use.escapes = True


def _make_local(
    context: Context, variable: Inst, use: _Uses, users: list[Function], new_locals: dict[Function, list[Inst]]
) -> None:
    types = context.module.types
    locals_by_function: dict[Function, Inst] = {}
    for function in users:
        local = locals_by_function[function] = variable.copy()
        local.type, local.loc = types.pointer(StorageClass.Function, variable.data_type), None
        local.args[0] = literal(StorageClass.Function)
        new_locals.setdefault(function, []).append(local)
    for chain in use.chains:
        chain.type = types.pointer(StorageClass.Function, chain.type.pointee)
    for inst in use.all():
        own = locals_by_function.get(inst.parent.function, variable)
        inst.args = [own if arg is variable else arg for arg in inst.args]


def _is_set_once(variable: Inst, use: _Uses) -> bool:
    """To a constant."""
    if use.copies or len(use.stores) != 1 or variable.initializer is not None:
        return False
    return use.stores[0].pointer is variable and use.stores[0].stored.op in KNOWN_CONSTANTS


def _is_static(variable: Inst, use: _Uses) -> bool:
    """DXC sets a function's `static` on its first use, under a flag. As locals, both would go round the loops."""
    return _is_set_once(variable, use) and use.stores[0].parent is not use.stores[0].parent.function.entry


def _fold_loads(context: Context, variable: Inst, use: _Uses) -> bool:
    if use.copies or (use.stores and not _is_set_once(variable, use)):
        return False
    changed = False
    if use.stores:
        store = use.stores[0]
        # Before the store the variable was undefined, so it may as well have had this value.
        variable.args.append(store.stored)
        store.delete()
        changed = True
    for load in use.loads:
        value = variable.initializer
        if load.pointer is not variable:
            if load.pointer.base is not variable or not has_constant_path(load.pointer):
                continue
            for index in load.pointer.indices:
                value = None if value is None else constant_part(context.module, value, index.value)
        if value is not None and value.type is load.type:
            load.replace_with(value)
            changed = True
    return changed
