"""Mending the rules about where a value may be used, after edits to control flow."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.contents import LOGICAL, STORAGE_ONLY, UNSTORABLE, Contents
from spirula._core.grammar import StorageClass, op
from spirula._core.grammar.opset import CHAINS, OpSet
from spirula._core.hints import Final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import edges_of
from spirula._core.rewrite.values import new_temporary

_REPEATABLE: Final[OpSet] = CHAINS.plus(op.SampledImage, op.Image, op.ImageTexelPointer, op.CopyObject)


def localize_sampled_images(function: Function) -> None:
    """Repeat each OpSampledImage in every other block that uses it, as the specification demands."""
    for block in function.blocks:
        if not _uses_foreign_sampled_image(block):
            continue
        copies: dict[Inst, Inst] = {}
        insts = block.take()
        for inst in insts:
            for index, arg in enumerate(inst.args):
                if arg.op == op.SampledImage and arg.block is not block:
                    if is_debug(inst):
                        inst.delete()
                        break
                    if arg not in copies:
                        copies[arg] = block.append(arg.copy())
                    inst.args[index] = copies[arg]
            if not inst.is_dead:
                block.keep(inst)


def _uses_foreign_sampled_image(block: Block) -> bool:
    for inst in block.insts:
        for arg in inst.args:
            if arg.op == op.SampledImage and arg.block is not block:
                return True
    return False


def can_restore_dominance(function: Function, contents: Contents) -> bool:
    """Whether every value that is used outside its block can be kept in a variable or computed again."""
    for block in function.blocks:
        for inst in block.insts:
            is_repeatable = _is_repeatable(inst)
            for arg in inst.args:
                home = arg.block
                if home is None or home is function.entry or home is function.header or arg.op == op.Label:
                    continue
                may_be_needed = home is not block or (is_repeatable and contents.of(inst.type) & LOGICAL != 0)
                if (
                    may_be_needed
                    and arg.op != op.Function
                    and _is_unstorable(arg, contents)
                    and not _is_repeatable(arg)
                ):
                    return False
    return True


def restore_dominance(module: Module, function: Function, contents: Contents) -> None:
    """Mend the uses that new edges have left undominated, on the promise that no run takes such an edge to them.

    A plain value goes through a variable. A pointer or a handle is computed again where it is used. Where that can't be
    done it goes through a variable too, which only the legalizer may leave: see `can_restore_dominance`.
    """
    dominators = Dominators(Cfg(function))
    variables: dict[Inst, Inst] = {}
    undominated = _undominated_phi_operands(dominators)
    for block in dominators.order:
        if block not in undominated and _is_dominated(block, dominators):
            continue
        ending = block.take_ending()
        builder = Builder(module, block)
        for inst in block.take():
            builder.loc = inst.loc
            if is_debug(inst):
                if any(not _reaches(arg, block, dominators) for arg in inst.args):
                    continue
            elif inst.op != op.Phi:
                _mend_args(builder, inst, dominators, contents, variables)
            block.keep(inst)
        builder.loc = ending[0].loc
        for phi, index in undominated.get(block, []):
            phi.args[index] = _available(builder, phi.args[index], dominators, contents, variables)
        _mend_args(builder, ending[-1], dominators, contents, variables)
        block.extend(ending)
    _store_definitions(module, function, variables)


def _undominated_phi_operands(dominators: Dominators) -> dict[Block, list[tuple[Inst, int]]]:
    """Each phi and position, by the block that the value comes from."""
    found: dict[Block, list[tuple[Inst, int]]] = {}
    for block in dominators.order:
        for phi in block.phis():
            for number, (value, source) in enumerate(edges_of(phi)):
                if not _reaches(value, source, dominators):
                    found.setdefault(source, []).append((phi, 2 * number))
    return found


def _is_dominated(block: Block, dominators: Dominators) -> bool:
    for inst in block.insts:
        if inst.op != op.Phi:
            for arg in inst.args:
                if not _reaches(arg, block, dominators):
                    return False
    return True


def _mend_args(
    builder: Builder, inst: Inst, dominators: Dominators, contents: Contents, variables: dict[Inst, Inst]
) -> None:
    for index, arg in enumerate(inst.args):
        inst.args[index] = _available(builder, arg, dominators, contents, variables)


def _reaches(value: Inst, block: Block, dominators: Dominators) -> bool:
    home = value.block
    if home is None or value.op == op.Label or home is home.function.header:
        return True
    return dominators.dominates(home, block)


def _available(
    builder: Builder, value: Inst, dominators: Dominators, contents: Contents, variables: dict[Inst, Inst]
) -> Inst:
    """The value, or an equal one that is made at the builder's place."""
    if _reaches(value, builder.block, dominators):
        return value
    made: dict[Inst, Inst] = {}
    stack = [value]
    while stack:
        wanted = stack.pop()
        if wanted in made:
            continue
        if not _is_unstorable(wanted, contents) or not _is_repeatable(wanted):
            if wanted not in variables:
                variables[wanted] = new_temporary(builder.module, _stored_type(builder.module, wanted.type, contents))
            made[wanted] = _converted(builder, builder.load(variables[wanted]), wanted.type)
            continue
        missing = [arg for arg in wanted.args if arg not in made and not _reaches(arg, builder.block, dominators)]
        if missing:
            stack += [wanted] + missing
        else:
            again = made[wanted] = builder.block.append(wanted.copy())
            again.args = [made.get(arg, arg) for arg in wanted.args]
    return made[value]


def _store_definitions(module: Module, function: Function, variables: dict[Inst, Inst]) -> None:
    for block in dict.fromkeys([value.parent for value in variables]):
        start = block.body_start
        insts, block.insts = block.insts, block.insts[:start]
        for position, inst in enumerate(insts):
            if position >= start:
                block.keep(inst)
            if inst in variables:
                builder = Builder(module, block, inst.loc)
                builder.store(variables[inst], _converted(builder, inst, variables[inst].data_type))
    function.entry.insert(0, list(variables.values()))


def _stored_type(module: Module, of_type: Inst, contents: Contents) -> Inst:
    """A narrow number that the module may only load, store and convert can't be in a local, so it is widened."""
    scalar = of_type.scalar
    if not scalar.is_scalar or not contents.of(of_type) & STORAGE_ONLY:
        return of_type
    wide = module.types.floating() if scalar.op == op.TypeFloat else module.types.integer(signed=scalar.is_signed)
    return module.types.shaped_like(of_type, wide)


def _converted(builder: Builder, value: Inst, to_type: Inst) -> Inst:
    if value.type is to_type:
        return value
    scalar = to_type.scalar
    opcode = op.FConvert if scalar.op == op.TypeFloat else op.SConvert if scalar.is_signed else op.UConvert
    return builder.emit(opcode, to_type, [value])


def _is_unstorable(value: Inst, contents: Contents) -> bool:
    return contents.of(value.type) & UNSTORABLE != 0


def _is_repeatable(inst: Inst) -> bool:
    if inst.op == op.Load:
        return inst.pointer.type.storage_class == StorageClass.UniformConstant
    return inst.op in _REPEATABLE
