"""The legalizer's steps, in order."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import spell
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.legalize.options import Change, Options
from spirula._core.rewrite.capabilities import trim_capabilities


def legalize_in_place(module: Module, target: Target, options: Options) -> list[Change]:
    return drop_unused_declarations(module)


def drop_unused_declarations(module: Module) -> list[Change]:
    changes: list[Change] = []
    for inst in trim_capabilities(module):
        if inst.op == op.Capability:
            what = f"the capability {spell('Capability', inst.args[0].value)}"
        else:
            what = f"the {'extension' if inst.op == op.Extension else 'instruction set'} {inst.args[-1].text}"
        changes.append(Change("unused-declaration", f"dropped {what}", "nothing uses it"))
    return changes
