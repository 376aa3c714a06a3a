"""NumPy dtypes with the same bytes as a shader's blocks."""

from __future__ import annotations

from importlib import import_module

from spirula._core.errors import UsageError
from spirula._core.hints import Any
from spirula._core.reflect.document import Row
from spirula._core.reflect.host.types import HostType, HostTypes

_MAX_SIZE = 2**31 - 1  # NumPy's limit for one item


def block_dtype(data_types: list[Row], index: int, length: int) -> Any:
    try:
        numpy = import_module("numpy")
    except ImportError:
        raise UsageError("a dtype needs NumPy: pip install numpy") from None
    types = HostTypes(data_types, frozenset())
    block = types.block(index)
    if block is None:
        raise UsageError("only a struct whose members all have offsets and strides has a dtype")
    if length < 0 or (length and block.tail is None):
        raise UsageError(f"length can't be {length}: it counts the elements of a block's runtime array, if it has one")
    made: dict[HostType, Any] = {}

    def spelled(host_type: HostType, shape: tuple[int, ...] = ()) -> Any:
        while host_type.element is not None:
            shape, host_type = (*shape, host_type.length), host_type.element
        return made[host_type] if host_type.is_struct else f"<{host_type.name[0]}{host_type.size}", shape

    for struct in types.structs:
        fields = [(field.name, spelled(field.type), field.offset) for field in struct.fields if not field.is_padding]
        size = struct.size
        if struct is block and struct.tail is not None:
            fields.append((struct.tail.name, spelled(struct.tail.type, (length,)), struct.tail.offset))
            size = max(size, struct.tail.offset + length * struct.tail.type.size)
        if size > _MAX_SIZE:
            raise UsageError(f"NumPy can't describe {size:,} bytes as one item")
        names, formats, offsets = ([field[column] for field in fields] for column in range(3))
        try:
            made[struct] = numpy.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})
        except ValueError as error:
            raise UsageError(f"NumPy can't describe this block: {error}") from None
    return made[block]
