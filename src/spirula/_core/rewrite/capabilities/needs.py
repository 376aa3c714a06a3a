"""What a search of a module has found to be needed so far."""

from __future__ import annotations

from spirula._core.grammar.specs import Availability, operand_kind
from spirula._core.hints import Final, final

_NO_DEMANDS: Final = Availability(["", "", "", "", "1.0", ""])


@final
class Needs:
    """A need for something that the module doesn't declare has no effect, so a rule may ask for too much.

    `in_doubt` and `extensions_in_doubt` start with all that might go. The search can stop once both are empty.
    """

    def __init__(self, version: int, capabilities: list[int], extensions: list[str]) -> None:
        self.version = version
        self.in_doubt = set(capabilities)
        self.extensions_in_doubt = set(extensions)
        self.required: dict[int, None] = {}
        self.choices: dict[tuple[int, ...], None] = {}
        self.extension_choices: list[list[str]] = []
        self._seen: set[Availability] = set()

    @property
    def is_settled(self) -> bool:
        return not self.in_doubt and not self.extensions_in_doubt

    def doubts_any(self, capabilities: list[int]) -> bool:
        return not self.in_doubt.isdisjoint(capabilities)

    def require(self, capability: int) -> None:
        self.required[capability] = None
        self.in_doubt.discard(capability)

    def require_all(self, capabilities: list[int]) -> None:
        for capability in capabilities:
            self.require(capability)

    def require_one_of(self, capabilities: list[int]) -> None:
        if len(capabilities) == 1:
            self.require(capabilities[0])
        elif capabilities:
            self.choices[tuple(capabilities)] = None

    def add(self, availability: Availability) -> None:
        """What the grammar demands for an opcode or an enumerant."""
        if availability not in self._seen:
            self._seen.add(availability)
            self.require_one_of(availability.capabilities)
            if self.version < availability.version and availability.extensions:
                self.extension_choices.append(availability.extensions)
                if len(availability.extensions) == 1:
                    self.extensions_in_doubt.discard(availability.extensions[0])

    def add_enumerant(self, kind: str, value: int) -> None:
        self.add(availability_of(kind, value))


def availability_of(kind: str, value: int) -> Availability:
    enumerant = operand_kind(kind).enumerant(value)
    return _NO_DEMANDS if enumerant is None else enumerant.availability
