"""Changes to a trial. Most keep the module valid or legalizable, so that they get past the validator."""

import functools
import struct

import spirula
from spirula._core.formats.reader import read_module
from spirula._core.grammar import op, specs
from spirula._core.pipeline.boundary import make_target
from spirula._core.validate.gate import errors_in
from support.fuzzing.detours import detour
from support.fuzzing.trial import TARGETS
from support.mutation.mutate import Mutator
from support.mutation.stream import Instruction
from support.rulefiles import target_options

_EXTREMES = (0, 1, 2, 3, 31, 32, 33, 64, 255, 0xFFFF, 0x10000, 0x3FFFFF, 0x7F800000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)
_NEWER = 1 << 28  # Neither a value nor a bit of any enumeration.
_TOKENS = (
    *'"\\%=;!|-é\0\n\r', "0x", "!0", "!0xFFFFFFFF", "!0x10000", "%0", "%4294967295", "%99999999999", "1e999",
    "0x1p+99999", "-0", ".5", "nan", "9" * 5000, "OpUnknown(1, 2)", "; Version: 9.9\n",
)  # fmt: skip


def damage(data, random):
    """A changed trial."""
    target, module = data[:1] or b"\0", data[1:]
    roll = random.random()
    mutator = _mutator(module)
    if roll < 0.02:
        return bytes([random.randrange(len(TARGETS))]) + module
    if mutator is None:
        return target + (_change_text if module.isascii() and roll < 0.8 else _change_bytes)(module, random)
    if roll < 0.07:
        return target + _change_bytes(module, random)
    if roll < 0.13:
        return target + _change_text(_as_text(module, random), random)
    if roll < 0.5:
        return target + (_change_structure(mutator, random) or module)
    # Keep only the changes that break no further rule, unless legalizing mends it.
    broken = _lasting_faults(target, module)
    for _ in range(random.choice((3, 6))):
        changed = _change_structure(mutator, random)
        if changed and _lasting_faults(target, changed) <= broken:
            module, mutator = changed, _mutator(changed) or mutator
    return target + module


def _lasting_faults(target, module):
    rules = make_target(target_options(*TARGETS[target[0] % len(TARGETS)]))
    try:
        return {problem.rule for problem in errors_in(read_module(module), rules) if not problem.is_fixable}
    except spirula.InputError:
        return {"unreadable"}
    except Exception:  # Keep the change, so that the trial reports this.
        return set()


@functools.lru_cache(16)
def _mutator(module):
    try:
        mutator = Mutator(module) if _is_whole(module) else None
    except (AssertionError, AttributeError, LookupError, UnicodeError):  # It takes its input to be decodable.
        return None
    return mutator if mutator and mutator.position else None


def _is_whole(module):
    at = 20
    while at + 4 <= len(module) and (length := int.from_bytes(module[at + 2 : at + 4], "little")):
        at += 4 * length
    return at == len(module) and module.startswith(b"\x03\x02\x23\x07")


def _change_structure(mutator, random):
    changes = (_any_change, _same_type, detour, _unknown_value, _extreme, _hint, _repeat, _reroute, _newer)
    (change,) = random.choices(changes, (4, 2, 4, 1, 1, 1, 1, 1, 1))
    try:
        return change(mutator, random)
    except (AssertionError, AttributeError, LookupError, ValueError):  # The module lacks what this change needs.
        return None


def _any_change(mutator, random):
    return mutator.mutant(random)[0]


def _edited(mutator, edits, new_ids=0):
    bound = struct.unpack_from("<I", mutator.header, 12)[0]
    header = mutator.header[:12] + struct.pack("<I", (bound + new_ids) & 0xFFFFFFFF) + mutator.header[16:]
    encoded = list(mutator.encoded)
    for at, instructions in edits.items():
        encoded[at] = b"".join(inst.encode() for inst in instructions)
    return header + b"".join(encoded)


def _value_operand(mutator, random):
    """Where a value is used, as which operand, and its type."""
    types = {inst.result: inst.type for inst in mutator.instructions if inst.type and inst.opcode != op.Function}
    uses = [
        (at, index, types[word.value])
        for at, inst in enumerate(mutator.instructions)
        if inst.result or mutator.function_start[at]
        for index, word in enumerate(inst.operands)
        if word.is_id and word.value in types
    ]
    return random.choice(uses)


def _with_operand(inst, index, value):
    return inst.with_operands(index, index + 1, [inst.operands[index]._replace(value=value)])


def _same_type(mutator, random):
    at, index, wanted = _value_operand(mutator, random)
    scopes = (0, mutator.function_start[at])
    earlier = zip(mutator.instructions[:at], mutator.function_start, strict=False)
    others = [inst.result for inst, start in earlier if inst.type == wanted and start in scopes]
    return _edited(mutator, {at: [_with_operand(mutator.instructions[at], index, random.choice(others))]})


def _unknown_value(mutator, random):
    """An operand becomes undefined, null or a copy, which folding and pointer tracing must all expect."""
    at, index, wanted = _value_operand(mutator, random)
    inst, fresh = mutator.instructions[at], struct.unpack_from("<I", mutator.header, 12)[0]
    opcode = random.choice((op.Undef, op.ConstantNull, op.CopyObject))
    user = _with_operand(inst, index, fresh)
    if opcode == op.CopyObject:
        return _edited(mutator, {at: [Instruction(opcode, None, wanted, fresh, (inst.operands[index],)), user]}, 1)
    home = mutator.position[wanted]
    declarations = [mutator.instructions[home], Instruction(opcode, None, wanted, fresh, ())]
    return _edited(mutator, {home: declarations, at: [user]}, 1)


def _extreme(mutator, random):
    numbers = (op.Constant, op.SpecConstant, op.Decorate, op.MemberDecorate, op.ExecutionMode, op.CompositeExtract)
    at = random.choice([at for at, inst in enumerate(mutator.instructions) if inst.opcode in numbers])
    inst = mutator.instructions[at]
    return _edited(mutator, {at: [_with_operand(inst, len(inst.operands) - 1, random.choice(_EXTREMES))]})


def _hint(mutator, random):
    """Inline or DontInline, Unroll or DontUnroll, Flatten or DontFlatten."""
    masks = {op.Function: 0, op.SelectionMerge: 1, op.LoopMerge: 2}
    at = random.choice([at for at, inst in enumerate(mutator.instructions) if inst.opcode in masks])
    inst = mutator.instructions[at]
    return _edited(mutator, {at: [_with_operand(inst, masks[inst.opcode], random.randrange(3))]})


def _reroute(mutator, random):
    """A branch or a merge names another block, or a merge goes."""
    merges = (op.SelectionMerge, op.LoopMerge)
    endings = (*merges, op.Branch, op.BranchConditional, op.Switch)
    at = random.choice([at for at, inst in enumerate(mutator.instructions) if inst.opcode in endings])
    inst, function = mutator.instructions[at], mutator.function_start[at]
    if inst.opcode in merges and random.random() < 0.3:
        return _edited(mutator, {at: []})
    placed = zip(mutator.instructions, mutator.function_start, strict=False)
    labels = [each.result for each, start in placed if each.opcode == op.Label and start == function]
    index = random.choice([index for index, word in enumerate(inst.operands) if word.is_id and word.value in labels])
    return _edited(mutator, {at: [_with_operand(inst, index, random.choice(labels))]})


def _newer(mutator, random):
    """An enumerant becomes one that the grammar lacks, and an unknown capability excuses it."""
    places = {}
    for at, inst in enumerate(mutator.instructions):
        for index, word in enumerate(inst.operands):
            if word.kind.category in (specs.VALUE_ENUM, specs.BIT_ENUM):
                places.setdefault(word.kind.name, []).append((at, index))
    at, index = random.choice(random.choice(list(places.values())))
    first, inst = mutator.instructions[0], mutator.instructions[at]
    edits = {at: [_with_operand(inst, index, _NEWER)]}
    edits[0] = [_with_operand(first, 0, _NEWER), *edits.get(0, [first])]
    return _edited(mutator, edits)


def _repeat(mutator, random):
    at = random.randrange(len(mutator.instructions))
    inst = mutator.instructions[at]
    copy = inst._replace(result=struct.unpack_from("<I", mutator.header, 12)[0]) if inst.result else inst
    return _edited(mutator, {at: [inst, copy]}, 1)


def _change_bytes(module, random):
    at = random.randrange(len(module) + 1)
    word = at & ~3
    return random.choice(
        (
            module[:at],
            module[:word] + module[word + 4 :],
            module[:at] + random.randbytes(1) + module[at + 1 :],
            module[:word] + struct.pack("<I", random.choice(_EXTREMES)) + module[word + 4 :],
            module[:word] + module[random.randrange(len(module) + 1) & ~3 :],
        )
    )


def _as_text(module, random):
    try:
        return spirula.disassemble(module, raw_id=random.random() < 0.3, indent=False).encode(errors="replace")
    except spirula.SpirulaError:
        return ", ".join(hex(word) for (word,) in struct.iter_unpack("<I", module)).encode()


def _change_text(text, random):
    lines = text.split(b"\n")
    at = random.randrange(len(lines))
    words = lines[at].split(b" ")
    index = random.randrange(len(words))
    other = random.choice(random.choice(lines).split(b" "))
    token = random.choice((other, other, b"", random.choice(_TOKENS).encode(), b"%d" % random.choice(_EXTREMES)))
    words[index] = random.choice((token, token, words[index] + token, token + b" " + words[index]))
    lines[at] = b" ".join(words)
    return b"\n".join(lines)
