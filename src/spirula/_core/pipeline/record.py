"""The base of the public results."""

from __future__ import annotations

from spirula._core.hints import TYPE_CHECKING, dataclass_transform

if TYPE_CHECKING:
    from typing import ClassVar


@dataclass_transform(frozen_default=True)
class Record:
    """Like a frozen dataclass, whose import would slow every command. A tuple couldn't gain a field once released."""

    if TYPE_CHECKING:  # `typing.get_type_hints` would list it as a field.
        _fields: ClassVar[tuple[str, ...]]
    _fields = ()

    def __init_subclass__(cls) -> None:
        cls._fields = (*cls._fields, *cls.__annotations__)

    def __init__(self, *values: object, **named: object) -> None:
        given = vars(self)
        given.update(zip(self._fields, values, strict=False), **named)
        if len(values) != len(self._fields) or named:
            is_complete = all(hasattr(self, name) for name in self._fields)
            if not is_complete or len(given) != len(values) + len(named) or given.keys() - self._fields:
                raise TypeError(f"{type(self).__name__} takes {', '.join(self._fields)}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._fields)})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._fields)
