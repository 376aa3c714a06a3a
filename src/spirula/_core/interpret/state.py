"""The state of a run: what all invocations share, what a workgroup shares, and what each has to itself."""

from __future__ import annotations

from collections.abc import Callable

from spirula._core.grammar import BuiltIn, ExecutionModel, StorageClass, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.interpret import builtins
from spirula._core.interpret.entries import MESH_MODELS
from spirula._core.interpret.faults import (
    MISSING_INPUT,
    OUT_OF_BOUNDS,
    STEP_LIMIT,
    UNDEFINED_BEHAVIOUR,
    UNSUPPORTED,
    Fault,
)
from spirula._core.interpret.inputs import DEFAULT_MAX_STEPS, Inputs, lane_key
from spirula._core.interpret.interface import Interface, Port
from spirula._core.interpret.memory import Buffer, Pointer, Region, Slots, handle_to, read_value
from spirula._core.interpret.precision import Precision
from spirula._core.interpret.program import Routine, Step
from spirula._core.interpret.resources import BUFFER_CLASSES, Resources
from spirula._core.interpret.shapes import MemoryShape, check_size, flattened
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.contents import is_block
from spirula._core.semantics.values import Value, first_undefined

RUNNING: Final = 0
AT_SUBGROUP_OPERATION: Final = 1
AT_BARRIER: Final = 2
FINISHED: Final = 3

_SHARED_CLASSES: Final = [StorageClass.Workgroup, StorageClass.TaskPayloadWorkgroupEXT]
_UNSUPPORTED_CLASSES: Final = [StorageClass.AtomicCounter, StorageClass.TileImageEXT, StorageClass.NodePayloadAMDX]
_MAX_CALL_DEPTH: Final = 100_000
_SCALARS_PER_STEP: Final = 16


@final
class Datum:
    """A value that leaves the shader. `key` is the same after any transformation; `name` is for the user."""

    def __init__(self, key: str, name: str, shape: MemoryShape, value: Value) -> None:
        self.key = key
        self.name = name
        self.shape = shape
        self.value = value


@final
class Event:
    """Something done to the outside world, such as emitting a vertex or tracing a ray."""

    def __init__(self, name: str, data: list[Datum]) -> None:
        self.name = name
        self.data = data


class Watcher:
    """Is shown each step. `after` is left out for one that ends the invocation or makes it wait."""

    def before(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        pass

    def after(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        pass


@final
class Run:
    def __init__(self, interface: Interface, inputs: Inputs, max_steps: int = DEFAULT_MAX_STEPS) -> None:
        self.interface = interface
        self.program = interface.program
        self.inputs = inputs
        self.resources = Resources(interface, inputs)
        self.precision = Precision(interface.entry, interface.program)
        self.max_steps = max_steps
        self.steps = 0
        self.trace: Callable[[str], None] | None = None
        self.watchers: list[Watcher] = []
        entry = interface.entry
        self.has_quads = inputs.lanes > 1 and entry.has_pixels if entry.has_lanes else entry.has_derivative_groups
        self.waits = 0  # at subgroup operations and derivatives, where other invocations get their turn
        self.reached: dict[Block, None] = {}
        self.compared: dict[Inst, tuple[int, int]] = {}  # the latest operands of each scalar comparison
        self.variables: dict[Inst, Pointer] = {}
        self.events: list[Event] = []
        self.outputs: list[Datum] = []
        self.ending = ""  # the instruction that terminated or demoted an invocation
        self.fault: Fault | None = None
        # `spirula run` reports these; in `verify`, they match anything or discard the input.
        self.undefined_stores: dict[int, Fault] | None = None  # by the undefined value
        self.overruns: dict[Inst, Fault] | None = None  # indices past a vector's end that stay in its buffer

    @property
    def has_company(self) -> bool:
        """Whether several invocations run together."""
        inputs = self.inputs
        return inputs.lanes > 1 or (self.interface.group_size > 1 and len(inputs.only_invocations) != 1)

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.max_steps:
            help = "if this is no endless loop, raise the limit with --max-steps"
            raise Fault(STEP_LIMIT, f"the run hasn't ended after {self.max_steps:,} steps", help)

    def spend_on(self, accessed: MemoryShape) -> None:
        """Before the access, since one block can have many that take seconds each."""
        if accessed.scalars >= _SCALARS_PER_STEP:
            check_size(accessed)
            self.spend(accessed.scalars // _SCALARS_PER_STEP)


@final
class Workgroup:
    def __init__(self) -> None:
        self.variables: dict[Inst, Pointer] = {}
        self.blocks: Buffer | None = None  # Workgroup blocks with a layout all lie in the same bytes


@final
class Frame:
    def __init__(self, routine: Routine, registers: list[Value]) -> None:
        self.routine = routine
        self.registers = registers
        self.next = 0

    @property
    def step(self) -> Step:
        """The one that was started last."""
        return self.routine.steps[self.next - 1]

    def operands(self, step: Step) -> list[Value]:
        registers = self.registers
        return [registers[number] for number in step.operands]


@final
class Invocation:
    def __init__(self, run: Run, workgroup: Workgroup, place: builtins.DispatchPosition) -> None:
        self.run = run
        self.workgroup = workgroup
        self.place = place
        self.frames: list[Frame] = []
        self.status = RUNNING
        self.is_demoted = place.is_helper
        self.event_count = 0
        self.barriers = 0
        self.subgroup_barriers = 0
        # While it takes a derivative:
        self.offered: Value = None
        self.quad_values: list[Value] | None = None
        self._variables: dict[Inst, Pointer] = {}

    def call(self, function: Function, arguments: list[Value]) -> Frame:
        if len(self.frames) == _MAX_CALL_DEPTH:
            raise Fault(STEP_LIMIT, f"calls nest more than {_MAX_CALL_DEPTH:,} deep")
        routine = self.run.program.routine(function)
        registers = arguments + routine.registers[len(arguments) :]
        for number, variable in routine.variables:
            registers[number] = self.variable(variable)
        self.reach(function.entry)
        self.frames.append(Frame(routine, registers))
        return self.frames[-1]

    def reach(self, block: Block) -> None:
        self.run.spend(len(block.insts))
        if not self.place.is_helper:
            self.run.reached[block] = None

    def locate(self, fault: Fault) -> Fault:
        if fault.inst is None and self.frames:
            fault.locate(self.frames[-1].step.inst, [frame.step.inst for frame in reversed(self.frames[:-1])])
            fault.invocation = self.place.index
            if self.run.interface.group_size > 1 or max(self.run.inputs.groups) > 1:
                fault.notes.append(f"in invocation {self.place.index} of workgroup {self.place.group}")
        return fault

    def defined(self, value: Value, what: str) -> Value:
        tag = first_undefined(value)
        if tag:
            raise self.run.program.undefined_use(tag, f"{what} is undefined")
        return value

    # Memory

    def pointer(self, value: Value, declared: Inst, wanted: Inst = NOTHING) -> Pointer:
        """`declared` is the pointer's type, and `wanted` what an untyped one is taken to point to."""
        if not isinstance(value, Pointer):
            if self.defined(value, "the pointer") == 0 or declared.storage_class != StorageClass.PhysicalStorageBuffer:
                raise Fault(UNDEFINED_BEHAVIOUR, "the pointer is null")
            pointee = declared.pointee if declared.op == op.TypePointer else wanted
            return Pointer(self.run.resources.memory, value, self.run.program.shapes.in_bytes(pointee))
        return value if declared.op == op.TypePointer else self.retyped(value, wanted)

    def retyped(self, pointer: Pointer, pointee: Inst) -> Pointer:
        if pointee is pointer.shape.type or pointee is NOTHING:
            return pointer
        if not isinstance(pointer.region, Buffer):
            raise Fault(UNSUPPORTED, f"can't read {quoted(pointer.region.variable)} as another type: it has no layout")
        changed = Pointer(pointer.region, pointer.offset, self.run.program.shapes.in_bytes(pointee))
        changed.trouble = pointer.complaint()
        return changed

    def load(self, pointer: Pointer) -> Value:
        self.run.spend_on(pointer.shape)
        try:
            return pointer.load()
        except Fault as fault:
            return self._recover(pointer, fault).load()

    def store(self, pointer: Pointer, value: Value) -> None:
        run = self.run
        if pointer.region.is_visible:
            if not self.is_demoted:
                self.note_undefined(pointer.shape, value)
            elif pointer.region.variable not in self._variables:
                return
        run.spend_on(pointer.shape)
        try:
            pointer.store(value)
        except Fault as fault:
            self._recover(pointer, fault).store(value)

    def note_undefined(self, shape: MemoryShape, value: Value) -> None:
        """Such a store only matters if the value is still there at the end. Copying unset members is no error."""
        stores = self.run.undefined_stores
        tag = 0 if stores is None else first_undefined(value)
        if stores is not None and tag and tag not in stores:
            is_partial = any(first_undefined(scalar) == 0 for scalar in flattened(shape, value))
            what = "a partly undefined value" if is_partial else "an undefined value"
            stores[tag] = self.locate(self.run.program.undefined_use(tag, f"{what} ends up in the results"))
            stores[tag].is_warning = is_partial

    def _recover(self, pointer: Pointer, fault: Fault) -> Pointer:
        """Raises, except past a vector in a buffer: drivers take the next bytes, and conformance tests count on it."""
        overruns, array, region = self.run.overruns, pointer.array, pointer.region
        if isinstance(region, Buffer) and region.shape is not None and region.is_visible and region.size == 0:
            message = f"{quoted(region.variable)} ({region.key}) was not given"
            raise Fault(MISSING_INPUT, message, "give it with --buffer, --push or --input")
        if overruns is None or pointer.trouble or array is None or array.type.op != op.TypeVector:
            raise fault
        if not isinstance(region, Buffer) or not 0 <= pointer.offset <= region.size - pointer.shape.size:
            raise fault
        fault.is_warning = True
        overruns.setdefault(self.frames[-1].step.inst, self.locate(fault))
        return Pointer(region, pointer.offset, pointer.shape)

    def new_variable(self, variable: Inst, data_type: Inst) -> Pointer:
        shape = self.run.program.shapes.in_slots(data_type)
        check_size(shape)
        self.run.spend(shape.size // (_SCALARS_PER_STEP * _SCALARS_PER_STEP))
        is_filled = (
            self.run.inputs.is_thinned and variable.op in VARIABLES and variable.storage_class in _SHARED_CLASSES
        )
        return Pointer(Slots(variable, shape, 0 if is_filled else self.run.program.undefined(variable)), 0, shape)

    def variable(self, variable: Inst) -> Pointer:
        """The memory of a module's variable, or of the entry's parameter or result, as this invocation sees it."""
        owner = self._owner(variable)
        pointer = owner.get(variable)
        if pointer is None:
            pointer = owner[variable] = self._allocate(variable)
            initializer = variable.initializer if variable.op in VARIABLES else None
            if initializer is not None and not self._is_given(variable):
                is_pointer = initializer.op in VARIABLES
                pointer.store(self.variable(initializer) if is_pointer else self.run.program.constant(initializer))
        return pointer

    def datum(self, port: Port) -> Datum:
        return Datum(
            port.key, port.name, port.shape, read_value(self.variable(port.holder).region, port.offset, port.shape)
        )

    def _is_given(self, variable: Inst) -> bool:
        ports = self.run.interface.ports_of.get(variable, [])
        return any(port.is_input and self.run.inputs.cells.get(port.key) for port in ports)

    def _owner(self, variable: Inst) -> dict[Inst, Pointer]:
        if variable.op not in VARIABLES:
            return self._variables
        storage, model = variable.storage_class, self.run.interface.entry.model
        if (
            storage in BUFFER_CLASSES
            or storage == StorageClass.UniformConstant
            or storage == StorageClass.CrossWorkgroup
        ):
            return self.run.variables
        shares_outputs = model == ExecutionModel.TessellationControl or model in MESH_MODELS
        is_shared = storage in _SHARED_CLASSES or (storage == StorageClass.Output and shares_outputs)
        return self.workgroup.variables if is_shared else self._variables

    def _allocate(self, variable: Inst) -> Pointer:
        run = self.run
        ports = run.interface.ports_of.get(variable)
        if variable.op not in VARIABLES:
            assert ports is not None
            data_type = ports[0].shape.type
        else:
            data_type = variable.data_type
        if ports is not None:
            pointer = self.new_variable(variable, data_type)
            if ports[0].is_input:
                pointer.region = _InputSlots(variable, pointer.shape, self, is_visible=ports[0].is_output)
            pointer.region.is_visible = ports[0].is_output
            return pointer
        storage = variable.storage_class
        if storage in BUFFER_CLASSES or (storage == StorageClass.UniformConstant and variable.initializer is None):
            return run.resources.pointer_to(variable)
        if storage == StorageClass.Workgroup and is_block(data_type):
            return self._in_shared_bytes(variable)
        if storage in _UNSUPPORTED_CLASSES:
            raise Fault(
                UNSUPPORTED, f"can't execute {spell('StorageClass', storage)} variables, like {quoted(variable)}"
            )
        return self.new_variable(variable, data_type)

    def _in_shared_bytes(self, variable: Inst) -> Pointer:
        run = self.run
        shape = run.program.shapes.in_bytes(variable.data_type)
        blocks = self.workgroup.blocks
        if blocks is None:
            undefined = run.program.undefined(variable)
            blocks = self.workgroup.blocks = Buffer("shared", variable, shape, 0, run.inputs, undefined)
        blocks.size = max(blocks.size, shape.size)
        return Pointer(blocks, 0, shape)


@final
class _InputSlots(Region):
    """A variable whose scalars come from the inputs, so that only those that are read need to be given."""

    def __init__(self, variable: Inst, shape: MemoryShape, invocation: Invocation, *, is_visible: bool) -> None:
        super().__init__(variable, is_visible=is_visible)
        self._interface = invocation.run.interface
        self._inputs = invocation.run.inputs
        self._place = invocation.place
        self._cells: list[Value | None] = [None] * shape.size

    def read(self, offset: int, leaf: MemoryShape) -> Value:
        self._check(offset)
        value = self._cells[offset]
        if value is None:
            port, index = self._interface.owners[self.variable][offset]
            value = self._cells[offset] = self._fetch(port, index, leaf.type)
        return value

    def write(self, offset: int, leaf: MemoryShape, value: Value) -> None:
        self._check(offset)
        self._cells[offset] = value

    def _check(self, offset: int) -> None:
        if not 0 <= offset < len(self._cells):
            raise Fault(OUT_OF_BOUNDS, f"the pointer is outside {quoted(self.variable)}")

    def _fetch(self, port: Port, index: int, scalar: Inst) -> Value:
        inputs = self._inputs
        if scalar.is_handle:
            return handle_to(f"{port.key}.{index}", scalar)
        if not scalar.is_scalar and not (
            scalar.is_pointer and scalar.storage_class == StorageClass.PhysicalStorageBuffer
        ):
            raise Fault(UNSUPPORTED, f"`{port.name}` holds a {quoted(scalar)}, which can't be an input")
        if port.built_in >= 0:
            derived = builtins.derived(port.built_in, self._place, self._interface, inputs)
            if not builtins.has_component(port.built_in, derived, index):
                raise Fault(UNSUPPORTED, f"`{port.name}` has more components than its built-in")
            if derived:
                return derived[index]
        bits = self._given(port, index, scalar)
        if bits < 0 and port.is_output:
            return self._interface.program.undefined(self.variable)
        if bits < 0:
            raise Fault(
                MISSING_INPUT, f"the input `{port.name}` was not given", f"give it with --input {port.name}=VALUE"
            )
        return bits

    def _given(self, port: Port, index: int, scalar: Inst) -> int:
        """Negative if it wasn't."""
        inputs = self._inputs
        chooser, cells = inputs.chooser, inputs.cells_of(port.key)
        if index not in cells and chooser is not None:
            cells[index] = chooser.port_scalar(port.built_in, index, scalar)
            inputs.chosen_types[port.key, index] = scalar
        bits = cells[index] if index in cells else 0 if inputs.is_simulated else builtins.default(port.built_in, index)
        lane = port.lane_of(self._place.index) if inputs.lanes > 1 else 0
        if lane == 0:
            return bits
        own = inputs.cells_of(lane_key(port.key, lane))
        if port.built_in == BuiltIn.FragCoord:
            return own.get(index, builtins.pixel_coordinate(bits, index, lane))
        if index not in own and chooser is not None:
            varies = chooser.noise.chance(chooser.varying_percent)
            own[index] = chooser.port_scalar(port.built_in, index, scalar) if varies else bits
            inputs.chosen_types[lane_key(port.key, lane), index] = scalar
        return own.get(index, bits)
