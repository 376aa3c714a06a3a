"""Choosing who runs: which workgroup and which of its invocations, or how many pixels, vertices or rays."""

from __future__ import annotations

from spirula._core.analysis.descriptors import needs_agreement
from spirula._core.grammar import BuiltIn
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import Fault
from spirula._core.interpret.inputs import DEFAULT_SUBGROUP_SIZE, QUAD, Inputs
from spirula._core.interpret.instructions import atomics
from spirula._core.interpret.noise import Noise
from spirula._core.ir.nodes import Inst
from spirula._core.verify.comparison import Subject

_SMALL_WORKGROUP: Final = 4
_THIN_WORKGROUP: Final = 16
_THINNED_PER_WHOLE: Final = 4
_WHOLE_WORKGROUP: Final = 64
_MAX_GROUPS: Final = 65535
_FAR_GROUPS: Final = [7, 16, 255, 256, 1023, 4096, _MAX_GROUPS - 1]
_SUBGROUP_SIZES: Final = [DEFAULT_SUBGROUP_SIZE, DEFAULT_SUBGROUP_SIZE, 64, 8, 4]


@final
class Dispatches:
    def __init__(self, before: Subject, after: Subject, noise: Noise) -> None:
        self._before = before
        self._noise = noise
        self._chosen = 0
        entries = [before.entry, after.entry]
        self._cooperates = any(entry.cooperates() for entry in entries)
        self._needs_quad = any(entry.needs_quad() for entry in entries)
        self._interacts = self._cooperates or any(entry.uses(_concerns_others) for entry in entries)

    def choose(self, inputs: Inputs) -> None:
        entry = self._before.entry
        if entry.has_lanes:
            self._choose_lanes(inputs)
        elif entry.has_workgroups:
            self._choose_group(inputs)
            self._choose_invocations(inputs)

    def followed(self, inputs: Inputs) -> list[int]:
        """The invocations that are worth studying."""
        if inputs.only_invocations or self._before.entry.has_lanes:
            return inputs.only_invocations[:1] + inputs.only_invocations[-1:] or [0]
        return [0, self._noise.below(self.count(inputs))]

    def count(self, inputs: Inputs) -> int:
        """How many invocations run."""
        size = self._local_size(inputs)
        return inputs.lanes if inputs.lanes > 1 else len(inputs.only_invocations) or size[0] * size[1] * size[2]

    def move(self, inputs: Inputs, built_in: int, axis: int, wanted: int) -> None:
        """Run an invocation in which a built-in has this value, as far as there is one."""
        size = self._local_size(inputs)
        if built_in == BuiltIn.WorkgroupId or built_in == BuiltIn.GlobalInvocationId:
            group = (inputs.only_group or [0, 0, 0])[:]
            group[axis] = wanted if built_in == BuiltIn.WorkgroupId else wanted // size[axis]
            inputs.only_group = group
            inputs.groups = [max(inputs.groups[each], group[each] + 1) for each in range(3)]
        if built_in != BuiltIn.WorkgroupId and inputs.only_invocations:
            is_index = built_in == BuiltIn.LocalInvocationIndex
            extent = size[0] * size[1] * size[2] if is_index else size[axis]
            stride = [1, size[0], size[0] * size[1]][axis]
            moved = [each + (wanted % extent - each // stride % extent) * stride for each in inputs.only_invocations]
            inputs.only_invocations = sorted(set(moved))

    def thin(self, inputs: Inputs) -> None:
        """Run fewer invocations, where that leaves the first one's path much as it was."""
        if inputs.lanes > 1:
            inputs.lanes, inputs.only_invocations = 1, []
        elif self._cooperates and self._before.entry.has_workgroups and self.count(inputs) > _THIN_WORKGROUP:
            inputs.only_invocations, inputs.is_thinned = list(range(_SMALL_WORKGROUP)), True

    def _choose_lanes(self, inputs: Inputs) -> None:
        """A lone invocation is the cheapest, and sees past derivatives that a real quad would leave undefined."""
        noise = self._noise
        inputs.lanes, inputs.only_invocations = 1, []
        if noise.chance(25 if self._interacts or self._needs_quad else 0):
            is_alone = not self._interacts or (self._needs_quad and noise.chance(40))
            inputs.lanes = 2 * QUAD if self._before.entry.has_pixels and not is_alone else QUAD
            inputs.only_invocations = [noise.below(QUAD)] if is_alone else list(range(inputs.lanes))

    def _choose_group(self, inputs: Inputs) -> None:
        noise = self._noise
        spread = noise.pick([1, 1, 2, 3])
        group = [noise.below(spread) for _ in range(3)]
        if noise.chance(15):
            group[noise.pick([0, 0, 1, 2])] = noise.pick(_FAR_GROUPS)
        inputs.groups = [min(index + 1 + noise.below(spread), _MAX_GROUPS) for index in group]
        inputs.only_group = group if max(inputs.groups) > 1 else []

    def _choose_invocations(self, inputs: Inputs) -> None:
        """Mostly a few: the first, the last and some between.

        Where they cooperate, such a thinned workgroup is far cheaper and far less often undefined. But only a whole one
        can confirm a difference.
        """
        inputs.only_invocations, inputs.is_thinned = [], False
        noise, size = self._noise, self.count(inputs)
        last = size - 1 if noise.chance(50) else noise.below(size)
        if self._cooperates:
            inputs.subgroup_size = noise.pick(_SUBGROUP_SIZES)
            self._chosen += 1
            if size > _THIN_WORKGROUP and self._chosen % _THINNED_PER_WHOLE != 1:
                inputs.only_invocations, inputs.is_thinned = sorted({*range(_SMALL_WORKGROUP), last}), True
        elif size > _SMALL_WORKGROUP and not (size <= _WHOLE_WORKGROUP and noise.chance(5)):
            inputs.only_invocations = sorted({0, noise.below(_SMALL_WORKGROUP), last})

    def _local_size(self, inputs: Inputs) -> list[int]:
        try:
            return self._before.interface(inputs.spec).local_size
        except Fault:
            return [1, 1, 1]


def _concerns_others(inst: Inst) -> bool:
    return inst.op in atomics.OPCODES or needs_agreement(inst)
