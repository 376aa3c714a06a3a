"""The ports through which values enter and leave what is run."""

from __future__ import annotations

from spirula._core.analysis.locations import Locations
from spirula._core.errors import printable
from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, ExecutionModel, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.interpret.entries import INNER, TASK_MODELS, Entry
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.inputs import QUAD
from spirula._core.interpret.program import Program
from spirula._core.interpret.shapes import SEQUENCE, STRUCT, MemoryShape, leaves, sequence
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import WHOLE, Inst
from spirula._core.semantics.built_ins import UNIFORM_BUILT_INS

RESULT_KEY: Final = "return"
# Unlike memory, ports are listed and compared scalar by scalar. The largest mesh shader has a quarter of this.
MAX_PORT_SCALARS: Final = 1 << 18

_OUTSIDE: Final = [
    StorageClass.Input, StorageClass.Output, StorageClass.UniformConstant, StorageClass.Uniform,
    StorageClass.StorageBuffer, StorageClass.AtomicCounter,
]  # fmt: skip
_IDENTIFYING: Final = [Decoration.Location, Decoration.BuiltIn, Decoration.Binding]
_BOTH_WAYS: Final = [StorageClass.IncomingRayPayloadKHR, StorageClass.IncomingCallableDataKHR]
_ONLY_ONE: Final = [*_BOTH_WAYS, StorageClass.HitAttributeKHR, StorageClass.TaskPayloadWorkgroupEXT]
_OF_THE_PRIMITIVE: Final = [Decoration.Flat, Decoration.PerPrimitiveEXT, Decoration.PerVertexKHR]


@final
class Port:
    """A variable, a member of an interface block, a parameter or the result.

    `key` comes from its location or built-in and so is the same after any transformation; `name` is the user's.
    """

    def __init__(self, key: str, name: str, holder: Inst, offset: int, shape: MemoryShape) -> None:
        self.key = key
        self.name = name or key
        self.holder = holder
        self.offset = offset
        self.shape = shape
        self.leaves: list[tuple[int, MemoryShape]] = []  # filled in once the interface has room for them
        self.built_in = -1
        self.is_input = False
        self.is_output = False
        self.is_flat = False  # the same throughout a primitive

    def lane_of(self, lane: int) -> int:
        """The first of the lanes that have the same value as this one."""
        if self.built_in in UNIFORM_BUILT_INS or self.key.startswith("uniform"):
            return 0
        return lane - lane % QUAD if self.is_flat else lane


@final
class Interface:
    def __init__(self, program: Program, entry: Entry) -> None:
        self.program = program
        self.entry = entry
        self.ports: list[Port] = []
        self.ports_of: dict[Inst, list[Port]] = {}
        self.owners: dict[Inst, dict[int, tuple[Port, int]]] = {}  # each slot's port, and its number there
        self.local_size = self._local_size()
        self.has_square_quads = entry.has_workgroups and bool(
            entry.mode_operands(ExecutionMode.DerivativeGroupQuadsKHR)
        )
        _refuse_twins(entry)
        self.variables = entry.variables()
        for variable in self.variables:
            self._add_variable(variable)
        shapes = program.shapes
        for index, parameter in enumerate(entry.function.parameters):
            by_reference = is_logical_pointer(parameter.type)
            shape = shapes.in_slots(parameter.type.pointee if by_reference else parameter.type)
            self._add(
                Port(f"argument{index}", parameter.name, parameter, 0, shape), is_input=True, is_output=by_reference
            )
        result_type = entry.function.return_type
        if result_type.op != op.TypeVoid:
            self._add(
                Port(RESULT_KEY, "", entry.function.inst, 0, shapes.in_slots(result_type)),
                is_input=False,
                is_output=True,
            )
        self.scalars = sum([port.shape.scalars for port in self.ports])
        if self.scalars > MAX_PORT_SCALARS:
            what = f"the inputs, outputs and arguments of `{printable(entry.name)}`"
            raise Fault(UNSUPPORTED, f"{what} have more than {MAX_PORT_SCALARS:,} scalars")
        for port in self.ports:
            self._list_scalars(port)

    @property
    def group_size(self) -> int:
        return self.local_size[0] * self.local_size[1] * self.local_size[2]

    def _local_size(self) -> list[int]:
        entry, constants = self.entry, self.program.constants
        size = [1, 1, 1]
        if entry.model == ExecutionModel.TessellationControl:
            for operands in entry.mode_operands(ExecutionMode.OutputVertices):
                size = [operands[0].value, 1, 1]
        elif entry.has_workgroups:
            for operands in entry.mode_operands(ExecutionMode.LocalSize):
                size = [operand.value for operand in operands]
            for operands in entry.mode_operands(ExecutionMode.LocalSizeId):
                size = [constants.integer(operand) for operand in operands]
            for inst in self.program.module.globals:
                if inst.is_constant and inst.decoration_value(Decoration.BuiltIn) == BuiltIn.WorkgroupSize:
                    if inst.type.lanes != len(size) or inst.type.scalar.op != op.TypeInt:
                        raise Fault(UNDEFINED_BEHAVIOUR, "WorkgroupSize isn't a vector of three integers")
                    size = self.program.constant(inst)
        if min(size) < 1:
            raise Fault(UNDEFINED_BEHAVIOUR, f"the workgroup size is {size}")
        return size

    def _add(self, port: Port, *, is_input: bool, is_output: bool) -> None:
        port.is_input = is_input
        port.is_output = is_output
        self.ports.append(port)
        self.ports_of.setdefault(port.holder, []).append(port)

    def _list_scalars(self, port: Port) -> None:
        port.leaves = leaves(port.shape, port.offset)
        if port.is_input:
            owners = self.owners.setdefault(port.holder, {})
            for index, (offset, _) in enumerate(port.leaves):
                owners[offset] = port, index

    def _add_variable(self, variable: Inst) -> None:
        storage, model = variable.storage_class, self.entry.model
        if storage == StorageClass.HitAttributeKHR:
            is_output = model == ExecutionModel.IntersectionKHR
        elif storage == StorageClass.TaskPayloadWorkgroupEXT:
            is_output = model in TASK_MODELS
        elif storage == StorageClass.Input or storage == StorageClass.Output or storage in _BOTH_WAYS:
            is_output = storage != StorageClass.Input
        elif storage == StorageClass.UniformConstant and is_plain_uniform(variable):
            is_output = False
        elif storage == StorageClass.Private and model == INNER:
            shape = self.program.shapes.in_slots(variable.data_type)
            self._add(Port(f"private{variable.id}", variable.name, variable, 0, shape), is_input=True, is_output=True)
            return
        else:
            return
        for port in self._split(variable):
            port.is_flat = self.entry.has_pixels and (port.is_flat or _is_flat(variable, WHOLE, port))
            self._add(port, is_input=not is_output or storage in _BOTH_WAYS, is_output=is_output)

    def _split(self, variable: Inst) -> list[Port]:
        """A port for each member if the members have the built-ins or the locations, else one for the whole."""
        shape = self.program.shapes.in_slots(variable.data_type)
        block = shape.parts[0] if shape.kind == SEQUENCE else shape
        kinds = [annotation.kind for annotation in block.type.annotations] if block.kind == STRUCT else []
        location = variable.decoration_value(Decoration.Location)
        if Decoration.BuiltIn not in kinds and Decoration.Location not in kinds:
            port = Port(_port_key(variable, variable, WHOLE, location), variable.name, variable, 0, shape)
            port.built_in = variable.decoration_value(Decoration.BuiltIn)
            return [port]
        ports: list[Port] = []
        locations = Locations(self.program.shapes.layout).member_locations(block.type, location)
        for index, member in enumerate(block.parts):
            key = _port_key(variable, block.type, index, locations[index])
            name = block.type.member_name(index)
            name = f"{variable.name}.{name}" if variable.name and name else name
            across = member if block is shape else sequence(shape.type, member, shape.count, shape.stride)
            ports.append(Port(key, name, variable, block.offsets[index], across))
            ports[-1].built_in = block.type.decoration_value(Decoration.BuiltIn, index)
            ports[-1].is_flat = _is_flat(block.type, index, ports[-1])
        return ports


def _refuse_twins(entry: Entry) -> None:
    """These ports go by their storage class. Only the interface list of SPIR-V 1.4 lets a validator see a second."""
    first: dict[int, Inst] = {}
    for variable in entry.used_variables():
        storage = variable.storage_class
        if storage in _ONLY_ONE and first.setdefault(storage, variable) is not variable:
            both = f"{quoted(first[storage])} and {quoted(variable)}"
            raise Fault(UNSUPPORTED, f"a stage has one {spell('StorageClass', storage)} variable, but this uses {both}")


def _is_flat(decorated: Inst, member: int, port: Port) -> bool:
    return port.built_in == BuiltIn.FrontFacing or any(
        decorated.has_decoration(kind, member) for kind in _OF_THE_PRIMITIVE
    )


def _port_key(variable: Inst, decorated: Inst, member: int, location: int) -> str:
    built_in = decorated.decoration_value(Decoration.BuiltIn, member)
    if built_in >= 0:
        return spell("BuiltIn", built_in)
    storage = variable.storage_class
    if storage == StorageClass.UniformConstant:
        return f"uniform{location}" if location >= 0 else f"uniform.{variable.name}"
    if storage != StorageClass.Input and storage != StorageClass.Output:
        return spell("StorageClass", storage)
    if location < 0:
        return variable.name or "unnamed"
    component = decorated.decoration_value(Decoration.Component, member)
    key = f"location{location}.{component}" if component > 0 else f"location{location}"
    if variable.decoration_value(Decoration.Index) > 0:
        key += ".index1"
    return key + ".patch" if variable.has_decoration(Decoration.Patch) else key


def is_logical_pointer(of_type: Inst) -> bool:
    return of_type.is_pointer and of_type.storage_class != StorageClass.PhysicalStorageBuffer


def is_plain_uniform(variable: Inst) -> bool:
    """One of OpenGL's uniforms outside any block."""
    if variable.op != op.Variable or variable.initializer is not None or variable.has_decoration(Decoration.Binding):
        return False
    return not variable.data_type.is_handle


def goes_by_name(variable: Inst) -> bool:
    """Whether the outside gives or sees the variable, and nothing but its name tells it from the others."""
    held = variable.data_type
    annotations = variable.annotations + (held.element if held.is_array else held).annotations
    return variable.storage_class in _OUTSIDE and not any(each.kind in _IDENTIFYING for each in annotations)


def binding_of(variable: Inst, skip: int = 0) -> str:
    """`SET.BINDING`, or the variable's name if it has none."""
    binding = variable.decoration_value(Decoration.Binding)
    if binding < 0:
        return variable.name or "unbound"
    return f"{max(variable.decoration_value(Decoration.DescriptorSet), 0)}.{binding + skip}"
