"""Rewriting the instructions that use a reference: loads, stores, atomics, image instructions and all others."""

from __future__ import annotations

from spirula._core.analysis.layout import SCALAR, Layout
from spirula._core.analysis.twins import are_twins
from spirula._core.grammar import MemoryAccess, StorageClass, op
from spirula._core.grammar.opset import OpSet
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final, final
from spirula._core.ir.describe import opcode_name, quoted
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.operands import second_mask_position
from spirula._core.legalize.emit.atomics import can_be_plain, emit_plain
from spirula._core.legalize.emit.derivations import mark_non_uniform
from spirula._core.legalize.emit.forks import Fork
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.emit.references import Choice, Reference
from spirula._core.legalize.refusals import place_name, plain_refusal
from spirula._core.legalize.trace.carriers import is_aggregate, is_untyped
from spirula._core.legalize.trace.paths import seen_as
from spirula._core.legalize.trace.places import FORGED, NULL, TracedPlace
from spirula._core.legalize.types.conversion import can_convert, convert
from spirula._core.semantics.accesses import WRITTEN, known_access
from spirula._core.semantics.storage import UNSHARED_CLASSES

_KEEPS_OPERANDS: Final = OpSet(op.Store, op.ReturnValue, op.CompositeConstruct, op.CompositeInsert)
_ORDERING: Final = MemoryAccess.MakePointerAvailable | MemoryAccess.MakePointerVisible | MemoryAccess.NonPrivatePointer


def rewrite_load(frame: Frame, load: Inst) -> None:
    held = load.pointer.type.pointee
    if frame.carriers.cells(held) and not frame.carriers.cells(load.type):
        message = f"a {quoted(load.type)} is loaded from where a {quoted(held)} is kept"
        raise plain_refusal(load, "pointee-mismatch", message, "load it as the type that it is kept as")
    reference = frame.references(load.pointer)[0]
    if load.type.is_handle and frame.carriers.cells(load.type) and not _any_holder(reference):
        _load_handle(frame, load, reference)
        return
    loaded = read(frame, load, 0, load.type, _memory_operands(frame, load.args[1:]))
    if frame.stays_encoded(load):
        frame.define_words(load, [frame.encoder.word(loaded, index) for index in range(frame.fact(load)[0].word_count)])
    elif frame.carriers.cells(load.type) and not is_aggregate(load.type):
        frame.define(load, frame.encoder.from_token(loaded, frame.fact(load)))
    else:
        frame.values[load] = loaded


def _any_holder(reference: Reference) -> bool:
    return any(choice.place.root.cells for choice in reference.choices)


def _load_handle(frame: Frame, load: Inst, reference: Reference) -> None:
    choices = [_seen_as(frame, choice, load.pointer, load.type) for choice in reference.choices]
    frame.traced[load] = _as_handle(frame, Reference(choices, reference.selector), load.type)
    pointer = frame.direct(load.pointer)
    if pointer is not None and choices:
        kept = frame.cursor.spare(frame.copy(load, [pointer, *_memory_operands(frame, load.args[1:])]))
        kept.type = _held_type(load.pointer, pointer, reference.choices[0].place, load.type)
        frame.values[load] = kept
        mark_non_uniform(frame, load, kept)


def _seen_as(frame: Frame, choice: Choice, pointer: Inst, of_type: Inst) -> Choice:
    return Choice(seen_as(frame.known, choice.place, pointer, of_type), choice.case, choice.indices)


def _held_type(old: Inst, new: Inst, place: TracedPlace, accessed: Inst) -> Inst:
    """The type with which to load or store through the pointer that stands for `old`."""
    if not is_untyped(new.type):
        return new.type.pointee
    return accessed if is_untyped(old.type) or place.type is NOTHING else place.type


def _as_handle(frame: Frame, reference: Reference, of_type: Inst) -> list[Reference]:
    if of_type.op != op.TypeSampledImage:
        return [reference]
    return [reference, Reference([Choice(frame.places.null, 0, [])])]


def image_of_texel(frame: Frame, inst: Inst) -> Reference:
    """An OpImageTexelPointer into a variable that holds an image means the image that it holds."""
    held = frame.instance.texel_images.get(inst)
    if held is None:
        return frame.references(inst.args[-3])[0]
    return frame.encoder.from_token(read(frame, inst, 0, inst.args[0].type.pointee, []), held)[0]


def rewrite_store(frame: Frame, store: Inst) -> None:
    if frame.carriers.cells(store.stored.type) and not frame.carriers.cells(store.pointer.type.pointee):
        message = f"a {quoted(store.stored.type)} is stored where a {quoted(store.pointer.type.pointee)} belongs"
        raise plain_refusal(store, "pointee-mismatch", message, "store it in a variable of its own type")
    write(frame, store, 0, frame.data(store.stored), _memory_operands(frame, store.args[2:]))


def rewrite_copy(frame: Frame, copy: Inst) -> None:
    target, source = frame.direct(copy.pointer), frame.direct(copy.source)
    declared = _copied_type(copy.pointer, copy.source)
    is_alike = target is not None and source is not None and _can_copy(target, source, declared)
    if target is not None and source is not None and is_alike and not frame.carriers.cells(declared):
        is_unshared = target.type.storage_class in UNSHARED_CLASSES or source.type.storage_class in UNSHARED_CLASSES
        if is_unshared and any(mask & _ORDERING for mask in _masks(copy.args[2:])):
            _copy_by_value(frame, copy)
        else:
            frame.copy(copy, [target, source, *_memory_operands(frame, copy.args[2:])])
    elif not (frame.is_reference(copy.pointer) and frame.is_reference(copy.source)) and is_alike:
        rewrite_use(frame, copy)
    else:
        _copy_by_value(frame, copy)


def _copied_type(target: Inst, source: Inst) -> Inst:
    return target.type.pointee if is_untyped(source.type) else source.type.pointee


def _can_copy(target: Inst, source: Inst, declared: Inst) -> bool:
    if is_untyped(target.type) or is_untyped(source.type):
        return _copied_type(target, source) is declared
    return target.type.pointee is source.type.pointee


def _copy_by_value(frame: Frame, copy: Inst) -> None:
    operands = _memory_operands(frame, copy.args[2:])
    second = second_mask_position(operands)
    for_target, for_source = operands[:second], operands[second:] or operands[:second]
    declared = _copied_type(copy.pointer, copy.source)
    value = read(frame, copy, 1, declared, _without(for_source, MemoryAccess.MakePointerAvailable))
    write(frame, copy, 0, value, _without(for_target, MemoryAccess.MakePointerVisible))


def _masks(operands: list[Inst]) -> list[int]:
    """A copy has up to two sets of memory operands."""
    second = second_mask_position(operands)
    return [mask.value for mask in operands[:1] + operands[second : second + 1]]


def read(frame: Frame, use: Inst, position: int, declared: Inst, operands: list[Inst]) -> Inst:
    """The value that an operand of `use` points to, as the data for a value of the `declared` type."""
    wanted = frame.tokens.lowered(declared)
    fork = Fork(frame, use, [position], reads=True)
    while fork.advance():
        choice = fork.choice(position)
        root = choice.place.root
        if frame.known.is_erased(frame.instance, root):
            loaded = frame.encoder.to_token(frame.encoder.from_words([], frame.known.contents(frame.instance, root)))
        elif frame.carriers.cells(declared) and not root.cells:
            loaded = _resource_tokens(frame, use, _seen_as(frame, choice, use.args[position], declared))
        else:
            pointer = fork.operand(position)
            held = _held_type(use.args[position], pointer, choice.place, declared)
            args = [pointer, *_suited(pointer, held, operands)]
            loaded = frame.copy(use, args) if use.op == op.Load else frame.out.emit(op.Load, NOTHING, args)
            loaded.type = held
        fork.finish(_converted(frame, use, position, choice.place, loaded, wanted))
    return fork.join(wanted)


def write(frame: Frame, use: Inst, position: int, value: Inst, operands: list[Inst]) -> None:
    fork = Fork(frame, use, [position], writes=True)
    while fork.advance():
        place = fork.choice(position).place
        if not frame.known.is_erased(frame.instance, place.root):
            pointer = fork.operand(position)
            held = _held_type(use.args[position], pointer, place, value.type)
            stored = _converted(frame, use, position, place, value, held)
            frame.out.emit(op.Store, NOTHING, [pointer, stored, *_suited(pointer, held, operands)])
        fork.finish(NOTHING)
    fork.join(NOTHING)


def _converted(frame: Frame, use: Inst, position: int, place: TracedPlace, value: Inst, wanted: Inst) -> Inst:
    if value.type is wanted:
        return value
    # Where the pointer's type is true, a value of another type is the front end's mistake, for the validator to report.
    is_truly_typed = use.op != op.FunctionCall and use.args[position].type.pointee is place.type
    if is_truly_typed and not are_twins(value.type, wanted):
        return value
    converted = convert(frame.out, value, wanted) if can_convert(value.type, wanted) else None
    if converted is None:
        other = value.type if wanted is place.type else wanted
        message = (
            f"{place_name(frame.instance, place)} is a {quoted(place.type)}, which can't be used as a {quoted(other)}"
        )
        help = "the two types must have the same members, of the same sizes"
        raise frame.refusal(use, position, place.root, "pointee-mismatch", message, help)
    return converted


@final
class _Partial:
    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        self.parts: list[Inst] = []


def _resource_tokens(frame: Frame, load: Inst, whole: Choice) -> Inst:
    """Loading resources reads nothing: it gives the tokens for their places."""
    stack = [_Partial(whole)]
    while True:
        top = stack[-1]
        place, count = top.choice.place, len(top.parts)
        if not frame.carriers.cells(place.type):
            done = frame.load(top.choice, is_marked=False)
        elif place.type.is_pointer:
            forged = frame.places.whole(frame.places.root(load, FORGED))
            done = frame.encoder.to_token([Reference([Choice(forged, 0, [])])])
        elif place.type.is_handle:
            done = frame.encoder.to_token(_as_handle(frame, Reference([top.choice]), place.type))
        elif count < place.type.part_count:
            part = frame.places.element_of_loaded(place, count, frame.known.site(load))
            element = [frame.cursor.constant(count)] * (part.slots - place.slots)
            stack.append(_Partial(Choice(part, 0, top.choice.indices + element)))
            continue
        else:
            done = frame.encoder.construct(frame.tokens.lowered(place.type), top.parts)
        stack.pop()
        if not stack:
            return done
        stack[-1].parts.append(done)


def rewrite_use(frame: Frame, inst: Inst) -> None:
    """Any other instruction with references among its operands."""
    positions = [position for position, arg in enumerate(inst.args) if frame.is_reference(arg)]
    is_atomic = instruction(inst.op).group == "Atomic"
    fork = Fork(frame, inst, positions, writes=known_access(inst.op) & WRITTEN != 0)
    if inst.op == op.ConvertPtrToU or inst.op == op.Bitcast:
        _refuse_use(frame, inst, positions[0], "a logical pointer has no address to give as an integer")
    if fork.is_branching and (inst.op == op.ReturnValue or inst.op == op.Phi or inst.type.is_pointer):
        _refuse_use(frame, inst, positions[0], f"this {opcode_name(inst.op)} can't choose among variables")
    for position in positions if inst.op != op.ReturnValue else []:
        _require_plain_memory(frame, inst, position)
    while fork.advance():
        args = [fork.operand(n) if n in positions else frame.value(arg) for n, arg in enumerate(inst.args)]
        if inst.op in _KEEPS_OPERANDS:
            args = [frame.true_to_type(old, new) for old, new in zip(inst.args, args, strict=True)]
        if is_atomic and args[0].type.storage_class in UNSHARED_CLASSES and can_be_plain(frame.known, inst, args[0]):
            fork.finish(emit_plain(frame.out, inst, args))
        elif inst.op == op.ArrayLength and is_untyped(args[0].type):
            block = _held_type(inst.args[0], args[0], fork.choice(0).place, inst.args[0].type.pointee)
            fork.finish(frame.out.emit(op.UntypedArrayLengthKHR, inst.type, [block, *args]))
        else:
            fork.finish(frame.copy(inst, args))
    result = fork.join(inst.type)
    if result is not NOTHING:
        frame.values[inst] = result


def _require_plain_memory(frame: Frame, inst: Inst, position: int) -> None:
    """What a holder keeps becomes tags and indices, which only loads, stores and copies are rewritten to understand."""
    for choice in frame.references(inst.args[position])[0].choices:
        place = choice.place
        if place.root.cells and frame.carriers.cells(place.type):
            name = place_name(frame.instance, place)
            message = f"{opcode_name(inst.op)} can't take {name}, which holds pointers or handles"
            raise frame.refusal(inst, position, place.root, "pointer-use", message, "load what it holds, and pass that")


def _refuse_use(frame: Frame, inst: Inst, position: int, message: str) -> None:
    for choice in frame.references(inst.args[position])[0].choices:
        if choice.place.root.kind != NULL:
            raise frame.refusal(inst, position, choice.place.root, "pointer-use", message, "use an index instead")


def _memory_operands(frame: Frame, args: list[Inst]) -> list[Inst]:
    return [frame.value(arg) for arg in args]


def _without(operands: list[Inst], bits: int) -> list[Inst]:
    """Memory operands less some of the ordering bits and their scopes."""
    if not operands or not operands[0].value & bits:
        return operands
    mask = operands[0].value
    kept = [literal(mask & ~bits)]
    position = 1
    for bit in (MemoryAccess.Aligned, MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible):
        if mask & bit:
            kept += [] if bit & bits else [operands[position]]
            position += 1
    return kept + operands[position:]


def _suited(pointer: Inst, held: Inst, operands: list[Inst]) -> list[Inst]:
    """The memory operands for the storage class that the pointer has turned out to have."""
    if pointer.type.storage_class in UNSHARED_CLASSES:
        return _without(operands, _ORDERING)
    mask = operands[0].value if operands else 0
    if pointer.type.storage_class != StorageClass.PhysicalStorageBuffer or mask & MemoryAccess.Aligned:
        return operands
    alignment = Layout().alignment(held, SCALAR)
    return [literal(mask | MemoryAccess.Aligned), literal(alignment), *operands[1:]]
