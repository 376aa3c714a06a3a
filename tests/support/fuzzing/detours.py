"""Changes that send a value the long way round: through calls, variables, composites and control flow.

For a number they keep the module valid, and for a pointer or a handle they make work for the legalizer.
"""

import struct

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.grammar.opset import TYPES
from support.mutation.stream import Instruction, Word

_TERMINATORS = (op.Branch, op.BranchConditional, op.Switch, op.Return, op.ReturnValue)
_FIXED_IN_PLACE = (op.Phi, op.Variable, op.UntypedVariableKHR, op.Function, op.FunctionParameter, op.Label)
_MERGES = (op.SelectionMerge, op.LoopMerge)
_AFTER_EXTENSIONS = (op.ExtInstImport, op.MemoryModel)
_FLOAT_BITS = {
    16: (0x3C00, 0xBC00, 0x7BFF, 0x7C00, 0xFC00, 0x7E00),
    32: (0x3F800000, 0xBF800000, 0x7F7FFFFF, 0x7F800000, 0xFF800000, 0x7FC00000, 0x4F800000),
    64: (0x3FF << 52, 0xBFF << 52, (0x7FF << 52) - 1, 0x7FF << 52, 0xFFF << 52, 0xFFF << 51),
}
_DECORATIONS = (
    Decoration.NonUniform,
    Decoration.RelaxedPrecision,
    Decoration.NoContraction,
    Decoration.Volatile,
    Decoration.Restrict,
    Decoration.Aliased,
    Decoration.NonWritable,
)


def _make(opcode, result_type, result, *operands):
    return Instruction(opcode, None, result_type, result, tuple(Word(value, None) for value in operands))


def _text(text):
    return struct.unpack(f"<{len(text) // 4 + 1}I", text.encode().ljust(len(text) // 4 * 4 + 4, b"\0"))


class Detour:
    """One change to one instruction of a function, `user`. `code` is what will stand before it."""

    def __init__(self, mutator, random):
        self.mutator, self.random = mutator, random
        self.instructions = instructions = mutator.instructions
        self.bound = struct.unpack_from("<I", mutator.header, 12)[0]
        self.types = {inst.result: inst.type for inst in instructions if inst.type and inst.opcode != op.Function}
        uses = {}
        for at, inst in enumerate(instructions):
            if mutator.function_start[at] and inst.opcode not in _FIXED_IN_PLACE:
                for index, word in enumerate(inst.operands):
                    if word.is_id and word.value in self.types:
                        uses.setdefault(self.types[word.value], []).append((at, index))
        self.type = random.choice(list(uses))
        self.at, self.index = random.choice(uses[self.type])
        self.user = instructions[self.at]
        self.value = self.user.operands[self.index].value
        self.first_block = self._next(op.Label, range(mutator.function_start[self.at], self.at))
        self.block = self._next(op.Label, range(self.at, 0, -1))
        self.label = instructions[self.block].result
        self.preamble, self.interface, self.decorations, self.globals = [], [], [], []
        self.locals, self.code, self.functions = [], [], []

    def module(self):
        changes = (self._reroute, self._outline, self._fold, self._leave_early, self._mention)
        self.random.choices(changes, (6, 2, 3, 1, 1))[0]()
        parts = [[inst] for inst in self.instructions]
        self._rename_block(parts)
        parts[self.at] = [self.user]
        start = self.at - (self.instructions[self.at - 1].opcode in _MERGES)
        parts[start] = self.code + parts[start]
        parts[self.first_block] += self.locals
        parts[self._next(op.Function, range(len(parts)))][:0] = self.globals
        parts[min(at for at, inst in enumerate(self.instructions) if inst.opcode in TYPES)][:0] = self.decorations
        for inst in self.preamble:
            parts[min(at for at, old in enumerate(self.instructions) if old.opcode in _AFTER_EXTENSIONS)].insert(
                0, inst
            )
        if self.mutator.header[5] >= 4:
            for part in parts:
                if part[0].opcode == op.EntryPoint:
                    part[0] = part[0]._replace(operands=(*part[0].operands, *self.interface))
        header = self.mutator.header[:12] + struct.pack("<I", self.bound & 0xFFFFFFFF) + self.mutator.header[16:]
        return header + b"".join(inst.encode() for part in [*parts, self.functions] for inst in part)

    def _rename_block(self, parts):
        old = self.instructions[self.block].result
        for part in parts if self.label != old else ():
            if part[0].opcode == op.Phi:
                words = [word._replace(value=self.label) if word.value == old else word for word in part[0].operands]
                part[0] = part[0]._replace(operands=tuple(words))

    def _next(self, opcode, places):
        return [at for at in places if self.instructions[at].opcode == opcode][0]  # noqa: RUF015

    def _fresh(self):
        self.bound += 1
        return (self.bound - 1) & 0xFFFFFFFF

    def _emit(self, opcode, result_type, *operands):
        result = self._fresh() if result_type else 0
        self.code.append(_make(opcode, result_type, result, *operands))
        return result

    def _start(self, label):
        self.code.append(_make(op.Label, 0, label))
        self.label = label

    def _declare(self, opcode, result_type, *operands):
        for inst in (*self.instructions[: self.mutator.function_start.count(0)], *self.globals):
            if inst.opcode == opcode and inst.type == result_type:
                if tuple(word.value for word in inst.operands) == operands:
                    return inst.result
        self.globals.append(_make(opcode, result_type, self._fresh(), *operands))
        return self.globals[-1].result

    def _number(self, value):
        return self._declare(op.Constant, self._declare(op.TypeInt, 0, 32, 0), value)

    def _condition(self):
        opcode = self.random.choice((*[op.SpecConstantTrue] * 3, op.ConstantTrue, op.ConstantFalse, op.Undef))
        return self._declare(opcode, self._declare(op.TypeBool, 0))

    def _other(self):
        """A value of the same type that is sure to be at hand."""
        places = (*range(self.mutator.function_start.count(0)), *range(self.block, self.at))
        places += tuple(range(self.mutator.function_start[self.at] + 1, self.first_block))
        at_hand = [self.instructions[at].result for at in places]
        others = [result for result in at_hand if self.types.get(result) == self.type]
        if self.random.random() < 0.15:
            return self._declare(self.random.choice((op.Undef, op.ConstantNull)), self.type)
        return self.random.choice([self.value, *others])

    def _variable(self, data_type):
        storage = self.random.choice((StorageClass.Function, StorageClass.Function, StorageClass.Private))
        variable = _make(op.Variable, self._declare(op.TypePointer, 0, storage, data_type), self._fresh(), storage)
        (self.locals if storage == StorageClass.Function else self.globals).append(variable)
        self.interface += [Word(variable.result, None)] * (storage == StorageClass.Private)
        return variable.result, storage

    def _function(self, result_type, parameter_types, body):
        """`body` is given the parameters, and emits the code."""
        signature = self._declare(op.TypeFunction, 0, result_type, *parameter_types)
        outer, function = (self.code, self.label), self._fresh()
        self.code = [_make(op.Function, result_type, function, self.random.randrange(3), signature)]
        parameters = [self._emit(op.FunctionParameter, each) for each in parameter_types]
        self._start(self._fresh())
        body(*parameters)
        self.functions += [*self.code, _make(op.FunctionEnd, 0, 0)]
        self.code, self.label = outer
        return function

    def _reroute(self):
        routes = (self._call, self._memory, self._array, self._composite, self._select, self._phi, self._loop)
        value = (self.random.random() < 0.3 and self._edge(self.type)) or self.value
        for _ in range(self.random.choice((1, 1, 2, 3))):
            value = self.random.choice((*routes, self._out_parameter, self._specialized))(value)
            if self.random.random() < 0.1:
                self.decorations.append(_make(op.Decorate, 0, 0, value, self.random.choice(_DECORATIONS)))
        self.user = self.user.with_operands(self.index, self.index + 1, [Word(value, None)])

    def _call(self, value):
        def body(first, second):
            if self.random.random() < 0.5:
                self._if(lambda: self._emit(op.ReturnValue, 0, second))
            self._emit(op.ReturnValue, 0, first)

        function = self._function(self.type, [self.type] * 2, body)
        return self._emit(op.FunctionCall, self.type, function, value, self._other())

    def _out_parameter(self, value):
        def body(pointer, stored):
            self._emit(op.Store, 0, pointer, stored)
            self._emit(op.Return, 0)

        (variable, storage), void = self._variable(self.type), self._declare(op.TypeVoid, 0)
        function = self._function(void, [self._declare(op.TypePointer, 0, storage, self.type), self.type], body)
        self._emit(op.FunctionCall, void, function, variable, value)
        return self._emit(op.Load, self.type, variable)

    def _memory(self, value):
        variable, _ = self._variable(self.type)
        self._emit(op.Store, 0, variable, value)
        if self.random.random() < 0.3:
            source, (variable, _) = variable, self._variable(self.type)
            self._emit(op.CopyMemory, 0, variable, source)
        return self._emit(op.Load, self.type, variable)

    def _array(self, value):
        array = self._declare(op.TypeArray, 0, self.type, self._number(2))
        variable, storage = self._variable(array)
        self._emit(op.Store, 0, variable, self._emit(op.CompositeConstruct, array, value, self._other()))
        unknown = self._declare(op.SpecConstant, self._declare(op.TypeInt, 0, 32, 0), 0)
        index = self.random.choice((unknown, unknown, self._number(self.random.randrange(3))))
        element = self._emit(op.AccessChain, self._declare(op.TypePointer, 0, storage, self.type), variable, index)
        return self._emit(op.Load, self.type, element)

    def _composite(self, value):
        pair = self._declare(op.TypeStruct, 0, self.type, self.type)
        whole = self._emit(op.CompositeConstruct, pair, self._other(), value)
        if self.random.random() < 0.5:
            start = self._declare(self.random.choice((op.Undef, op.ConstantNull)), pair)
            whole = self._emit(op.CompositeInsert, pair, value, self.random.choice((whole, start)), 1)
        return self._emit(op.CompositeExtract, self.type, whole, self.random.choice((0, 1, 1, 1)))

    def _select(self, value):
        return self._emit(op.Select, self.type, self._condition(), value, self._other())

    def _specialized(self, value):
        """The same choice as a constant expression, where that can be."""
        if value in self.types and self.instructions[self.mutator.position[value]].opcode == op.Constant:
            return self._declare(op.SpecConstantOp, self.type, op.Select, self._condition(), value, value)
        return self._emit(op.CopyObject, self.type, value)

    def _if(self, finish):
        """A branch that `finish` ends. Returns its label."""
        taken, merge = self._fresh(), self._fresh()
        self._emit(op.SelectionMerge, 0, merge, 0)
        if self.random.random() < 0.7:
            self._emit(op.BranchConditional, 0, self._condition(), *self.random.sample((taken, merge), 2))
        else:
            self._emit(
                op.Switch, 0, self._declare(op.SpecConstant, self._declare(op.TypeInt, 0, 32, 0), 0), merge, 0, taken
            )
        self._start(taken)
        self._emit(op.Branch, 0, merge) if finish is None else finish()
        self._start(merge)
        return taken

    def _phi(self, value):
        header = self.label
        taken = self._if(None)
        return self._emit(op.Phi, self.type, value, taken, self._other(), header)

    def _loop(self, value):
        before, header, merge = self.label, self._fresh(), self._fresh()
        uint, step = self._declare(op.TypeInt, 0, 32, 0), self._fresh()
        self._emit(op.Branch, 0, header)
        self._start(header)
        count = self._emit(op.Phi, uint, self._number(0), before, step, header)
        carried = self._emit(op.Phi, self.type, self._other(), before, value, header)
        self.code.append(_make(op.IAdd, uint, step, count, self._number(1)))
        again = self._emit(op.ULessThan, self._declare(op.TypeBool, 0), step, self._number(self.random.randrange(4)))
        self._emit(op.LoopMerge, 0, merge, header, self.random.randrange(3))
        self._emit(op.BranchConditional, 0, again, header, merge)
        self._start(merge)
        return carried

    def _fold(self):
        """Most operands become constants at the edges of their range."""
        words = [
            word._replace(value=self._edge(self.types[word.value]) or word.value)
            if word.is_id and word.value in self.types and self.random.random() < 0.8
            else word
            for word in self.user.operands
        ]
        self.user = self.user._replace(operands=tuple(words))

    def _edge(self, of_type):
        """0 for a type that is not made of numbers."""
        definition = self.instructions[self.mutator.position[of_type]]
        operands = [word.value for word in definition.operands]
        if (
            definition.opcode in (op.TypeVector, op.TypeMatrix)
            and self.mutator.position[operands[0]] < self.mutator.position[of_type]
        ):
            parts = [self._edge(operands[0]) for _ in range(min(operands[1], 16))]
            return self._declare(op.ConstantComposite, of_type, *parts)
        if definition.opcode == op.TypeBool:
            return self._condition()
        if definition.opcode not in (op.TypeInt, op.TypeFloat) or not 0 < operands[0] <= 64:
            return 0
        width = operands[0]
        special = _FLOAT_BITS.get(width, ()) if definition.opcode == op.TypeFloat else (2, width, (1 << width) - 1)
        bits = self.random.choice((0, 1, 1 << width - 1, self.random.getrandbits(width), *special))
        if definition.opcode == op.TypeInt and operands[1] and bits >> width - 1:
            bits -= 1 << width
        return self._declare(op.Constant, of_type, *[bits >> shift & 0xFFFFFFFF for shift in range(0, width, 32)])

    def _mention(self):
        """An instruction of an unknown non-semantic set names the value, or anything else."""
        known_set = self._fresh()
        self.preamble.append(_make(op.ExtInstImport, 0, known_set, *_text("NonSemantic.Notes")))
        self.preamble.append(_make(op.Extension, 0, 0, *_text("SPV_KHR_non_semantic_info")))
        outer = [inst for inst in self.instructions[: self.mutator.function_start.count(0)] if inst.result]
        named = self.random.choice(self.random.choice((outer, [inst for inst in outer if inst.opcode == op.Variable])))
        void = self._declare(op.TypeVoid, 0)
        roll = self.random.random()
        if roll < 0.3:
            self._declare(op.ExtInst, void, known_set, 1, named.result)
        elif roll < 0.6:
            anything = self.random.choice(list(self.mutator.position))
            self.functions.append(_make(op.ExtInst, void, self._fresh(), known_set, 1, anything))
        else:
            self._emit(op.ExtInst, void, known_set, 1, self.value, named.result)

    def _leave_early(self):
        function = self.instructions[self.mutator.function_start[self.at]]
        ending = [op.Return, 0]
        if self.instructions[self.mutator.position[function.type]].opcode != op.TypeVoid:
            ending = [op.ReturnValue, 0, self._declare(op.Undef, function.type)]
        self._if(lambda: self._emit(*self.random.choice((ending, ending, (op.Unreachable, 0), (op.Kill, 0)))))

    def _outline(self):
        """The instruction moves into a function of its own, which is passed some of the operands."""
        user = self.user
        if user.opcode in _TERMINATORS:
            raise ValueError("a terminator can't be moved")
        values = [word.value for word in user.operands if word.is_id and word.value in self.types]
        is_local = {value: self.mutator.function_start[self.mutator.position[value]] for value in values}
        passed = [value for value in is_local if is_local[value] or self.random.random() < 0.4]
        void = self._declare(op.TypeVoid, 0)
        result_type = user.type or void

        def body(*parameters):
            inside = dict(zip(passed, parameters, strict=True))
            operands = [inside.get(word.value, word.value) if word.is_id else word.value for word in user.operands]
            result = self._emit(user.opcode, user.type, *operands)
            self._emit(op.Return, 0) if result_type == void else self._emit(op.ReturnValue, 0, result)

        function = self._function(result_type, [self.types[value] for value in passed], body)
        self.user = _make(op.FunctionCall, result_type, user.result or self._fresh(), function, *passed)


def detour(mutator, random):
    return Detour(mutator, random).module()
