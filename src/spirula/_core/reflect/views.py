"""The typed results of reflection: read-only views of its JSON document, with an attribute for each key.

A view is made when it is asked for, so a caller pays only for what it reads. Lists are tuples, and an index into
`data_types` is that `DataType`.
"""

from __future__ import annotations

from spirula._core.errors import UsageError
from spirula._core.hints import TYPE_CHECKING, Any
from spirula._core.reflect.document import Row, to_json

_TYPE_INDICES = ("data_type", "element", "sampled_type")


class _View:
    __slots__ = ("_cache", "_row", "_types")
    _cache: dict[str, Any]
    _row: Row
    _types: list[Row]

    def __init__(self, row: Row, types: list[Row]) -> None:
        object.__setattr__(self, "_row", row)
        object.__setattr__(self, "_types", types)
        object.__setattr__(self, "_cache", {})

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._row == other._row and self._types == other._types

    def __hash__(self) -> int:
        return hash(repr(self._row))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._row, self._types)

    def __repr__(self) -> str:
        shown = (f"{key}={'...' if _is_nested(key, value) else repr(value)}" for key, value in self._row.items())
        return f"{type(self).__name__}({', '.join(shown)})"

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self).__annotations__]

    if not TYPE_CHECKING:

        def __getattr__(self, key):
            annotation = type(self).__annotations__.get(key)
            if annotation is None or key.startswith("_"):
                raise AttributeError(f"{type(self).__name__} has no attribute {key!r}")
            if key not in self._cache:
                # The annotation names the class of the objects under this key, if there are any.
                view = globals().get(annotation.removeprefix("tuple[").split(",")[0].split(" ")[0])
                value = self._row.get(key, () if key == "members" else None)
                self._cache[key] = self._viewed(self._types[value] if _is_index(key, value) else value, view)
            return self._cache[key]

        def __setattr__(self, key, value):
            raise AttributeError(f"{type(self).__name__} is read-only")

        def __delattr__(self, key):
            raise AttributeError(f"{type(self).__name__} is read-only")

    def _viewed(self, value: object, view: type[_View]) -> object:
        if isinstance(value, list):
            return tuple(self._viewed(item, view) for item in value)
        return view(value, self._types) if isinstance(value, dict) else value


def _is_index(key: str, value: object) -> bool:
    return key in _TYPE_INDICES and value is not None


def _is_nested(key: str, value: object) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) or _is_index(key, value)


class DataType(_View):
    """A type. An attribute that its `kind` lacks is None, or for `members`, empty."""

    kind: str
    name: str | None
    width: int | None
    encoding: str | None
    element: DataType | None
    length: int | None
    stride: int | None
    storage_class: str | None
    size: int | None
    members: tuple[Member, ...]

    def dtype(self, length: int = 0) -> Any:
        """The `numpy.dtype` of a block or of a struct in one. `length` sizes the block's runtime array."""
        from spirula._core.reflect.host.dtypes import block_dtype

        index = next(index for index, row in enumerate(self._types) if row is self._row)
        return block_dtype(self._types, index, length)


class Member(_View):
    name: str | None
    data_type: DataType
    offset: int | None
    size: int | None
    matrix_stride: int | None
    row_major: bool


class ByteRange(_View):
    offset: int
    size: int


class ConstantBlock(_View):
    """Push constants or a shader record."""

    name: str | None
    offset: int | None
    size: int | None
    accessed: ByteRange | None
    data_type: DataType | None
    used_members: tuple[tuple[int, ...], ...]
    bank: int | None
    member_offset: int | None


class Argument(_View):
    name: str | None
    data_type: DataType


class Image(_View):
    dim: str
    format: str | None
    arrayed: bool
    multisampled: bool
    depth: bool | None
    sampled_type: DataType


class HeapDescriptor(_View):
    heap: str
    type: str | None
    image: Image | None
    data_type: DataType | None


class ResourceName(_View):
    set: int | None
    binding: int | None
    name: str | None


class Resource(_View):
    """One of the variables at a binding."""

    name: str | None
    type: str | None
    count: int | None
    read: bool
    written: bool
    atomic: bool
    data_type: DataType | None
    used_members: tuple[tuple[int, ...], ...]
    image: Image | None
    depth_comparison: bool
    samplers: tuple[ResourceName, ...]
    input_attachment_index: int | None
    location: int | None
    counter_buffer: ResourceName | None
    semantic: str | None
    user_type: str | None


class Binding(_View):
    set: int | None
    binding: int | None
    name: str | None
    type: str | None
    types: tuple[str, ...]
    count: int | None
    read: bool
    written: bool
    atomic: bool
    variables: tuple[Resource, ...]


class BufferReference(_View):
    data_type: DataType
    read: bool
    written: bool
    atomic: bool
    used_members: tuple[tuple[int, ...], ...]


class Attribute(_View):
    """An input or output at one location."""

    location: int | None
    component: int
    index: int
    name: str | None
    format: str | None
    data_type: DataType | None
    interpolation: str
    sampling: str
    patch: bool
    per_primitive: bool
    vertices: int | None
    semantic: str | None
    used: bool
    initialized: bool
    passthrough: bool


class BuiltIn(_View):
    built_in: str
    name: str | None
    data_type: DataType | None
    vertices: int | None
    semantic: str | None
    used: bool


class Payload(_View):
    kind: str
    name: str | None
    location: int | None
    size: int | None
    data_type: DataType | None


class ExecutionMode(_View):
    name: str
    operands: tuple[int | str | None, ...]


class SpecConstant(_View):
    id: int
    name: str | None
    data_type: DataType
    size: int
    default: bool | int | float | str
    value: bool | int | float | str


class EntryPoint(_View):
    name: str
    stage: str
    local_size: tuple[int | None, ...] | None
    local_size_spec_ids: tuple[int | None, ...] | None
    shared_memory_size: int | None
    execution_modes: tuple[ExecutionMode, ...]
    push_constants: ConstantBlock | None
    push_constant_banks: tuple[ConstantBlock, ...]
    arguments: tuple[Argument, ...]
    bindings: tuple[Binding, ...]
    descriptor_heaps: tuple[str, ...]
    heap_descriptors: tuple[HeapDescriptor, ...]
    buffer_references: tuple[BufferReference, ...]
    inputs: tuple[Attribute, ...]
    outputs: tuple[Attribute, ...]
    built_in_inputs: tuple[BuiltIn, ...]
    built_in_outputs: tuple[BuiltIn, ...]
    payloads: tuple[Payload, ...]
    shader_record: ConstantBlock | None
    caveats: tuple[str, ...]


class Reflection(_View):
    """A module's interface. `str()` gives the table that `spirula reflect` prints."""

    version: int
    spirv_version: str
    capabilities: tuple[str, ...]
    extensions: tuple[str, ...]
    entry_points: tuple[EntryPoint, ...]
    unused_bindings: tuple[Binding, ...]
    spec_constants: tuple[SpecConstant, ...]
    data_types: tuple[DataType, ...]

    def __str__(self) -> str:
        from spirula._core.reflect.tables import module_text

        return module_text(self._row)

    def to_json(self) -> str:
        return to_json(self._row)

    def emit(self, language: str, *others: Reflection, prefix: str = "") -> str:
        """Every block of this module and of `others` as a struct with explicit padding, in "c" or "rust"."""
        from spirula._core.reflect.host.code import LANGUAGES, host_code

        if language not in LANGUAGES:
            raise UsageError(f"can't emit {language!r}; choose from {', '.join(LANGUAGES)}")
        return host_code([self._row, *(other._row for other in others)], language, prefix)


class PipelineStage(_View):
    stage: str
    name: str
    file: str | None


class LayoutBinding(_View):
    set: int
    binding: int
    name: str | None
    type: str
    types: tuple[str, ...]
    count: int | None
    stages: tuple[str, ...]
    read: bool
    written: bool
    atomic: bool


class DescriptorSet(_View):
    set: int
    bindings: tuple[LayoutBinding, ...]


class PushConstantRange(_View):
    offset: int
    size: int
    stages: tuple[str, ...]


class Finding(_View):
    kind: str
    message: str


class PipelineLayout(_View):
    """Several stages' interfaces as one. The stages make a pipeline only if `conflicts` is empty."""

    version: int
    stages: tuple[PipelineStage, ...]
    descriptor_sets: tuple[DescriptorSet, ...]
    push_constant_ranges: tuple[PushConstantRange, ...]
    conflicts: tuple[Finding, ...]
    warnings: tuple[Finding, ...]

    def __str__(self) -> str:
        from spirula._core.reflect.tables import pipeline_text

        return pipeline_text(self._row)

    def to_json(self) -> str:
        return to_json(self._row)


def as_reflection(document: Row) -> Reflection:
    return Reflection(document, document["data_types"])
