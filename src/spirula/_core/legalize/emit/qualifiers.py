"""Keeping what a parameter or a holder says about the memory that it leads to.

    OpDecorate %parameter Coherent     ->     OpDecorate %buffer Coherent

A clone names a module-scope variable directly, so the variable must say it. That only restricts its other accesses.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration
from spirula._core.grammar.specs import spell
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.options import Change
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import GLOBAL, HEAP, Fact, Root
from spirula._core.semantics.decorations import MEMORY_QUALIFIERS
from spirula._core.semantics.storage import DESCRIPTOR_CLASSES


def qualify_variables(known: Knowledge, instances: list[Instance], changes: list[Change]) -> None:
    for instance in instances:
        for parameter in instance.function.parameters:
            _qualify(known, instance, parameter, instance.facts.get(parameter, []), changes)
        for holder, contents in list(instance.contents.items()):
            _qualify(known, instance, holder.value, contents, changes)
        for variable in known.global_holders:
            if variable.annotations:
                _qualify(known, instance, variable, known.constant_fact(variable), changes)


def _qualify(known: Knowledge, instance: Instance, source: Inst, fact: Fact, changes: list[Change]) -> None:
    for kind in MEMORY_QUALIFIERS:
        if not source.has_decoration(kind):
            continue
        for root in _reached(known, instance, fact):
            variable = root.value
            is_declared = root.kind == GLOBAL or root.kind == HEAP
            if not is_declared or root.cells or variable.has_decoration(kind):
                continue
            is_contradicted = kind == Decoration.Aliased and variable.has_decoration(Decoration.Restrict)
            if not is_contradicted and (kind == Decoration.Volatile or root.storage_class in DESCRIPTOR_CLASSES):
                variable.decorate(kind)
                message = f"marked {quoted(variable)} {spell('Decoration', kind)}"
                changes.append(Change("qualifier", message, f"it is used through {quoted(source)}, which is"))


def _reached(known: Knowledge, instance: Instance, fact: Fact) -> list[Root]:
    roots: dict[Root, None] = {}
    pending = fact[:]
    while pending:
        for place in pending.pop().places:
            if place.root not in roots:
                roots[place.root] = None
                pending.extend(known.contents(instance, place.root) if place.root.cells else [])
    return list(roots)
