"""Convert the structs that `--relax-struct-store` lets a module store as another type, since no pass expects that.

    OpStore %v %twin      →      %own = OpCompositeConstruct %Struct (%twin 0) (%twin 1)
                                 OpStore %v %own

The validator has found the two types laid out alike, so the same bytes are written.
"""

from __future__ import annotations

from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import op
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.refusals import plain_refusal
from spirula._core.legalize.types.conversion import convert


def convert_relaxed_stores(module: Module) -> None:
    for function in module.functions:
        for block in function.blocks:
            insts = block.take()
            for inst in insts:
                if inst.op == op.Store and _is_relaxed(inst):
                    _convert(Builder(module, block, inst.loc), inst)
                block.keep(inst)


def _is_relaxed(store: Inst) -> bool:
    held = store.pointer.type.pointee
    return held.op == op.TypeStruct and held is not store.stored.type and are_twins(held, store.stored.type)


def _convert(out: Builder, store: Inst) -> None:
    held = store.pointer.type.pointee
    converted = convert(out, store.stored, held)
    if converted is None:
        message = f"{quoted(store.stored.type)} can't be converted to {quoted(held)}: an array's length isn't known"
        raise plain_refusal(store, "pointee-mismatch", message, "compile for SPIR-V 1.4, which has OpCopyLogical")
    store.args[1] = converted
