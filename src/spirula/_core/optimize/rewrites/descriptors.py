"""What the rewrites of descriptors share."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.grammar import Decoration, op
from spirula._core.grammar.opset import ACCESS_CHAINS, OpSet
from spirula._core.hints import Callable, Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.describe import input_error, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.problem import Problem
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import clone_function, remap_args, update_signature
from spirula._core.semantics.contents import without_arrays

MAX_BINDING: Final = 0xFFFFFFFF
_MAX_CLONED_INSTRUCTIONS: Final = 1_000_000
_POINTING: Final[OpSet] = ACCESS_CHAINS.plus(op.CopyObject)
DERIVING: Final[OpSet] = _POINTING.plus(op.Load, op.CompositeExtract)


def refusal(flag: str, message: str, inst: Inst, advice: str) -> InputError:
    return input_error(f"{flag} can't be done", [Problem("rewrite", message, inst, help=advice)])


def replace_variables(module: Module, replacements: dict[Inst, list[Inst]], flag: str) -> None:
    """In the declarations and the interface lists. Debug info goes to the first replacement."""
    declarations: list[Inst] = []
    for inst in module.globals:
        if is_debug(inst) and any(replacements.get(arg) == [] for arg in inst.args):
            continue
        declarations += replacements.get(inst, [inst])
        if is_debug(inst):
            inst.args = [replacements.get(arg, [arg])[0] for arg in inst.args]
        elif named := [arg for arg in inst.args if arg in replacements]:
            raise refusal(flag, f"this declaration names {quoted(named[0])} as it is", inst, "leave the flag out")
    module.set_globals(declarations)
    for entry in module.entry_points:
        entry.set_interface([new for old in entry.interface for new in replacements.get(old, [old])])


def with_element(module: Module, data_type: Inst, element: Inst, made: dict[tuple[Inst, Inst], Inst]) -> Inst:
    """The same dimensions, and pointer, around another element. `made` keeps the arrays, so that equal ones are one."""
    if data_type.is_pointer:
        return module.types.pointer(data_type.storage_class, with_element(module, data_type.pointee, element, made))
    arrays: list[Inst] = []
    while data_type.is_array:
        arrays.append(data_type)
        data_type = data_type.element
    for array in reversed(arrays):
        key = (element, array.length if array.op == op.TypeArray else NOTHING)
        if key not in made:
            made[key] = Inst(array.op, NOTHING, [element, *array.args[1:]])
            module.globals.append(made[key])
        element = made[key]
    return element


def derivation(value: Inst) -> list[Inst]:
    """A pointer, handle or array of handles, after all that it is derived from. The first is usually a variable."""
    steps = [value]
    while value.op in (DERIVING if without_arrays(value.type).is_handle else _POINTING):
        value = value.args[0]
        steps.append(value)
    steps.reverse()
    return steps


def name_in_callees(work: ModuleWork, variables: set[Inst], flag: str, is_wanted: Callable[[Inst], bool]) -> None:
    """Where a wanted argument comes from one of these variables, call a clone that derives it itself.

        tap(maps[i], uv)          →          tap(i, uv), which begins with maps[i]

    Callers come first.
    """
    module, program = work.module, work.program
    clones: dict[tuple[object, ...], Function] = {}
    pending, size = list(program.graph.bottom_up), 0
    left: dict[Inst, None] = {}
    while pending:
        for call in [inst for block in pending.pop().blocks for inst in block.insts if inst.op == op.FunctionCall]:
            paths = [derivation(argument) if is_wanted(argument) else [] for argument in call.arguments]
            paths = [path if path and path[0] in variables else [] for path in paths]
            if not any(paths) or call.callee in program.opaque:
                continue
            passing = _Passing(call, paths)
            if passing.key not in clones:
                clone = clones[passing.key] = passing.clone(module)
                pending.append(clone)
                size += clone.instruction_count()
                if size > _MAX_CLONED_INSTRUCTIONS:
                    message = f"the clones of its callees would pass {_MAX_CLONED_INSTRUCTIONS:,} instructions"
                    raise refusal(flag, message, call, "pass fewer combinations of resources")
            kept = [argument for argument, path in zip(call.arguments, paths, strict=True) if not path]
            call.args = [clones[passing.key].inst, *kept, *passing.indices]
            left.update(dict.fromkeys([step for path in paths for step in path[1:]]))
    if clones:
        program.refresh(module.functions)
        program.remove_unused_functions()
        drop_unused(module, left)


@final
class _Passing:
    """How one call's arguments are derived. `paths` is empty for those that are passed as they are."""

    def __init__(self, call: Inst, paths: list[list[Inst]]) -> None:
        self.callee: Final = call.callee
        self.paths: Final = paths
        self.indices: Final[dict[Inst, int]] = {}  # those that are computed, which become arguments
        key: list[object] = [call.callee]
        for path in paths:
            key.append(path[0] if path else None)
            for step in path[1:]:
                key += [step.op, step.type, step.has_decoration(Decoration.NonUniform)]
                for arg in step.args[1:]:
                    if arg.block is None:
                        key.append(str(arg.value) if arg.is_literal else arg)
                    else:
                        key += [self.indices.setdefault(arg, len(self.indices)), arg.type]
        self.key: Final = tuple(key)

    def clone(self, module: Module) -> Function:
        clone = clone_function(self.callee, {})
        passed = {index: Inst(op.FunctionParameter, index.type, []) for index in self.indices}
        named: dict[Inst, Inst] = {}
        steps: list[Inst] = []
        for parameter, path in zip(clone.parameters, self.paths, strict=True):
            for original in path:
                step = original if original is path[0] else original.copy()
                if step is not original:
                    step.args = [named[parameter], *[passed.get(arg, arg) for arg in original.args[1:]]]
                    step.loc = None
                    steps.append(step)
                named[parameter] = step
        for block in clone.blocks:
            for inst in block.insts:
                remap_args(inst, named)
        clone.entry.insert_at_start(steps)
        clone.header.extend([each for each in clone.header.take() if each not in named] + list(passed.values()))
        update_signature(module, clone)
        module.functions.append(clone)
        return clone


def drop_unused(module: Module, steps: dict[Inst, None]) -> None:
    """Those of these instructions that nothing else needs. Users stand after what they use, but for phis."""
    for function in module.functions:
        used: set[Inst] = set()
        for block in reversed(function.blocks):
            for inst in block.phis():
                used.update(inst.args)
        for block in reversed(function.blocks):
            for inst in reversed(block.insts):
                if inst in steps and inst not in used:
                    inst.delete()
                else:
                    used.update([arg for arg in inst.args if arg in steps])
        function.sweep()
