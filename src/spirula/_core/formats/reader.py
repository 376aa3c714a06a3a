"""A binary to the IR.

Words that can't be decoded raise an `InputError`. Instructions that can't be put in their place become
`Module.problems`. Everything else is taken as it is, for the validator to judge.
"""

from __future__ import annotations

from librt.strings import read_i8, read_u32_le

from spirula._core.errors import InputError
from spirula._core.formats.decoder import Decoder
from spirula._core.formats.skimming import Skimmer
from spirula._core.formats.words import HEADER_WORDS, little_endian, truncated, word_at
from spirula._core.grammar import debug, op, specs
from spirula._core.grammar.generated import tables
from spirula._core.grammar.opset import TERMINATORS, VARIABLES, OpSet
from spirula._core.grammar.unknown import unknown_parameters, unreadable
from spirula._core.hints import Final, final, i32, i64
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import DEBUG_MARKERS, debug_kind, is_debug, is_older_debug
from spirula._core.ir.describe import explain, opcode_name, quoted
from spirula._core.ir.module import EntryPoint, Module
from spirula._core.ir.nodes import NOTHING, NOWHERE, UNDEFINED, WHOLE, Annotation, Inst, Location, Name
from spirula._core.ir.problem import NO_OPERAND, RESULT_TYPE, Problem

_MAX_GROUP_DECORATIONS: Final = 1_000_000
_MAX_TYPE_SIZE: Final = 16_384  # Passes work on each component of a vector, and on each bit of a number.
_SHORT: Final = 16  # Adding to a tuple copies it, so longer ones are completed at the end.

_CAPABILITIES: Final = 1
_EXTENSIONS: Final = 2
_IMPORTS: Final = 3
_MEMORY_MODEL: Final = 4
_ENTRY_POINTS: Final = 5
_EXECUTION_MODES: Final = 6
_SOURCES: Final = 7
_NAMES: Final = 8
_PROCESSES: Final = 9
_ANNOTATIONS: Final = 10
_DECLARATIONS: Final = 11
_SECTIONS: Final[list[tuple[str, list[int]]]] = [
    ("", []),
    ("capabilities", [op.Capability, op.ConditionalCapabilityINTEL]),
    ("extensions", [op.Extension, op.ConditionalExtensionINTEL]),
    ("imported instruction sets", [op.ExtInstImport]),
    ("memory model", [op.MemoryModel, op.SamplerImageAddressingModeNV]),
    ("entry points", [op.EntryPoint, op.ConditionalEntryPointINTEL]),
    ("execution modes", [op.ExecutionMode, op.ExecutionModeId]),
    ("strings and sources", [op.String, op.Source, op.SourceContinued, op.SourceExtension]),
    ("names", [op.Name, op.MemberName]),
    ("OpModuleProcessed instructions", [op.ModuleProcessed]),
    ("decorations", [op.Decorate, op.DecorateId, op.DecorateString, op.MemberDecorate, op.MemberDecorateString,
                     op.MemberDecorateIdEXT, op.DecorationGroup, op.GroupDecorate, op.GroupMemberDecorate,
                     op.AliasDomainDeclINTEL, op.AliasScopeDeclINTEL, op.AliasScopeListDeclINTEL]),
    ("types, constants, variables and functions", []),
]  # fmt: skip
_DECORATES_WHOLE: Final = OpSet(op.Decorate, op.DecorateId, op.DecorateString)
_DECORATES: Final[OpSet] = _DECORATES_WHOLE.plus(op.MemberDecorate, op.MemberDecorateString, op.MemberDecorateIdEXT)
_DESCRIBE_PARAMETERS: Final = OpSet(debug.DebugDeclare, debug.DebugValue)


def _section_table() -> bytes:
    """Each opcode's section, or 0 for what belongs among the declarations and in functions."""
    table = bytearray(tables.OP_LIMIT)
    for section, (_, opcodes) in enumerate(_SECTIONS):
        for opcode in opcodes:
            table[opcode] = section
    return bytes(table)


_SECTION_OF: Final = _section_table()
_DECORATIONS: Final[specs.OperandKind] = specs.operand_kind("Decoration")


def follows_names(opcode: int) -> bool:
    return opcode >= len(_SECTION_OF) or not 0 < _SECTION_OF[opcode] <= _NAMES


def read_module(data: bytes) -> Module:
    reader = _Reader(little_endian(data))
    try:
        return reader.read()
    except InputError as error:
        # An id with two definitions is read as the first, which can make a later instruction look malformed.
        causes = [explain(problem) for problem in reader.module.problems if problem.rule == "id-redefined"]
        if causes:
            raise InputError(error.message, (*causes, *error.diagnostics)) from None
        raise


def skim_module(data: bytes) -> Module | None:
    """The module without arithmetic and debug info, fit only for reflection. None if `read_module` finds faults."""
    reader = _Reader(little_endian(data))
    reader.skimmer = Skimmer(reader.module, reader.decoder)
    try:
        module = reader.read()
    except InputError:
        return None
    return None if module.problems else module


@final
class _Reader:
    def __init__(self, data: bytes) -> None:
        self.module: Final = Module(word_at(data, 1), word_at(data, 2))
        self.module.bound = word_at(data, 3)
        self.module.schema = word_at(data, 4)
        self.decoder: Final = Decoder(data, self.module.problems)
        self.skimmer: Skimmer | None = None
        self.position: i32 = 0
        self.section = _CAPABILITIES
        self.function: Function | None = None
        self.block: Block | None = None
        self.loc: Location | None = None
        self.markers: list[Inst] = []  # those of `loc`, until an instruction follows them
        self.more_names: dict[Inst, list[Name]] = {}
        self.more_annotations: dict[Inst, list[Annotation]] = {}
        self.group_uses: list[Inst] = []
        self.group_targets: dict[Inst, dict[tuple[int, int], Annotation]] = {}
        self.group_decorations = 0
        self.last_misplaced = -1
        self.has_early_debug_info = False
        self.early_debug_info: list[Inst] = []

    def read(self) -> Module:
        decoder = self.decoder
        skimmer = self.skimmer
        data, sections = decoder.data, _SECTION_OF
        length: i64 = len(data) // 4
        at: i64 = HEADER_WORDS
        while at < length:
            first = i64(read_u32_le(data, 4 * at))
            code = first & 0xFFFF
            end = at + (first >> 16)
            decoder.start, decoder.at, decoder.end = at, at + 1, end
            spec = specs.core_instruction(code)
            if end == at:
                raise decoder.error("has a word count of 0")
            if end > length:
                raise truncated(f"the instruction at word {at} runs past the end of the file")
            if spec is None:
                raise decoder.unknown(unreadable("opcode", code))
            self.position += 1
            section = read_i8(sections, code)
            if section == 0:
                self.section = _DECLARATIONS
                if skimmer is None or not skimmer.skips(spec, self.block, is_in_function=self.function is not None):
                    self.place(decoder.instruction(spec))
            else:
                self.read_preamble(spec, int(section))
            at = end
        self.finish()
        return self.module

    def report(self, rule: str, message: str, inst: Inst | None = None, operand: int = NO_OPERAND) -> None:
        self.module.problems.append(Problem(rule, message, inst, operand))

    def misplaced(self, message: str, inst: Inst | None) -> None:
        # One stray instruction puts the whole run after it out of place.
        if self.position != self.last_misplaced + 1:
            self.report("module-layout", message, inst)
        self.last_misplaced = self.position

    def read_preamble(self, spec: specs.InstructionSpec, section: int) -> None:
        decoder, code = self.decoder, spec.opcode
        inst: Inst | None = None
        if section == _NAMES:
            target = decoder.node(decoder.word())
            member = WHOLE if code == op.Name else int(decoder.word())
            self.add_name(target, Name(decoder.last_string(), member, self.position))
        elif code in _DECORATES:
            self.read_decoration(code)
        else:
            inst = decoder.instruction(spec)
            inst.position = self.position
            self.add_to_preamble(inst, section)
        if section < self.section:
            self.misplaced(f"{spec.name} must come before the module's {_SECTIONS[self.section][0]}", inst)
        else:
            self.section = section

    def read_decoration(self, code: int) -> None:
        decoder = self.decoder
        target = decoder.node(decoder.word())
        member = WHOLE if code in _DECORATES_WHOLE else int(decoder.word())
        kind = int(decoder.word())
        enumerant = _DECORATIONS.enumerant(kind)
        args = decoder.decoration_operands(unknown_parameters(code) if enumerant is None else enumerant.parameters)
        self.annotate(target, Annotation(code, kind, member, args, self.position))

    def add_name(self, target: Inst, name: Name) -> None:
        if len(target.names) < _SHORT:
            target.add_name(name)
        else:
            self.more_names.setdefault(target, []).append(name)

    def annotate(self, target: Inst, annotation: Annotation) -> None:
        if len(target.annotations) < _SHORT:
            target.annotate(annotation)
        else:
            self.more_annotations.setdefault(target, []).append(annotation)

    def attach_the_rest(self) -> None:
        for target, names in self.more_names.items():
            target.names += tuple(names)
        for target, rest in self.more_annotations.items():
            target.annotations += tuple(rest)
        self.more_names.clear()
        self.more_annotations.clear()

    def add_to_preamble(self, inst: Inst, section: int) -> None:
        module = self.module
        if section == _CAPABILITIES:
            module.capabilities.append(inst)
        elif section == _EXTENSIONS:
            module.extensions.append(inst)
        elif section == _IMPORTS:
            module.imports.append(inst)
            known_set = specs.extended_set_named(inst.text)
            if known_set is not None:
                self.decoder.sets[inst] = known_set
        elif section == _MEMORY_MODEL:
            module.memory_model.insert(0 if inst.op == op.MemoryModel else len(module.memory_model), inst)
        elif section == _ENTRY_POINTS:
            module.entry_points.append(EntryPoint(inst))
        elif section == _EXECUTION_MODES:
            module.execution_modes.append(inst)
        elif section == _SOURCES:
            module.sources.append(inst)
        elif section == _PROCESSES:
            module.processes.append(inst)
        elif inst.op == op.GroupDecorate or inst.op == op.GroupMemberDecorate:
            self.group_uses.append(inst)
        elif inst.op == op.DecorationGroup:
            module.decoration_groups.append(inst)
        else:
            module.globals.append(inst)  # Alias scopes lead the globals, so they are written before any type.

    def place(self, inst: Inst) -> None:
        inst.position = self.position
        code = inst.op
        if code == op.Line or code == op.NoLine or (code > debug.BASE and self.function and code in DEBUG_MARKERS):
            self.add_marker(inst)
            return
        if self.loc is not None:
            self.locate(inst)
        block = self.block
        if block is None or code == op.Label or code == op.Function or code == op.FunctionEnd:
            self.place_outside_block(inst)
            return
        inst.block = block
        block.insts.append(inst)
        if inst.id == 0 and code in TERMINATORS:
            block.note_ending()
            self.block = None
            self.loc = None
            if self.has_early_debug_info:
                self.move_leading_debug_info(block)

    def move_leading_debug_info(self, block: Block) -> None:
        """Debug info may stand before a block, and the older sets among variables and phis. The IR has it after."""
        early = len(self.early_debug_info)
        insts, self.early_debug_info = self.early_debug_info + block.insts, []
        count = 0
        while (
            count < early or is_older_debug(insts[count]) or insts[count].op == op.Phi or insts[count].op in VARIABLES
        ):
            insts[count].block = block
            count += 1
        leading = [inst for inst in insts[:count] if not is_debug(inst)]
        block.insts = leading + [inst for inst in insts[:count] if is_debug(inst)] + insts[count:]

    def locate(self, inst: Inst) -> None:
        loc = self.loc
        if loc is not None:
            inst.loc = loc
            if loc.anchor < 0:
                loc.anchor, loc.markers = inst.position, tuple(self.markers)
                self.markers.clear()

    def add_marker(self, marker: Inst) -> None:
        self.markers.append(marker)
        marker.block = self.block
        loc, kind = self.loc or NOWHERE, debug_kind(marker)
        if kind < 0:
            self.loc = Location(marker if marker.op == op.Line else None, loc.debug_line, loc.scope)
        elif kind == debug.DebugLine or kind == debug.DebugNoLine:
            self.loc = Location(loc.line, marker if kind == debug.DebugLine else None, loc.scope)
        else:
            self.loc = Location(loc.line, loc.debug_line, marker if kind == debug.DebugScope else None)

    def place_outside_block(self, inst: Inst) -> None:
        module, function, code = self.module, self.function, inst.op
        if self.block is not None:
            last = self.block.insts[-1] if self.block.insts else self.block.label
            self.report("block-terminator", f"block {quoted(self.block.label)} doesn't end with a terminator", last)
            self.block = None
        if code == op.Function:
            if function is not None:
                self.misplaced(f"function {quoted(function.inst)} has no OpFunctionEnd before the next one", inst)
            self.function = Function(inst)
            module.functions.append(self.function)
        elif function is None:
            is_ending = inst.id == 0 and code in TERMINATORS
            if code == op.Label or code == op.FunctionEnd or code == op.FunctionParameter or is_ending:
                self.misplaced(f"{opcode_name(code)} must be inside a function", inst)
                return
            if op.TypeInt <= code <= op.TypeMatrix:
                self.check_type_size(inst)
            if self.skimmer is not None and inst.type is NOTHING:
                self.skimmer.note_declaration(inst)
            module.globals.append(inst)
            if code > debug.BASE and is_older_debug(inst):
                self.has_early_debug_info = True
            if module.functions:
                module.trailing[inst] = module.functions[-1]
        elif code == op.Label:
            self.block = Block(function, inst)
            function.blocks.append(self.block)
        elif code == op.FunctionEnd:
            function.end = inst
            self.early_debug_info = []
            self.function = None
            self.loc = None
        elif code == op.FunctionParameter and not function.blocks:
            function.header.append(inst)
        elif is_older_debug(inst) or inst.op in _DESCRIBE_PARAMETERS:
            self.has_early_debug_info = True
            self.early_debug_info.append(inst)
        else:
            self.misplaced(f"{opcode_name(code)} must be inside a block, after an OpLabel and up to a terminator", inst)

    def check_type_size(self, declaration: Inst) -> None:
        is_number = declaration.op <= op.TypeFloat
        operand = 0 if is_number else 1
        size = declaration.args[operand].value
        if size > _MAX_TYPE_SIZE:
            unit = "bits" if is_number else "components" if declaration.op == op.TypeVector else "columns"
            self.report(
                "type-size", f"the type has {size:,} {unit}; the limit is {_MAX_TYPE_SIZE:,}", declaration, operand
            )

    def finish(self) -> None:
        if self.function is not None:
            raise truncated(f"the file ends inside function {quoted(self.function.inst)}")
        self.locate(self.module.end)
        self.attach_the_rest()
        self.module.forward_forms = self.decoder.forward_forms
        if self.group_uses:
            for use in self.group_uses:
                self.apply_group(use)
            self.attach_the_rest()
        if self.decoder.undefined_count:
            self.report_undefined()

    def apply_group(self, use: Inst) -> None:
        """Decoration groups are only a shorthand, so the IR has the decorations on their targets."""
        group = use.args[0]
        step = 1 if use.op == op.GroupDecorate else 2
        if group.op != op.DecorationGroup or any(arg.op == op.DecorationGroup for arg in use.args[1:]):
            self.report("decoration-group", "only the first operand must be an OpDecorationGroup", use)
            return
        if step == 1 and len(set(use.args)) < len(use.args):
            self.report("decoration-group", "a group is applied to one target twice", use)
        if group.position > use.position:
            self.report("decoration-group", "a group must be declared before it is applied", use, 0)
        self.group_decorations += (len(use.args) - 1) // step * len(group.annotations)
        if self.group_decorations > _MAX_GROUP_DECORATIONS:
            raise InputError(
                f"decoration groups stand for more than the limit of {_MAX_GROUP_DECORATIONS:,} decorations"
            )
        for index in range(1, len(use.args), step):
            known = self.first_decorations(use.args[index])
            if step == 2 and not group.annotations:  # Otherwise the validator sees each decoration on its member.
                struct = use.args[index]
                if struct.op != op.TypeStruct or use.args[index + 1].value >= len(struct.members):
                    self.report("decoration-group", "a group is applied to a member that doesn't exist", use, index)
            for annotation in group.annotations:
                if step == 2:
                    code = op.MemberDecorateString if annotation.op == op.DecorateString else op.MemberDecorate
                    member = use.args[index + 1].value
                    annotation = Annotation(code, annotation.kind, member, annotation.args, annotation.position)
                same = known.get((annotation.kind, annotation.member))
                if same is None or [arg.value for arg in same.args] != [arg.value for arg in annotation.args]:
                    known.setdefault((annotation.kind, annotation.member), annotation)
                    self.annotate(use.args[index], annotation)
                    self.module.grouped.add(annotation)

    def first_decorations(self, target: Inst) -> dict[tuple[int, int], Annotation]:
        """By kind and member, for a target of groups."""
        known = self.group_targets.get(target)
        if known is None:
            known = self.group_targets[target] = {}
            for annotation in target.annotations:
                known.setdefault((annotation.kind, annotation.member), annotation)
        return known

    def report_undefined(self) -> None:
        first_use: dict[Inst, tuple[Inst, int]] = {}
        for inst in self.module.instructions():
            if inst.type.op == UNDEFINED:
                first_use.setdefault(inst.type, (inst, RESULT_TYPE))
            for index, arg in enumerate(inst.args):
                if arg.op == UNDEFINED:
                    first_use.setdefault(arg, (inst, index))
        for node in self.decoder.undefined_nodes():
            user, operand = first_use.get(node, (node, NO_OPERAND))
            self.report("id-undefined", f"{quoted(node)} is used but never defined", user, operand)
