"""Pass values where a front end passed pointers to them.

    void f(float* x, float* y) { *y = *x * 2; }     →     float f(float x, float y) { ...; return y; }
    f(&a, &b);                                            b = f(a, b);

The callee gets a variable in place of each parameter, and both sides are then promoted to SSA. This is exact because
the arguments are distinct local variables, which the callee can reach in no other way and nobody sees if it ends the
invocation.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.analysis.contents import ADDRESS, ARRAY, COOPERATIVE, LOGICAL, STORAGE_ONLY
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import ACCESS_CHAINS
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.builder import Builder
from spirula._core.ir.debuginfo import is_debug
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.optimize.calls.inline_policy import Policy
from spirula._core.optimize.calls.program import Program
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.exits import returning_blocks
from spirula._core.optimize.memory.origins import indexes_at_run_time
from spirula._core.optimize.memory.promotion import is_plain_access
from spirula._core.optimize.work import ModuleWork
from spirula._core.rewrite.clone import set_return_type, update_signature
from spirula._core.rewrite.values import new_temporary, substitute
from spirula._core.semantics.unknown import may_be_volatile

_READ: Final = 1
_WRITTEN: Final = 2
_PINNED: Final = 4  # needs to be memory: indexed at run time, or used by something that we don't follow
_MAX_MEMBERS: Final = 256


def pass_by_value(work: ModuleWork) -> None:
    context, program = work.context, work.program
    if len(work.module.functions) < 2 or context.regions.locals_can_escape:
        return
    policy = Policy(work)
    staying = [function for function in program.graph.bottom_up if not policy.will_move(function)]
    functions = [
        function
        for function in staying
        if program.can_change_signature(function) and any(map(is_local_pointer, function.parameters))
    ]
    if functions:
        _Converter(context, program).run(functions)


def is_local_pointer(parameter: Inst) -> bool:
    return parameter.type.op == op.TypePointer and parameter.type.storage_class == StorageClass.Function


@final
class _Converter:
    def __init__(self, context: Context, program: Program) -> None:
        self.context = context
        self.module = context.module
        self.program = program
        self.access: dict[Inst, int] = {}  # by parameter, through all the calls below
        self.refreshed: set[tuple[Inst, Inst]] = set()  # calls, with the arguments stored to earlier in their block
        self.replacements: dict[Inst, list[Inst]] = {}

    def run(self, functions: list[Function]) -> None:
        for function in self.program.graph.bottom_up:
            self.survey(function)
        # Callers first, so that a parameter which is handed on has become a variable by then.
        for function in reversed(functions):
            self.convert(function)
        for block in dict.fromkeys([call.parent for call in self.replacements]):
            insts = block.take()
            for inst in insts:
                if inst.op == op.FunctionCall and inst in self.replacements:
                    block.extend(self.replacements[inst])
                else:
                    block.keep(inst)
        callers = list(dict.fromkeys([call.parent.function for call in self.replacements]))
        for function in dict.fromkeys(functions + callers):
            function.sweep()
        self.program.refresh(callers)

    def survey(self, function: Function) -> None:
        """Leaves in each variable's `slot` how many instructions may read it."""
        if function not in self.program.opaque and function not in self.program.recursive:
            for parameter in function.parameters:
                self.access[parameter] = 0
        for block in function.blocks:
            stored = self.module.fresh_mark()
            for inst in block.insts:
                if inst.op == op.Variable:
                    inst.slot = 0
                for position, pointer in enumerate(inst.args):
                    if not is_local_pointer(pointer) or is_debug(inst):
                        continue
                    root, access = root_of(pointer), self.access_by(inst, position)
                    if root.op == op.Variable:
                        root.slot += access & (_READ | _PINNED) != 0
                    elif root in self.access:
                        self.access[root] |= access
                    if inst.op == op.Store:
                        pointer.mark = stored
                    elif inst.op == op.FunctionCall and pointer.mark == stored:
                        self.refreshed.add((inst, pointer))

    def access_by(self, inst: Inst, position: int) -> int:
        if inst.op in ACCESS_CHAINS:
            return _PINNED if indexes_at_run_time(inst) else 0
        if (inst.op == op.Load or inst.op == op.Store) and is_plain_access(inst):
            return _READ if inst.op == op.Load else _WRITTEN
        if inst.op == op.FunctionCall:
            return _READ | self.access.get(inst.callee.parameters[position - 1], _WRITTEN | _PINNED)
        if inst.op == op.CopyMemory and len(inst.args) == 2:
            return _WRITTEN if position == 0 else _READ
        return _READ | _WRITTEN | _PINNED

    def convert(self, function: Function) -> None:
        calls = self.program.graph.call_sites[function]
        pointers = [index for index, parameter in enumerate(function.parameters) if is_local_pointer(parameter)]
        inputs = [index for index in pointers if self.qualifies(function, index, pointers, calls)]
        outputs = [index for index in inputs if self.is_output(function, index, calls)]
        result = function.return_type
        if outputs and (len(outputs) > _MAX_MEMBERS or not self.context.is_plain_data(result)):
            inputs, outputs = [index for index in inputs if index not in outputs], []
        if not inputs:
            return
        types = [] if result.op == op.TypeVoid else [result]
        types += [function.parameters[index].type.pointee for index in outputs]
        if outputs:
            set_return_type(function, types[0] if len(types) == 1 else self.module.types.new_struct(types))
        variables = {index: self.replace_parameter(function, index) for index in inputs}
        if outputs:
            self.return_outputs(function, [variables[index] for index in outputs], len(types))
        update_signature(self.module, function)
        for call in calls:
            self.rewrite_call(call, inputs, outputs, len(types))

    def qualifies(self, function: Function, index: int, pointers: list[int], calls: list[Inst]) -> bool:
        parameter = function.parameters[index]
        data_type = parameter.type.pointee
        contents = self.context.contents.of(data_type)
        if self.access[parameter] & _PINNED or contents & (LOGICAL | STORAGE_ONLY | COOPERATIVE):
            return False
        if data_type.op == op.TypeVoid or may_be_volatile(parameter):
            return False
        if contents & ADDRESS and data_type.op != op.TypeStruct:
            return False
        if contents & ARRAY and self.access[parameter] & _WRITTEN:
            return False
        for call in calls:
            own = call.args[1 + index].resolved()
            for other in pointers:
                is_written = (self.access[parameter] | self.access[function.parameters[other]]) & _WRITTEN
                if other != index and is_written and may_overlap(own, call.args[1 + other].resolved()):
                    return False
        return True

    def is_output(self, function: Function, index: int, calls: list[Inst]) -> bool:
        """A written parameter is not one if every argument is a copy made for that call alone."""
        if not self.access[function.parameters[index]] & _WRITTEN:
            return False
        for call in calls:
            argument = call.args[1 + index]
            if argument.op != op.Variable or argument.slot > 1 or (call, argument) not in self.refreshed:
                return True
        return False

    def replace_parameter(self, function: Function, index: int) -> Inst:
        old = function.parameters[index]
        value = old.copy()
        value.type, value.block = old.type.pointee, function.header
        value.annotations = tuple([kept for kept in old.annotations if kept.kind == Decoration.RelaxedPrecision])
        variable = new_temporary(self.module, value.type)
        variable.type, variable.names = old.type, old.names
        store = Inst(op.Store, NOTHING, [variable, value])
        entry = function.entry
        store.loc = entry.insts[entry.body_start].loc
        entry.insert_at_start([variable, store])
        old.replace_with(variable)
        function.parameters[index] = value
        self.access[value] = self.access[old]
        return variable

    def return_outputs(self, function: Function, variables: list[Inst], count: int) -> None:
        for block in returning_blocks(function):
            last = block.take_terminator()
            builder = Builder(self.module, block, last.loc)
            values = last.args + [builder.load(variable) for variable in variables]
            result = values[0] if count == 1 else builder.construct(function.return_type, values)
            builder.emit(op.ReturnValue, NOTHING, [result])

    def rewrite_call(self, call: Inst, inputs: list[int], outputs: list[int], count: int) -> None:
        scratch = call.parent.function.new_block()
        builder = Builder(self.module, scratch, call.loc)
        pointers = call.arguments
        new = call.copy()
        new.type = call.callee.return_type
        for index in inputs:
            new.args[1 + index] = builder.load(pointers[index].resolved())
        scratch.append(new)
        if count > 1 and outputs:
            new.annotations = ()
        values = [new] if count == 1 or not outputs else [builder.extract(new, [index]) for index in range(count)]
        for position, index in enumerate(outputs):
            builder.store(pointers[index].resolved(), values[count - len(outputs) + position])
        if count > len(outputs) or not outputs:
            substitute(call, values[0])
        else:
            call.delete()
        self.replacements[call] = scratch.insts


def may_overlap(first: Inst, second: Inst) -> bool:
    """A caller's own variables are out of reach of its parameters."""
    one, other = root_of(first), root_of(second)
    return one is other or (one.op != op.Variable and other.op != op.Variable)
