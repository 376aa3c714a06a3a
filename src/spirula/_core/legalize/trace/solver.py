"""Finds the instances: one for each function and each combination of places that its callers give it.

A call hands over its arguments' places and the contents of the holders that they lead to. Local roots are first
renamed to stand-ins, so that calls which differ only in the variable share an instance. A root keeps its own name where
a tag for it crosses the call, because caller and callee must agree on that tag.

Two things bound the number of instances. Where struct members multiply them, arguments are copied wherever that is
exact. Beyond a limit, further calls share one instance that tells their places apart by tags.
"""

from __future__ import annotations

from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.emit.copying import ONLY_READ, OTHERWISE_USED, Copying
from spirula._core.legalize.options import CloneLimits
from spirula._core.legalize.refusals import place_name, plain_refusal, refusal
from spirula._core.legalize.trace.carriers import is_aggregate, is_loadable, is_untyped
from spirula._core.legalize.trace.flow import Flow, owns
from spirula._core.legalize.trace.instances import Binding, Instance
from spirula._core.legalize.trace.knowledge import Knowledge, absorb_at
from spirula._core.legalize.trace.places import Fact, Root, Targets, TracedPlace, empty_fact, pointing_to
from spirula._core.semantics.storage import LOCAL_CLASSES, PASSABLE_CLASSES

# Clones beyond the free ones may add this many instructions, and this many times the module's own.
_SPARE_INSTRUCTIONS: Final = 100_000
_GROWTH_FACTOR: Final = 20
_UNTRACKED: Final = -1


@final
class Solver:
    """`solve` gives up early if it sets `wants_copies`. Its result only holds if `flow.promotions` stays empty."""

    def __init__(self, known: Knowledge, limits: CloneLimits, *, allow_copies: bool, prefers_copies: bool) -> None:
        self._limits = limits
        self.known = known
        self.places = known.places
        self.flow = Flow(known)
        self.copying = Copying(known)
        self.wants_copies = False
        self.fixed: dict[Function, Instance] = {}
        self._allow_copies = allow_copies
        self._prefers_copies = prefers_copies
        self._instances: dict[Function, dict[tuple[int, ...], Instance]] = {}
        self._shared: dict[tuple[Function, int, tuple[bool, ...]], Instance] = {}
        self._named_roots: dict[Function, None] = {}
        self._member_clones: dict[Function, int] = {}
        self._sizes = {function: function.instruction_count() for function in known.module.functions}
        self._budget = _SPARE_INSTRUCTIONS + _GROWTH_FACTOR * sum(self._sizes.values())
        self._most_clones = limits.beyond_calls + sum([len(calls) for calls in known.graph.calls.values()])
        self._holder_users = _users_of_global_holders(known)
        # Each entry point has Private variables of its own, unless functions that others call can reach them too.
        entries = {entry.function: number for number, entry in enumerate(known.module.entry_points)}
        is_library = any(function in self._holder_users and function not in entries for function in known.fixed)
        for function in known.fixed:
            domain = 0 if is_library or not known.global_holders else entries.get(function, 0)
            instance = self.fixed[function] = self._new_instance(function, domain)
            instance.is_fixed = True
            for parameter in function.parameters:
                if known.carriers.cells(parameter.type):
                    self.flow.become_root(instance, parameter)

    def solve(self) -> None:
        agenda = self.flow.agenda
        batch = list(self.fixed.values())
        while batch and not self.wants_copies:
            for instance in batch:
                self._run(instance)
            batch, agenda.waiting = [instance for instance in agenda.waiting if instance.has_work], {}

    def live_instances(self) -> list[Instance]:
        """Those that the final calls reach, the fixed ones first."""
        found = list(self.fixed.values())
        seen = dict.fromkeys(found)
        index = 0
        while index < len(found):
            for call, binding in found[index].calls.items():
                callee = binding.callee
                if callee is not None and callee not in seen:
                    seen[callee] = None
                    callee.first_caller, callee.first_call = found[index], call
                    found.append(callee)
            index += 1
        return found

    def _run(self, first: Instance) -> None:
        stack = [first]
        while stack and not self.wants_copies:
            instance = stack[-1]
            instance.is_active = True
            callee = self._resume(instance)
            if callee is not None:
                stack.append(callee)
                continue
            stack.pop().is_active = False
            if instance.has_news_for_callers:
                instance.has_news_for_callers = False
                for caller, call in instance.callers:
                    self.flow.agenda.wake(caller, call)

    def _resume(self, instance: Instance) -> Instance | None:
        """Go on until nothing grows, or until a callee must be looked at first."""
        while True:
            while instance.position < len(instance.steps):
                inst = instance.steps[instance.position]
                if inst.op != op.FunctionCall:
                    self.flow.evaluate(instance, inst)
                else:
                    callee = self._call(instance, inst)
                    if callee is not None:
                        return callee
                instance.position += 1
            instance.is_first_pass = False
            if not instance.woken:
                return None
            instance.steps, instance.woken, instance.position = list(instance.woken), {}, 0

    def _new_instance(self, function: Function, domain: int) -> Instance:
        result = empty_fact(self.known.carriers.cells(function.return_type))
        return Instance(function, domain, result, self.known.steps[function])

    def _call(self, caller: Instance, call: Inst) -> Instance | None:
        function = call.callee
        arguments = [self._argument(caller, call, position) for position in range(len(function.parameters))]
        if function in self.known.opaque or (function in self.fixed and self._fits_as_it_is(call, arguments)):
            caller.calls[call] = self._bind_unchanged(caller, call, arguments)
            if self.known.carriers.cells(call.type):
                self.flow.note(caller, call, grew=self.flow.become_root(caller, call))
            return None
        while True:
            binding = caller.calls[call] = self._bind(caller, call, arguments)
            callee = binding.callee
            if callee is None:
                return None
            if callee.is_first_pass and not callee.is_active:
                return callee
            callee.callers[caller, call] = None
            if not self._loses_stand_in(binding, callee):
                self._take_results(caller, call, binding, callee)
                return None
            self._named_roots[function] = None

    def _argument(self, caller: Instance, call: Inst, position: int) -> Fact | None:
        """None for plain data, native pointers included."""
        argument, declared = call.args[position + 1], call.callee.parameters[position].type
        cells = self.known.carriers.cells(declared)
        if declared.is_pointer and argument.type.is_pointer:
            is_native = not cells and declared.storage_class == argument.type.storage_class
            is_plain = is_native and argument not in caller.facts
            return None if is_plain else self.known.fact(caller, argument)
        if not cells and not self.known.carriers.cells(argument.type):
            return None
        if declared.op != argument.type.op or cells != self.known.carriers.cells(argument.type):
            message = (
                f"argument {position + 1} of {quoted(call.callee.inst)} is a {quoted(argument.type)}, "
                f"but the parameter is a {quoted(declared)}"
            )
            raise plain_refusal(call, "argument-type", message, "pass a value of the parameter's type")
        return self.known.fact(caller, argument)

    # Calls that keep the callee's signature

    def _fits_as_it_is(self, call: Inst, arguments: list[Fact | None]) -> bool:
        """Whether an inside caller can use an export itself, as it passes nothing but distinct whole locals."""
        roots: list[Root] = []
        for parameter, fact in zip(call.callee.parameters, arguments, strict=True):
            if fact is not None:
                place = fact[0].only
                if place is None or not _is_passable(place, parameter) or not place.root.is_passed:
                    return False
                if place.root in roots:
                    return False
                roots.append(place.root)
        return not self.known.carriers.cells(call.type)

    def _bind_unchanged(self, caller: Instance, call: Inst, arguments: list[Fact | None]) -> Binding:
        binding = Binding()
        for position, parameter in enumerate(call.callee.parameters):
            fact = arguments[position]
            if fact is None or parameter.type.is_handle:
                continue
            places = [place for place in fact[0].places if place.root.is_real]
            is_passable = bool(places) and all(_is_passable(place, parameter) for place in places)
            if is_passable and (len(places) <= 1 or parameter.type.storage_class != StorageClass.Function):
                continue
            obstacle = self.copying.obstacle(fact[0], _other_targets(arguments, position), sees_callee=False)
            can_copy = is_loadable(parameter.type.pointee) and not self.known.carriers.cells(parameter.type.pointee)
            if not (can_copy and parameter.type.storage_class in LOCAL_CLASSES):
                if is_passable or not places:
                    continue
                obstacle, can_copy = f"a {quoted(parameter.type)} can't point to a temporary", False
            if obstacle and not (can_copy and self._allow_copies):
                if is_passable:
                    continue
                raise self._copy_refusal(caller, call, position, places[0], obstacle, can_copy=can_copy)
            binding.copies[position] = None
            if not parameter.has_decoration(Decoration.NonWritable):
                binding.written.append(position)
            if obstacle:
                binding.inexact[position] = obstacle
        return binding

    def _copy_refusal(
        self, caller: Instance, call: Inst, position: int, place: TracedPlace, obstacle: str, *, can_copy: bool
    ) -> Exception:
        message = (
            f"argument {position + 1} of {quoted(call.callee.inst)} points to {place_name(caller, place)}, "
            f"and the function's signature can't change; a copy won't do, because {obstacle}"
        )
        help = "link the function's body in before legalizing"
        if can_copy:
            help += ", or accept copying in and out with --allow-copies"
        return refusal(self.known, caller, call, position + 1, place.root, "inexact-copy", message, help)

    # Calls to clones

    def _bind(self, caller: Instance, call: Inst, arguments: list[Fact | None]) -> Binding:
        function, agenda = call.callee, self.flow.agenda
        binding = Binding()
        copyable = self._copyable(caller, call, arguments)
        copied = copyable if self._prefers_copies else []
        passed = [None if position in copied else fact for position, fact in enumerate(arguments)]
        roots, tagged = self._reach(caller, function, passed)
        renamed: dict[Root, Root] = {}
        for root in roots:
            if root not in tagged and function not in self._named_roots:
                renamed[root] = self._free_stand_in(root.type, tagged, binding, is_foreign=root.is_foreign)
                binding.origins[renamed[root]] = root
            elif owns(function, root):
                raise self._recursion_refusal(caller, call, root)
        facts = [None if fact is None else self._renamed(fact, renamed) for fact in passed]
        callee_roots = [renamed.get(root, root) for root in roots]
        contents = {renamed.get(root, root): agenda.read(caller, call, root) for root in roots if root.cells}
        for position in copied:
            held = self.known.fact(caller, call.args[position + 1])[0].only
            assert held is not None
            pointer_type = self.known.module.types.pointer(StorageClass.Function, held.type)
            temporary = binding.copies[position] = self._free_stand_in(pointer_type, tagged, binding, is_foreign=False)
            facts[position] = [pointing_to(self.places.whole(temporary))]
            callee_roots.append(temporary)
            if self.copying.use_of(function.parameters[position]) != ONLY_READ:
                binding.written.append(position)
        given = facts + list(contents.values())
        sees_domain = caller.domain > 0 and (function in self._holder_users or _reaches_global_holder(given))
        key = _key(caller.domain if sees_domain else 0, given)
        instances = self._instances.setdefault(function, {})
        binding.callee = instances.get(key)
        if binding.callee is None:
            if self._has_enough_clones(function) and all(self.flow.can_promote(root) for root in roots):
                return self._bind_shared(caller, call, arguments)
            binding.callee = instances[key] = self._specialized(caller, call, facts, callee_roots, contents)
            if copyable and not self._prefers_copies:
                self._member_clones[function] = self._member_clones.get(function, 0) + 1
                self.wants_copies = self.wants_copies or self._member_clones[function] > self._limits.before_copying
        return binding

    def _recursion_refusal(self, caller: Instance, call: Inst, root: Root) -> Exception:
        message = (
            f"each recursive call to {quoted(call.callee.inst)} adds another {quoted(root.value)} "
            "to the variables that its pointers may refer to"
        )
        position = 0
        for index, argument in enumerate(call.args):
            if index and not position and self.known.is_tracked(caller, argument):
                position = index
        help = "turn the recursion into a loop over an array, and keep indices instead of pointers"
        return refusal(self.known, caller, call, position, root, "recursive-pointer", message, help)

    def _copyable(self, caller: Instance, call: Inst, arguments: list[Fact | None]) -> list[int]:
        """The positions of the members of structs that could be copied exactly."""
        function = call.callee
        positions: list[int] = []
        if len(self.known.graph.call_sites[function]) < 2 or function in self._named_roots:
            return positions
        for position, parameter in enumerate(function.parameters):
            fact = arguments[position]
            place = None if fact is None or not parameter.type.is_pointer else fact[0].only
            if fact is None or place is None or not place.has_constant_step or self.known.carriers.cells(place.type):
                continue
            others = _other_targets(arguments, position)
            for root in self._reach(caller, function, arguments)[0]:
                others.extend(self.known.contents(caller, root) if root.cells else [])
            if (
                not self.copying.obstacle(fact[0], others, sees_callee=True)
                and self.copying.use_of(parameter) != OTHERWISE_USED
            ):
                positions.append(position)
        return positions

    def _reach(
        self, caller: Instance, function: Function, arguments: list[Fact | None]
    ) -> tuple[list[Root], dict[Root, None]]:
        """The roots that must be passed, in order, and those among them whose tags cross the call."""
        roots: dict[Root, None] = {}
        tagged: dict[Root, None] = {}
        pending: list[tuple[Targets, bool]] = []
        for parameter, fact in zip(function.parameters, arguments, strict=True):
            for targets in fact or []:
                pending.append((targets, len(targets.places) > 1 or is_aggregate(parameter.type)))
        index = 0
        while index < len(pending):
            targets, has_tag = pending[index]
            index += 1
            passed = [place for place in targets.places if place.root.is_passed]
            for number in sorted(range(len(passed)), key=[place.number for place in passed].__getitem__):
                root = passed[number].root
                if has_tag:
                    tagged[root] = None
                if root not in roots:
                    roots[root] = None
                    pending.extend([(cell, True) for cell in self.known.contents(caller, root)] if root.cells else [])
        return list(roots), tagged

    def _free_stand_in(self, of_type: Inst, tagged: dict[Root, None], binding: Binding, *, is_foreign: bool) -> Root:
        number = len(binding.origins) + len(binding.copies)
        while True:
            root = self.places.stand_in(of_type, number, is_foreign=is_foreign)
            if root not in tagged and root not in binding.origins and root not in binding.copies.values():
                return root
            number += 1

    def _renamed(self, fact: Fact, renamed: dict[Root, Root]) -> Fact:
        if not renamed:
            return fact
        result = empty_fact(len(fact))
        for targets, original in zip(result, fact, strict=True):
            targets.is_non_uniform = original.is_non_uniform
            for place in original.places:
                root = renamed.get(place.root)
                targets.add(place if root is None else self.places.moved(place, root))
        return result

    def _has_enough_clones(self, function: Function) -> bool:
        count = len(self._instances[function])
        return count >= self._limits.free and (count >= self._most_clones or self._budget < self._sizes[function])

    def _specialized(
        self, caller: Instance, call: Inst, facts: list[Fact | None], roots: list[Root], contents: dict[Root, Fact]
    ) -> Instance:
        function = call.callee
        instance = self._new_instance(function, caller.domain)
        instance.first_caller, instance.first_call = caller, call
        instance.roots = roots
        self._give_arguments(instance, facts)
        for root, held in contents.items():
            absorb_at(self.known.contents(instance, root), 0, held)
        if len(self._instances[function]) >= self._limits.free:
            self._budget -= self._sizes[function]
        return instance

    def _give_arguments(self, instance: Instance, facts: list[Fact | None]) -> None:
        for parameter, fact in zip(instance.function.parameters, facts, strict=True):
            if fact is not None:
                own = instance.facts.setdefault(parameter, empty_fact(len(fact)))
                self.flow.note(instance, parameter, grew=absorb_at(own, 0, fact))
                for targets in own if parameter.has_decoration(Decoration.NonUniform) else []:
                    targets.mark_non_uniform()

    def _bind_shared(self, caller: Instance, call: Inst, arguments: list[Fact | None]) -> Binding:
        binding = Binding()
        roots = self._reach(caller, call.callee, arguments)[0]
        for root in roots:
            self.flow.escape(caller, call, root)
        if not roots:
            key = (call.callee, caller.domain, tuple([fact is None for fact in arguments]))
            instance = self._shared.get(key)
            if instance is None:
                instance = self._shared[key] = self._new_instance(call.callee, caller.domain)
                instance.is_shared = True
                instance.first_caller, instance.first_call = caller, call
            self._give_arguments(instance, arguments)
            binding.callee = instance
        return binding

    def _loses_stand_in(self, binding: Binding, callee: Instance) -> bool:
        """Whether the callee leaves a tag for a stand-in where the caller, who knows the root by name, will read it."""
        stand_ins = [*binding.origins, *binding.copies.values()]
        if not stand_ins:
            return False
        facts = [self.known.contents(callee, root) for root in callee.roots if root.cells]
        if is_aggregate(callee.function.return_type):
            facts.append(callee.returned)
        in_memory = any(place.root in stand_ins for fact in facts for targets in fact for place in targets.places)
        return in_memory or any(root in stand_ins for root in callee.escaping)

    def _take_results(self, caller: Instance, call: Inst, binding: Binding, callee: Instance) -> None:
        for root in list(callee.escaping):
            self.flow.escape(caller, call, root)
        for root in callee.roots:
            if root.cells:
                holder = binding.origins.get(root, root)
                self.flow.write(caller, call, holder, 0, self.known.contents(callee, root), may_diverge=False)
        if callee.returned:
            result = self.known.fact(caller, call)
            self.flow.note(caller, call, grew=absorb_at(result, 0, self._renamed(callee.returned, binding.origins)))
            for targets in result if call.has_decoration(Decoration.NonUniform) else []:
                targets.mark_non_uniform()


def _is_passable(place: TracedPlace, parameter: Inst) -> bool:
    """Whether SPIR-V lets a pointer to this place be the argument."""
    root, declared = place.root, parameter.type
    if root.cells or root.storage_class not in PASSABLE_CLASSES or not declared.is_pointer:
        return False
    if place.parent is None:
        return root.type is declared
    if is_untyped(root.type):
        return root.type is declared and root.storage_class == StorageClass.UniformConstant
    is_element = place.parent.parent is None and place.type.is_handle
    return is_element and root.storage_class == declared.storage_class and place.type is declared.pointee


def _other_targets(arguments: list[Fact | None], position: int) -> list[Targets]:
    return [targets for index, fact in enumerate(arguments) if index != position for targets in fact or []]


def _users_of_global_holders(known: Knowledge) -> dict[Function, None]:
    holders = dict.fromkeys(known.global_holders)
    users: dict[Function, None] = {}
    static_use = StaticUse(known.graph)
    pending = [
        each for each in known.module.functions if holders and any(v in holders for v in static_use.direct(each))
    ]
    while pending:
        function = pending.pop()
        if function not in users:
            users[function] = None
            pending.extend([call.parent.function for call in known.graph.call_sites[function]])
    return users


def _reaches_global_holder(facts: list[Fact | None]) -> bool:
    places = [place for fact in facts for targets in fact or [] for place in targets.places]
    return any(place.root.cells and not place.root.is_passed for place in places)


def _key(domain: int, facts: list[Fact | None]) -> tuple[int, ...]:
    numbers = [domain]
    for fact in facts:
        if fact is None:
            numbers.append(_UNTRACKED)
        for targets in fact or []:
            numbers.append(2 * len(targets.places) + int(targets.is_non_uniform))
            numbers.extend(sorted([place.number for place in targets.places]))
    return tuple(numbers)
