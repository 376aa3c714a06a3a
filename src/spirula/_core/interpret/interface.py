"""What can be run in a module, and the ports through which values enter and leave it."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.locations import Locations
from spirula._core.analysis.static_use import StaticUse
from spirula._core.errors import InputError, UsageError, printable
from spirula._core.grammar import BuiltIn, Decoration, ExecutionMode, ExecutionModel, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.interpret.faults import UNDEFINED_BEHAVIOUR, UNSUPPORTED, Fault
from spirula._core.interpret.program import Program
from spirula._core.interpret.shapes import SEQUENCE, STRUCT, MemoryShape, leaves, sequence
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import WHOLE, Inst
from spirula._core.semantics.effects import CONVERGENT, UNKNOWN, effects_of_opcode

EXPORT: Final = -1  # in place of an execution model
RESULT_KEY: Final = "return"
# Unlike memory, ports are listed and compared scalar by scalar. The largest mesh shader has a quarter of this.
MAX_PORT_SCALARS: Final = 1 << 18

TASK_MODELS: Final = [ExecutionModel.TaskEXT, ExecutionModel.TaskNV]
MESH_MODELS: Final = [ExecutionModel.MeshEXT, ExecutionModel.MeshNV]
COMPUTE_MODELS: Final = [ExecutionModel.GLCompute, ExecutionModel.Kernel]
_OUTSIDE: Final = [
    StorageClass.Input, StorageClass.Output, StorageClass.UniformConstant, StorageClass.Uniform,
    StorageClass.StorageBuffer, StorageClass.AtomicCounter,
]  # fmt: skip
_IDENTIFYING: Final = [Decoration.Location, Decoration.BuiltIn, Decoration.Binding]
_BOTH_WAYS: Final = [StorageClass.IncomingRayPayloadKHR, StorageClass.IncomingCallableDataKHR]


@final
class Entry:
    """An entry point or an exported function."""

    def __init__(self, name: str, model: int, function: Function, listed: list[Inst], use: StaticUse) -> None:
        self.name = name
        self.model = model
        self.function = function
        self.modes: list[Inst] = []
        self._listed = listed
        self._use = use

    @property
    def stage(self) -> str:
        return "export" if self.model == EXPORT else spell("ExecutionModel", self.model)

    @property
    def has_workgroups(self) -> bool:
        return self.model in COMPUTE_MODELS or self.model in TASK_MODELS or self.model in MESH_MODELS

    def functions(self) -> list[Function]:
        return self._use.graph.reachable_from([self.function])

    def variables(self) -> list[Inst]:
        return list(dict.fromkeys(self._listed + list(self._use.variables(self.function))))

    def mode_operands(self, mode: int) -> list[list[Inst]]:
        return [inst.args[2:] for inst in self.modes if inst.args[1].value == mode]

    def cooperates(self) -> bool:
        """Whether its invocations wait for one another, so that none can be run alone."""
        for function in self.functions():
            for block in function.blocks:
                for inst in block.insts:
                    effects = effects_of_opcode(inst.op)
                    if effects & CONVERGENT and effects != UNKNOWN and inst.op != op.MemoryBarrier:
                        return True
        return False


def entries_of(module: Module) -> list[Entry]:
    use = StaticUse(CallGraph(module))
    modes = module.modes_by_function()
    entries: list[Entry] = []
    for point in module.entry_points:
        entries.append(Entry(point.name, point.model, point.function, point.interface, use))
        entries[-1].modes = modes.get(point.target, [])
    for function in module.functions:
        linkage = function.inst.decoration(Decoration.LinkageAttributes)
        if linkage is not None and function.is_exported and function.blocks:
            entries.append(Entry(linkage.args[0].text, EXPORT, function, [], use))
    return entries


def entry_label(entries: list[Entry], entry: Entry) -> str:
    """Its name, or `NAME:STAGE` if several have that name."""
    is_shared = any(other.name == entry.name and other is not entry for other in entries)
    return f"{entry.name}:{entry.stage}" if is_shared else entry.name


def find_entry(entries: list[Entry], wanted: str | None) -> Entry:
    """Without a name: the only entry, the only entry point, or the one called `main`."""
    if wanted is None:
        found = [entry for entry in entries if entry.model != EXPORT] or entries
        found = found if len(found) == 1 else [entry for entry in found if entry.name == "main"]
    else:
        found = [entry for entry in entries if wanted == entry.name or wanted == f"{entry.name}:{entry.stage}"]
    if len(found) == 1:
        return found[0]
    if not entries:
        raise InputError("there is nothing to run: the module has no entry point and exports no function")
    labels = [printable(entry_label(entries, entry)) for entry in entries[:20]] + ["..."] * (len(entries) > 20)
    problem = "choose what to run with --entry" if wanted is None or found else f"the module has no entry {wanted!r}"
    raise UsageError(f"{problem}; it has {', '.join(labels)}")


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


@final
class Interface:
    def __init__(self, program: Program, entry: Entry) -> None:
        self.program = program
        self.entry = entry
        self.ports: list[Port] = []
        self.ports_of: dict[Inst, list[Port]] = {}
        self.owners: dict[Inst, dict[int, tuple[Port, int]]] = {}  # each slot's port, and its number there
        self.local_size = self._local_size()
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
        else:
            return
        for port in self._split(variable):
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
        return ports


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
