"""Taking apart the structs that hold a ray query or a hit object, which Vulkan forbids.

    struct Walker { RayQuery q; uint steps; } w;    ->    RayQuery w.q; uint w.steps;
    finish(&w)                                            finish(&w.q, &w.steps)

Where such a struct is only ever reached by access chains and calls, its members needn't lie
together. If one is copied whole or is in an array, the module stays as it is.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, TypeAlias, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.emit.leftovers import drop_unless_used, redirect
from spirula._core.legalize.needs import structs_with_ray_objects
from spirula._core.legalize.options import Change
from spirula._core.rewrite.clone import update_signature
from spirula._core.rewrite.interfaces import update_interfaces
from spirula._core.semantics.storage import LOCAL_CLASSES

Leaf: TypeAlias = tuple[tuple[int, ...], Inst]
"""The path to a member that is no such struct itself, and the pointer to it."""

_MAX_MEMBERS: Final = 128  # Each becomes a parameter, and a function may have 255.


def split_ray_structs(module: Module, fixed: list[Function], changes: list[Change]) -> None:
    structs = structs_with_ray_objects(module)
    if structs and _are_small(structs) and _can_split(module, structs, fixed):
        _Splitter(module, structs, changes).run()


def _are_small(structs: dict[Inst, None]) -> bool:
    sizes: dict[Inst, int] = {}
    for struct in structs:
        sizes[struct] = sum([sizes.get(member, 1) for member in struct.members])
    return max(sizes.values()) <= _MAX_MEMBERS


def _can_split(module: Module, structs: dict[Inst, None], fixed: list[Function]) -> bool:
    for inst in module.instructions():
        if inst.type in structs or (inst.is_array and inst.element in structs):
            return False
        if inst.type.pointee in structs and not _is_plain_pointer(inst, fixed):
            return False
        if inst.op == op.FunctionCall:
            pairs = zip(inst.arguments, inst.callee.parameters, strict=False)
            pointees = [(argument.type.pointee, parameter.type.pointee) for argument, parameter in pairs]
            if any(given is not wanted and (given in structs or wanted in structs) for given, wanted in pointees):
                return False
        elif inst.block is not None and inst.op not in ACCESS_CHAINS and not is_non_semantic(inst):
            if any(arg.op != op.Function and arg.type.pointee in structs for arg in inst.args):
                return False
    return True


def _is_plain_pointer(pointer: Inst, fixed: list[Function]) -> bool:
    if pointer.op == op.Variable:
        return pointer.storage_class in LOCAL_CLASSES and pointer.initializer is None
    return pointer.parent.function not in fixed if pointer.op == op.FunctionParameter else pointer.op in ACCESS_CHAINS


@final
class _Splitter:
    def __init__(self, module: Module, structs: dict[Inst, None], changes: list[Change]) -> None:
        self.module = module
        self.structs = structs
        self.changes = changes
        self.leaves: dict[Inst, list[Leaf]] = {}

    def run(self) -> None:
        module = self.module
        wholes = [variable for variable in module.variables() if variable.type.pointee in self.structs]
        for whole in wholes:
            module.globals.extend(self.declare(whole))
        for function in module.functions:
            if any(each.type.pointee in self.structs for each in function.parameters):
                self.rewrite(function.header)
                update_signature(module, function)
            for block in function.blocks:
                self.rewrite(block)
            function.sweep()
        redirect(module, dict.fromkeys(wholes, NOTHING))
        indirect = [inst for inst in module.globals if inst.op == op.TypePointer or inst.op == op.TypeFunction]
        drop_unless_used(module, [*wholes, *self.structs, *indirect])
        update_interfaces(module)

    def declare(self, whole: Inst) -> list[Inst]:
        """A variable or a parameter for each member."""
        leaves = self.leaves[whole] = []
        pending: list[tuple[tuple[int, ...], Inst, str]] = [((), whole.type.pointee, whole.name)]
        while pending:
            path, of_type, name = pending.pop()
            if of_type in self.structs:
                for index, member in reversed(list(enumerate(of_type.members))):
                    pending.append(((*path, index), member, f"{name}.{of_type.member_name(index) or index}"))
                continue
            leaf = whole.copy()
            leaf.type = self.module.types.pointer(whole.type.storage_class, of_type)
            if whole.name:
                leaf.rename(name)
            leaves.append((path, leaf))
        if whole.op == op.Variable:
            reason = "a struct can't hold a ray query or a hit object"
            self.changes.append(Change("composite", f"took {quoted(whole)} apart", reason, whole))
        return [leaf for _, leaf in leaves]

    def rewrite(self, block: Block) -> None:
        for inst in block.take():
            if inst.op in ACCESS_CHAINS and inst.base in self.leaves:
                self.shorten(block, inst)
            elif inst.op != op.Function and inst.type.pointee in self.structs:
                block.extend(self.declare(inst))
            elif inst.op == op.FunctionCall:
                inst.args = [each for arg in inst.args for each in self.spread(arg)]
                block.keep(inst)
            elif not any(arg in self.leaves for arg in inst.args):  # Debug info about the whole goes with it.
                block.keep(inst)

    def spread(self, argument: Inst) -> list[Inst]:
        return [leaf for _, leaf in self.leaves[argument]] if argument in self.leaves else [argument]

    def shorten(self, block: Block, chain: Inst) -> None:
        leaves, of_type, indices = self.leaves[chain.base], chain.base.type.pointee, chain.indices
        while indices and of_type in self.structs:
            member = indices.pop(0).value
            leaves = [(path[1:], leaf) for path, leaf in leaves if path[0] == member]
            of_type = of_type.members[member]
        if of_type in self.structs:
            self.leaves[chain] = leaves
            return
        chain.args = [leaves[0][1], *indices]
        if not indices:
            chain.replace_with(leaves[0][1])
        block.append(chain)
