"""Make one store of a copy that a front end wrote part by part.

    OpStore (%local 0) (%all 0)
    OpStore (%local 1) (%all 1)       →     OpStore %local (OpCompositeConstruct (%all 0) (%all 1))

That is how glslang copies an array before SPIR-V 1.4. The stores are in one block, and nothing else uses the variable
between them, so they may as well all happen at the last.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, TypeAlias
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.memory.origins import Origins, can_be_indexed, constant_path
from spirula._core.optimize.work import DONE, FunctionWork
from spirula._core.semantics.unknown import may_be_volatile

_Stores: TypeAlias = dict[tuple[int, ...], Inst]  # by their paths in one variable

_MAX_DEPTH: Final = 8


def gather_copies(work: FunctionWork) -> int:
    if work.function.entry.body_start > 0 and not work.context.regions.locals_can_escape:
        for block in work.function.blocks:
            if any(_may_store_copied_part(inst) for inst in block.insts):
                _gather(Builder(work.module, block))
    return DONE


def _may_store_copied_part(inst: Inst) -> bool:
    if inst.op != op.Store or inst.pointer.op not in ACCESS_CHAINS or len(inst.args) > 2:
        return False
    is_part = inst.stored.op == op.CompositeExtract or inst.stored.op == op.INotEqual
    return is_part and inst.stored.type is inst.pointer.type.pointee and root_of(inst.pointer).is_local_variable


def _gather(builder: Builder) -> None:
    block, origins = builder.block, Origins()
    runs: dict[Inst, _Stores] = {}
    for inst in block.take():
        block.keep(inst)
        path = constant_path(inst.pointer) if _may_store_copied_part(inst) else None
        if path is not None and len(path) <= _MAX_DEPTH:
            variable = root_of(inst.pointer)
            if tuple(path) in runs.setdefault(variable, {}):
                runs[variable] = {}
            runs[variable][tuple(path)] = inst
            if _is_last(variable.data_type, path) and not may_be_volatile(variable):
                _store_whole(builder, origins, variable, runs.pop(variable), inst)
        elif runs and inst.op not in ACCESS_CHAINS and not is_debug(inst):
            for arg in inst.args:
                if arg.type.is_pointer:
                    runs.pop(root_of(arg), None)
    block.sweep()


def _is_last(of_type: Inst, path: list[int]) -> bool:
    for index in path:
        if index != of_type.part_count - 1:
            return False
        of_type = of_type.part(index)
    return True


def _store_whole(builder: Builder, origins: Origins, variable: Inst, stores: _Stores, last: Inst) -> None:
    parts: list[Inst] = []
    unused = stores.copy()
    whole = _assemble(variable.data_type, (), unused, parts)
    if whole is not None and not unused and can_be_indexed(origins.of(whole).whole):
        builder.loc = last.loc
        for part in parts:
            part.loc = last.loc
        builder.block.extend(parts)
        builder.store(variable, whole)
        for store in stores.values():
            store.delete()


def _assemble(of_type: Inst, path: tuple[int, ...], stores: _Stores, made: list[Inst]) -> Inst | None:
    """The value that the stores leave at the path, if they cover it. Those that it uses are taken out."""
    store = stores.pop(path, None)
    if store is not None:
        return store.stored
    if of_type.part_count <= 0 or len(path) == _MAX_DEPTH:
        return None
    parts: list[Inst] = []
    for index in range(of_type.part_count):
        part = _assemble(of_type.part(index), (*path, index), stores, made)
        if part is None:
            return None
        parts.append(part)
    made.append(Inst(op.CompositeConstruct, of_type, parts))
    return made[-1]
