"""The signature of a clone, and the calls to it.

    %f(%part: ptr<uint>), called with &%local.rows[%i]    ->    %f(%part.root: ptr<Local>, %part.index: uint)

Each reference among the parameters becomes the roots that it is the first to need, then its words. Roots that are
only reached through holders come last.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.legalize.emit.accesses import read, write
from spirula._core.legalize.emit.forks import Fork
from spirula._core.legalize.emit.frame import Frame, Output
from spirula._core.legalize.emit.references import Choice, Reference, word_count
from spirula._core.legalize.refusals import place_name
from spirula._core.legalize.trace.carriers import is_aggregate
from spirula._core.legalize.trace.instances import Binding, Instance
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import Root
from spirula._core.semantics.decorations import MEMORY_QUALIFIERS


def result_type(output: Output, instance: Instance) -> Inst:
    declared = instance.function.return_type
    if instance.is_fixed or not instance.returned or is_aggregate(declared):
        return declared if instance.is_fixed else output.tokens.lowered(declared)
    return output.tokens.word_type(word_count(instance.returned))


def _root_groups(known: Knowledge, instance: Instance) -> list[list[Root]]:
    """The roots that are passed in front of each parameter's words, and last those that follow all parameters."""
    waiting = {root: None for root in instance.roots if not known.is_erased(instance, root)}
    groups: list[list[Root]] = []
    for parameter in instance.function.parameters:
        group: list[Root] = []
        for targets in [] if is_aggregate(parameter.type) else instance.facts.get(parameter, []):
            for place in targets.places:
                if place.root in waiting:
                    del waiting[place.root]
                    group.append(place.root)
        groups.append(group)
    return [*groups, list(waiting)]


def declare_parameters(frame: Frame) -> dict[Inst, list[Inst]]:
    """Returns the words of each parameter that is a reference."""
    instance = frame.instance
    words: dict[Inst, list[Inst]] = {}
    groups = _root_groups(frame.known, instance)
    for position, old in enumerate(instance.function.parameters):
        frame.out.loc = old.loc
        fact = instance.facts.get(old)
        if instance.is_fixed or fact is None or is_aggregate(old.type):
            new = frame.values[old] = frame.copy(old, [])
            new.type = old.type if instance.is_fixed else frame.tokens.lowered(old.type)
            continue
        only = fact[0].only
        for root in groups[position]:
            _declare_root(frame, root, old, is_whole=only is not None and only.parent is None)
        words[old] = []
        for targets in fact:
            suffixes = ["tag"] * (targets.word_count - targets.slots) + ["index"] * targets.slots
            for suffix in suffixes:
                word = frame.out.emit(op.FunctionParameter, frame.cursor.uint, [])
                words[old].append(word)
                if old.name:
                    word.rename(f"{old.name}.{suffix}")
    for root in groups[-1]:
        _declare_root(frame, root, NOTHING, is_whole=False)
    return words


def _declare_root(frame: Frame, root: Root, parameter: Inst, *, is_whole: bool) -> None:
    new = frame.passed[root] = frame.out.emit(op.FunctionParameter, frame.pointer_type(root), [])
    if parameter.name:
        new.rename(parameter.name if is_whole else f"{parameter.name}.root")
    sharers = [other for other in frame.instance.function.parameters if _points_into(frame.instance, other, root)]
    if is_whole and len(sharers) < 2 and new.type is parameter.type:
        for annotation in parameter.annotations:
            new.annotate(annotation)
    for kind in MEMORY_QUALIFIERS:
        if any(other.has_decoration(kind) for other in sharers):
            new.decorate(kind)
    if root.storage_class == StorageClass.PhysicalStorageBuffer and not new.has_decoration(Decoration.Restrict):
        new.decorate(Decoration.Aliased)


def _points_into(instance: Instance, parameter: Inst, root: Root) -> bool:
    return any(place.root is root for targets in instance.facts.get(parameter, []) for place in targets.places)


def rewrite_call(frame: Frame, call: Inst) -> None:
    binding = frame.instance.calls[call]
    temporaries: dict[int, Inst] = {}
    for position, stand_in in binding.copies.items():
        pointer_type = call.callee.parameters[position].type if stand_in is None else stand_in.type
        temporary = temporaries[position] = frame.temporary(pointer_type)
        frame.out.store(temporary, read(frame, call, position + 1, pointer_type.pointee, []))
    if binding.callee is None:
        _call_unchanged(frame, call, temporaries)
    else:
        _call_clone(frame, call, binding, binding.callee, temporaries)
    for position, temporary in temporaries.items():
        if position in binding.written:
            write(frame, call, position + 1, frame.out.load(temporary), [])
    if temporaries:
        _report_copies(frame, call, binding)


def _report_copies(frame: Frame, call: Inst, binding: Binding) -> None:
    if call in frame.output.reported:
        return
    names: list[str] = []
    for position in binding.copies:
        names += [place_name(frame.instance, place) for place in frame.fact(call.args[position + 1])[0].places]
    callee = quoted(call.callee.inst)
    reason = f"the signature of {callee} can't change"
    if binding.callee is not None:
        reason = f"a clone of {callee} for each member would be too many"
    for obstacle in list(binding.inexact.values())[:1]:
        reason += f"; this may change results, since {obstacle}"
    kind = "inexact-copy" if binding.inexact else "copy"
    frame.output.report(call, kind, f"passed {' and '.join(names)} to {callee} through a temporary", reason)


def _call_unchanged(frame: Frame, call: Inst, temporaries: dict[int, Inst]) -> None:
    positions = [n for n, arg in enumerate(call.args) if n - 1 not in temporaries and frame.is_reference(arg)]
    fork = Fork(frame, call, positions)
    while fork.advance():
        args: list[Inst] = []
        for position, arg in enumerate(call.args):
            if position in positions:
                args.append(fork.operand(position))
            else:
                args.append(temporaries.get(position - 1) or frame.value(arg))
        fork.finish(frame.copy(call, args))
    frame.values[call] = fork.join(call.type)


def _call_clone(frame: Frame, call: Inst, binding: Binding, callee: Instance, temporaries: dict[int, Inst]) -> None:
    clone = frame.output.functions[callee]
    groups = _root_groups(frame.known, callee)
    passed = {binding.copies[position]: temporary for position, temporary in temporaries.items()}
    args = [clone.inst]
    for position, group in enumerate(groups):
        args += [passed.get(root) or frame.root_value(binding.origins.get(root, root)) for root in group]
        if position == len(groups) - 1 or position in temporaries:
            continue
        parameter, argument = callee.function.parameters[position], call.args[position + 1]
        fact = callee.facts.get(parameter)
        if fact is None or is_aggregate(parameter.type):
            args.append(frame.legal_value(argument))
        else:
            args += frame.encoder.to_words(frame.references(argument), fact)
    new = frame.copy(call, args)
    new.type = clone.return_type
    if not callee.returned or is_aggregate(call.type):
        frame.values[call] = new
        return
    new.annotations = ()
    words = [frame.encoder.word(new, index) for index in range(word_count(callee.returned))]
    returned = frame.encoder.from_words(words, callee.returned)
    frame.define(call, [_in_caller(frame, reference, binding) for reference in returned])


def _in_caller(frame: Frame, reference: Reference, binding: Binding) -> Reference:
    choices: list[Choice] = []
    for choice in reference.choices:
        root = binding.origins.get(choice.place.root)
        place = choice.place if root is None else frame.places.moved(choice.place, root)
        choices.append(Choice(place, choice.case, choice.indices))
    return Reference(choices, reference.selector)


def rewrite_return(frame: Frame, inst: Inst) -> None:
    words = frame.encoder.to_words(frame.references(inst.returned), frame.instance.returned)
    if words:
        frame.copy(inst, [frame.encoder.pack(words)])
    else:
        frame.out.emit(op.Return, NOTHING, [])
