"""The IR to a binary. Ids are numbered here, from 1, in the order in which the body mentions them."""

from __future__ import annotations

from spirula._core.errors import InputError
from spirula._core.formats.decoder import padded_bits
from spirula._core.formats.words import MAGIC, MAX_INSTRUCTION_WORDS, WordBuffer
from spirula._core.grammar import debug, op, specs
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import OpSet
from spirula._core.hints import Final, final, i32, i64
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import debug_kind, is_older_debug, same_set
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import (
    ABSENT,
    LITERAL,
    NOTHING,
    NOWHERE,
    STRING,
    WHOLE,
    WIDE_LITERAL,
    Annotation,
    Inst,
    Location,
    Name,
    check_shared_nodes,
)

# No extended instruction may stand before these, so only OpLine can describe them.
_LEADING: Final = OpSet(op.Function, op.FunctionParameter, op.Label, op.Phi, op.Variable, op.UntypedVariableKHR)
_MAY_REFER_FORWARD: Final = OpSet(op.TypeForwardPointer, op.ExtInstWithForwardRefsKHR, op.GraphEntryPointARM)


def write_module(module: Module, *, as_read: bool = False) -> bytes:
    """`as_read` is for a module that no pass has touched: it keeps even the line markers that say nothing."""
    check_shared_nodes()
    words, body_start, body_end = _Writer(module, as_read=as_read).write()
    view = memoryview(words)
    return b"".join([view[: 4 * body_start], view[4 * body_end :], view[4 * body_start : 4 * body_end]])


@final
class _Writer:
    def __init__(self, module: Module, *, as_read: bool) -> None:
        self.module: Final = module
        self.as_read: Final = as_read
        self.words: Final = WordBuffer()
        self.numbered: Final = module.fresh_mark()
        self.next_id = 1
        self.chosen: dict[Inst, int] | None = None
        self.annotated: Final[list[Inst]] = []
        self.imports: dict[int, Inst] = {}
        # What has been written, if some instruction may claim to refer forward. A pass can make that untrue.
        self.defined: set[Inst] | None = None
        if not as_read and "SPV_KHR_relaxed_extended_instruction" in module.extension_names():
            self.defined = set()
        self.line: Inst | None = None
        self.debug_line: Inst | None = None
        self.scope: Inst | None = None
        self.settled: Location | None = None  # the location that the three markers above already express

    def write(self) -> tuple[bytes, int, int]:
        """The words, and the range of the body, which must yet be moved behind the annotations."""
        module = self.module
        for imported in module.imports:
            known_set = specs.extended_set_named(imported.text)
            if known_set is not None:
                self.imports.setdefault(known_set.base, imported)
        declarations = self.ordered_globals()
        if any(specs.is_unknown_set(imported.text) for imported in module.imports):
            self.keep_unknown_operands()
        elif module.chosen_ids:
            self.chosen = module.chosen_ids
            self.next_id = max(self.chosen.values()) + 1
        words = self.words
        for word in (MAGIC, module.version, module.generator, 0, module.schema):
            words.append(word)
        for inst in module.preamble():
            if inst.op != op.ModuleProcessed:
                self.instruction(inst)
        # The annotations stand before the body, but only writing it shows which are needed.
        body_start = words.count
        self.body(declarations)
        body_end = words.count
        self.annotations()
        words.put(3, self.next_id)
        return words.to_bytes(), body_start, body_end

    def keep_unknown_operands(self) -> None:
        """An unknown set may have a literal that reads as an id. It keeps its value if that id keeps its number."""
        kept: dict[int, Inst] = {}
        for inst in self.module.instructions():
            if inst.op == op.ExtInst and specs.is_unknown_set(inst.args[0].text):
                for arg in inst.args[2:]:
                    if arg.id:
                        kept.setdefault(arg.id, arg)
        for number in sorted(kept):
            self.next_id = number
            self.id_of(kept[number])

    def ordered_globals(self) -> list[Inst]:
        """The globals in their order, but with each one moved up before its first user."""
        waiting = self.module.fresh_mark()
        for inst in self.module.globals:
            inst.mark = waiting
        announced = self.module.fresh_mark()
        ordered: list[Inst] = []
        stack: list[Inst] = []
        for root in self.module.globals:
            if root.mark != waiting and root.mark != announced:
                continue
            root.mark = root.slot = 0
            stack.append(root)
            while stack:
                needed = _next_dependency(stack[-1], waiting)
                if needed is not None:
                    needed.mark = needed.slot = 0
                    stack.append(needed)
                    continue
                inst = stack.pop()
                ordered.append(inst)
                if inst.op == op.TypeForwardPointer and inst.args[0].mark == waiting:
                    inst.args[0].mark = announced
        return ordered

    def body(self, declarations: list[Inst]) -> None:
        module = self.module
        after: dict[Function, list[Inst]] = {function: [] for function in module.functions if module.trailing}
        for inst in declarations:
            if module.trailing and module.functions and inst in module.trailing:
                after.get(module.trailing[inst], after[module.functions[-1]]).append(inst)
            else:
                self.located(inst)
        for function in module.functions:
            self.function(function)
            if after:
                for inst in after[function]:
                    self.located(inst)
        if self.as_read:
            self.markers_as_read(module.end)

    def function(self, function: Function) -> None:
        self.located(function.inst)
        for parameter in function.parameters:
            self.located(parameter)
        for block in function.blocks:
            assert block.is_consistent(), "a terminator or a merge was changed behind its block's back"
            self.located(block.label)
            after_merge = False
            for inst in block.insts:
                if after_merge and not self.as_read:
                    self.instruction(inst)
                else:
                    self.located(inst)
                after_merge = inst.op == op.SelectionMerge or inst.op == op.LoopMerge
            self.end_markers()
        if self.as_read:
            self.markers_as_read(function.end)
        self.instruction(function.end)
        self.end_markers()

    # Source locations

    def end_markers(self) -> None:
        self.line = self.debug_line = self.scope = None
        self.settled = None

    def located(self, inst: Inst) -> None:
        if self.as_read:
            self.markers_as_read(inst)
        elif inst.loc is not self.settled:
            self.move_to(inst)
        self.instruction(inst)

    def markers_as_read(self, inst: Inst) -> None:
        loc = inst.loc
        if loc is not None and loc.anchor == inst.position:
            for marker in loc.markers:
                self.instruction(marker)

    def move_to(self, inst: Inst) -> None:
        loc = inst.loc or NOWHERE
        if not _same_marker(loc.line, self.line):
            self.line = loc.line
            self.instruction(loc.line or Inst(op.NoLine, NOTHING, []))
        if inst.block is not None and inst.op not in _LEADING:
            self.change_debug_marker(self.scope, loc.scope, debug.DebugNoScope)
            self.change_debug_marker(self.debug_line, loc.debug_line, debug.DebugNoLine)
            self.scope, self.debug_line = loc.scope, loc.debug_line
        is_complete = self.scope is loc.scope and self.debug_line is loc.debug_line
        self.settled = inst.loc if is_complete else NOWHERE

    def change_debug_marker(self, old: Inst | None, new: Inst | None, negation: int) -> None:
        if new is None:
            if old is not None:
                self.instruction(Inst(same_set(old, negation), old.type, []))
        elif not _same_marker(old, new):
            # One marker may be written many times, and each needs an id of its own.
            self.instruction(Inst(new.op, new.type, new.args))

    # Instructions

    def id_of(self, inst: Inst) -> int:
        if inst.mark != self.numbered:
            assert inst.op != ABSENT and inst.forward is None, "an instruction uses a value that was removed"
            inst.mark = self.numbered
            if self.chosen is not None and inst in self.chosen:
                inst.slot = self.chosen[inst]
            else:
                inst.slot = self.next_id
                self.next_id += 1
            if inst.names or inst.annotations:
                self.annotated.append(inst)
        return inst.slot

    def instruction(self, inst: Inst) -> None:
        words, code = self.words, inst.op
        start = words.leave_gap()
        if inst.type is not NOTHING:
            words.append(self.id_of(inst.type))
            words.append(self.id_of(inst))
        elif specs.instruction(code).has_result:
            words.append(self.id_of(inst))
        if code >= tables.FIRST_EXTENDED_OP:
            number = code % tables.OPS_PER_SET
            words.append(self.id_of(self.imports[code - number]))
            words.append(i64(number))
            code = op.ExtInstWithForwardRefsKHR if inst.value else op.ExtInst
        elif code == op.Constant or code == op.SpecConstant:
            self.number(padded_bits(inst.value, inst.type), (inst.type.width + 31) // 32)
        for arg in inst.args:
            if arg.mark == self.numbered and arg.op < STRING:
                words.append(arg.slot)
            else:
                self.operand(arg)
        defined = self.defined
        if defined is not None:
            if code == op.ExtInstWithForwardRefsKHR and all(arg.is_literal or arg in defined for arg in inst.args):
                code = op.ExtInst
            defined.add(inst)
        self.close(start, code)

    def operand(self, arg: Inst) -> None:
        if arg.op < STRING:
            self.words.append(self.id_of(arg))
        elif arg.op == LITERAL:
            self.words.append(arg.value)
        else:
            self.number(arg.value, 2 if arg.op == WIDE_LITERAL else (arg.value.bit_length() + 7) // 8 // 4 + 1)

    def number(self, value: int, count: int) -> None:
        if count == 1:
            self.words.append(value)
        else:
            self.words.append_padded(value.to_bytes(4 * count, "little"), count)

    def close(self, start: i64, code: i32) -> None:
        count: i64 = self.words.count - start
        if count > MAX_INSTRUCTION_WORDS:
            name = specs.instruction(code).name
            raise InputError(f"the result needs an {name} of {count} words; SPIR-V allows {MAX_INSTRUCTION_WORDS}")
        self.words.put(start, count << 16 | i64(code))

    def annotations(self) -> None:
        """Names, processes and decorations, each in the order that the input had."""
        names: list[Name] = []
        named: list[int] = []
        annotations: list[Annotation] = []
        decorated: list[int] = []
        for inst in self.annotated:
            for name in inst.names:
                names.append(name)
                named.append(inst.slot)
            for annotation in inst.annotations:
                annotations.append(annotation)
                decorated.append(inst.slot)
        for index in _sorted_indices([name.position for name in names]):
            target, name = named[index], names[index]
            start = self.open_annotation(target, name.member)
            self.words.append_string(name.spelling)
            self.close(start, op.Name if name.member == WHOLE else op.MemberName)
        for process in self.module.processes:
            self.instruction(process)
        for index in _sorted_indices([annotation.position for annotation in annotations]):
            target, annotation = decorated[index], annotations[index]
            start = self.open_annotation(target, annotation.member)
            self.words.append(annotation.kind)
            for arg in annotation.args:
                self.operand(arg)
            self.close(start, annotation.op)

    def open_annotation(self, target: int, member: int) -> i64:
        start = self.words.leave_gap()
        self.words.append(target)
        if member != WHOLE:
            self.words.append(member)
        return start


def _next_dependency(inst: Inst, waiting: i32) -> Inst | None:
    """The next global that must precede `inst` and is still waiting. `inst.slot` remembers how far we have looked."""
    if inst.type.mark == waiting:
        return inst.type
    if _may_refer_forward(inst):
        return None
    while inst.slot < len(inst.args):
        arg = inst.args[inst.slot]
        inst.slot += 1
        if arg.mark == waiting:
            return arg
    for annotation in inst.annotations:
        for arg in annotation.args:
            if arg.mark == waiting and inst.position == 0:
                return arg
    return None


def _may_refer_forward(inst: Inst) -> bool:
    if inst.op < tables.FIRST_EXTENDED_OP:
        return inst.op in _MAY_REFER_FORWARD
    # In the older debug sets a composite type comes before or after its members, as the front end likes.
    return inst.value != 0 or (is_older_debug(inst) and debug_kind(inst) == debug.DebugTypeComposite)


def _same_marker(first: Inst | None, second: Inst | None) -> bool:
    if first is None or second is None or first is second:
        return first is second
    if len(first.args) != len(second.args):
        return False
    for index in range(len(first.args)):
        one, other = first.args[index], second.args[index]
        if one is not other and not (one.is_literal and one.value == other.value):
            return False
    return True


def _sorted_indices(keys: list[int]) -> list[int]:
    """The indices that put `keys` in order, keeping equal ones in theirs."""
    count = len(keys)
    packed = [keys[index] * count + index for index in range(count)]
    packed.sort()
    return [key % count for key in packed]
