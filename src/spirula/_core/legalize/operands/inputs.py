"""Which input a scalar is a copy of. Where it may be one of several, a tag says which at run time.

    x = c ? uv.x : other.y;        ->        places: [uv.x, other.y],  tag = c ? 0 : 1;

Each phi and select on the way gets a twin right behind it that chooses a tag, so the tag is wherever the value is.
"""

from __future__ import annotations

from spirula._core.grammar import StorageClass, op
from spirula._core.hints import Final, TypeAlias, final
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst, literal
from spirula._core.legalize.operands.copies import Copies, Part, path_of

Place: TypeAlias = list[Inst]
"""An Input variable, and the indices that lead to a scalar in it."""

_MERGES: Final = [op.Phi, op.FunctionParameter, op.FunctionCall]


@final
class Inputs:
    """Works out the `places` of one scalar. There are none if it may have been computed."""

    def __init__(self, module: Module, copies: Copies, start: Part) -> None:
        self._module: Final = module
        self._copies: Final = copies
        self._start: Final = start
        self._ways: Final[dict[Part, list[Part]]] = {}  # of each phi and select, what it chooses from
        self._numbers: Final[dict[Part, int]] = {}  # of each other origin, its position in `places`
        only = _input_of(module, copies, start)
        self.places: Final[list[Place]] = [only] if only else self._choices()

    def _choices(self) -> list[Place]:
        places: list[Place] = []
        positions: dict[tuple[Inst | int, ...], int] = {}
        pending = [self._origin(self._start)]
        while pending:
            part = pending.pop()
            value, path = part
            if part in self._ways or part in self._numbers:
                continue
            if value.op == op.Phi or value.op == op.Select:
                chosen = value.args[::2] if value.op == op.Phi else value.args[1:]
                self._ways[part] = [self._origin((each, path)) for each in chosen]
                pending += self._ways[part]
            elif value.op == op.Undef:
                self._numbers[part] = 0
            else:
                place = _input_of(self._module, self._copies, part)
                if not place or not _is_fixed(place):
                    return []
                self._numbers[part] = positions.setdefault(key_of(place), len(places))
                if len(positions) > len(places):
                    places.append(place)
        return places

    def _origin(self, part: Part) -> Part:
        """Past the copies in its own function."""
        while part[0].op not in _MERGES and (sources := self._copies.sources(part[0], part[1])):
            part = sources[0]
        return part

    def tag(self, twins: dict[Inst, list[Inst]]) -> Inst:
        """The position in `places`. `twins` gains the instructions to put behind each phi and select."""
        if len(self.places) == 1:
            return self._module.constants.uint(0)
        module = self._module
        tags = {part: module.constants.uint(number) for part, number in self._numbers.items()}
        tags.update({part: Inst(part[0].op, module.types.integer(), part[0].args[:]) for part in self._ways})
        for (value, path), ways in self._ways.items():
            twin, made = tags[value, path], twins.setdefault(value, [])
            for position, way in enumerate(ways):
                twin.args[2 * position if value.op == op.Phi else position + 1] = tags[way]
            if value.op == op.Select and not twin.args[0].type.is_scalar:
                made.append(Inst(op.CompositeExtract, module.types.boolean(), [twin.args[0], literal(path[0])]))
                twin.args[0] = made[-1]
            made.append(twin)
        return tags[self._origin(self._start)]


def _is_fixed(place: Place) -> bool:
    """Past a phi or a call, a computed index is out of reach, or has a newer value."""
    return all(index.is_constant for index in place[1:])


def _input_of(module: Module, copies: Copies, start: Part) -> list[Inst]:
    """Empty unless it is always the same one."""
    found: list[Inst] = []
    is_merged = False
    seen = {start}
    pending = [start]
    while pending:
        value, path = pending.pop()
        sources = copies.sources(value, path)
        is_merged = is_merged or value.op in _MERGES
        if not sources:
            place = _place_of(value.pointer) if value.op == op.Load else []
            loaded = place + [module.constants.uint(step) for step in path]
            if not place or (found and key_of(found) != key_of(loaded)):
                return []
            found = loaded
        pending += [source for source in sources if source not in seen]
        seen.update(sources)
    return [] if is_merged and not _is_fixed(found) else found


def _place_of(pointer: Inst) -> Place:
    path = path_of(pointer)
    return path if path[0].op == op.Variable and path[0].storage_class == StorageClass.Input else []


def key_of(place: list[Inst]) -> tuple[Inst | int, ...]:
    return tuple([step.value if step.is_known_scalar else step for step in place])
