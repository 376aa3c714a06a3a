"""The names from `typing` that every command's modules need.

Importing `typing` takes as long as starting the interpreter. Type checkers and mypyc get the real names from here, and
a running program gets stand-ins. Modules off the common path may import `typing` itself.
"""

from __future__ import annotations

TYPE_CHECKING = False
__all__ = [
    "TYPE_CHECKING", "Any", "Callable", "Final", "Iterable", "Iterator", "Literal", "Mapping", "TypeAlias",
    "TypedDict", "Unpack", "cast", "dataclass_transform", "final", "i32", "i64", "u8", "u32",
]  # fmt: skip

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import Any, Final, Literal, TypeAlias, TypedDict, Unpack, cast, dataclass_transform, final

    from mypy_extensions import i32, i64, u8, u32
else:
    # The interpreter has loaded this, but not `collections`.
    from _collections_abc import Callable, Iterable, Iterator, Mapping

    class Any:
        def __class_getitem__(cls, _):
            return cls

    Final = Literal = TypeAlias = Unpack = Any

    i32 = i64 = u8 = u32 = int

    class TypedDict(dict):
        """Only with `total=False`."""

        __optional_keys__ = frozenset()

        def __init_subclass__(cls, total):
            inherited = [base.__optional_keys__ for base in cls.__bases__]
            cls.__optional_keys__ = frozenset(cls.__annotations__).union(*inherited)

    def cast(_, value):
        return value

    def final(definition):
        return definition

    def dataclass_transform(**_):
        return final
