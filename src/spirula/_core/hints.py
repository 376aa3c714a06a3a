"""The names from `typing` that every command's modules need.

Importing `typing` takes as long as starting the interpreter. Type checkers and mypyc get the real names from here, and
a running program gets stand-ins. Modules off the common path may import `typing` itself.
"""

from __future__ import annotations

TYPE_CHECKING = False
__all__ = ["TYPE_CHECKING", "Any", "Final", "Literal", "TypeAlias", "TypedDict", "Unpack", "cast", "final", "i64"]

if TYPE_CHECKING:
    from typing import Any, Final, Literal, TypeAlias, TypedDict, Unpack, cast, final

    from mypy_extensions import i64
else:

    class Any:
        def __class_getitem__(cls, _):
            return cls

    Final = Literal = TypeAlias = Unpack = Any

    i64 = int

    class TypedDict(dict):
        """Only with `total=False`."""

        __optional_keys__ = frozenset()

        def __init_subclass__(cls, total):
            cls.__optional_keys__ = cls.__optional_keys__.union(cls.__annotations__)

    def cast(_, value):
        return value

    def final(definition):
        return definition
