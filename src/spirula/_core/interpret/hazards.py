"""What only shows when several invocations run: data races, and descriptor indices on which they fail to agree.

The interpreter's one schedule gives such a program a tidy result, where a device need not. Each finding is a warning,
under a name for the memory or the descriptors that two modules share.
"""

from __future__ import annotations

from spirula._core.analysis.descriptors import agreed_indices, may_name_resource
from spirula._core.errors import printable
from spirula._core.grammar import Decoration, Scope, op
from spirula._core.hints import Final, final
from spirula._core.interpret import program
from spirula._core.interpret.faults import DATA_RACE, DIVERGENT_INDEX, Fault
from spirula._core.interpret.instructions import atomics, images
from spirula._core.interpret.instructions.outside import is_writable
from spirula._core.interpret.instructions.subgroups import progress_of
from spirula._core.interpret.memory import Buffer, Handle, Pointer, Region
from spirula._core.interpret.program import Step
from spirula._core.interpret.resources import buffer_binding
from spirula._core.interpret.shapes import flattened, leaves
from spirula._core.interpret.state import Frame, Invocation, Watcher, Workgroup
from spirula._core.interpret.texels import Image
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.values import Value, filled, first_undefined

_SHARED: Final = "shared memory"
_ONLY_DERIVE: Final = [op.SampledImage, op.Image, op.ImageTexelPointer, op.PtrAccessChain, op.FunctionCall]


@final
class Agreement(Watcher):
    """Finds accesses at which a subgroup needs one index and has several.

    A front end's raw code asks less, since legalizing does the rest: an index must agree where it chooses a descriptor,
    and not where that is used. For such code, `stated` has the pointers and handles that legalizing would mark.
    """

    def __init__(self, stated: set[Inst] | None = None) -> None:
        self.found: dict[str, Fault] = {}
        self._stated = stated
        self._indices: dict[Inst, list[Inst]] = {}
        self._workgroup: Workgroup | None = None
        self._first: dict[tuple[int, ...], tuple[int, list[object]]] = {}  # by subgroup and moment

    def before(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        if step.kind == program.LOAD or step.kind == program.STORE or step.kind == program.OTHER:
            inst = step.inst
            if step.operands and inst.op not in _ONLY_DERIVE and not inst.type.is_handle:
                self._check(invocation, frame, inst.args[0], frame.registers[step.operands[0]])

    def after(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        if step.kind == program.CHAIN and self._stated is not None:
            self._check(invocation, frame, step.inst, frame.registers[step.result])

    def _check(self, invocation: Invocation, frame: Frame, reference: Inst, value: Value) -> None:
        indices = self._indices.get(reference)
        if indices is None:
            indices = self._indices[reference] = self._agreed_in(reference)
        if not indices:
            return
        if invocation.workgroup is not self._workgroup:
            self._workgroup, self._first = invocation.workgroup, {}
        chosen = [_identity(frame.registers[frame.routine.numbers[index]]) for index in indices]
        moment = tuple([invocation.place.subgroup] + progress_of(invocation))
        other, others = self._first.setdefault(moment, (invocation.place.index, chosen))
        subject = _descriptors_of(value) if others != chosen else ""
        if subject and subject not in self.found:
            message = f"invocations {other} and {invocation.place.index} index {subject} differently without NonUniform"
            self.found[subject] = _warning(invocation, DIVERGENT_INDEX, message)

    def _agreed_in(self, reference: Inst) -> list[Inst]:
        stated = self._stated
        if not may_name_resource(reference) or (stated is not None and reference in stated):
            return []
        # DXC leaves the mark on the index alone where it has inlined a call, and drivers have learnt to take that.
        indices = [each for each in agreed_indices(reference) if not each.has_decoration(Decoration.NonUniform)]
        return indices if stated is None else [each for each in indices if not may_name_resource(each)]


def _warning(invocation: Invocation, rule: str, message: str) -> Fault:
    fault = invocation.locate(Fault(rule, message))
    fault.is_warning = True
    return fault


def _identity(value: Value) -> object:
    if isinstance(value, Handle):
        return f"{value.key} {value.sampler}"
    if isinstance(value, Pointer):
        return value.region.key if isinstance(value.region, Buffer | Image) else value.offset
    return value


def _descriptors_of(reference: Value) -> str:
    """Their binding, without the element."""
    if isinstance(reference, Pointer) and reference.shape.type.is_handle and not reference.complaint():
        reference = reference.load()
    region = reference.region if isinstance(reference, Pointer) else None
    if isinstance(region, Buffer):
        return f"buffer {printable(buffer_binding(region.variable))}"
    key = reference.key if isinstance(reference, Handle) else region.key if isinstance(region, Image) else ""
    return key and f"image {printable('.'.join(key.split('.')[:2]))}"


@final
class _Access:
    """`barriers` and `subgroup_barriers` count those that its invocation had passed."""

    def __init__(self, invocation: Invocation, number: int, inst: Inst) -> None:
        self.invocation = invocation.place.index
        self.subgroup = invocation.place.subgroup
        self.barriers = invocation.barriers
        self.subgroup_barriers = invocation.subgroup_barriers
        self.number = number
        self.is_atomic = inst.op in atomics.OPCODES

    def overlaps(self, other: _Access) -> bool:
        if self.invocation == other.invocation or self.barriers != other.barriers:
            return False
        return self.subgroup != other.subgroup or self.subgroup_barriers == other.subgroup_barriers


@final
class _Cell:
    def __init__(self) -> None:
        self.write: _Access | None = None
        self.value: Value = None
        self.reads: list[_Access] = []


@final
class Races(Watcher):
    """Finds accesses by two invocations of a workgroup to one place, of which one writes, with no barrier between.

    A read may race harmlessly, if its value isn't used. So such reads are listed by number, and a second run in which
    they are `spoiled` makes them undefined. `is_contended` says that the order of the invocations matters at all.
    """

    def __init__(self, spoiled: set[int]) -> None:
        self.found: dict[str, Fault] = {}
        self.racing_reads: dict[str, set[int]] = {}
        self.racing_writes: set[str] = set()
        self.is_contended = False
        self._spoiled = spoiled
        self._count = 0
        self._workgroup: Workgroup | None = None
        self._cells: dict[Region, dict[int, _Cell]] = {}
        self._subjects: dict[Region, str] = {}

    def before(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        if step.inst.op == op.ControlBarrier:
            is_narrow = frame.registers[step.operands[0]] == Scope.Subgroup
            invocation.subgroup_barriers += 1 if is_narrow else 0
            invocation.barriers += 0 if is_narrow else 1

    def after(self, invocation: Invocation, frame: Frame, step: Step) -> None:
        inst, registers = step.inst, frame.registers
        if step.kind == program.LOAD or inst.op == op.AtomicLoad:
            self._read(invocation, step, _pointer(invocation, inst, registers[step.operands[0]]))
        elif step.kind == program.STORE or (step.kind == program.OTHER and inst.op in atomics.OPCODES):
            pointer = _pointer(invocation, inst, registers[step.operands[0]])
            if self._subject(invocation, pointer.region) and not invocation.is_demoted:
                self._write(invocation, inst, pointer, pointer.load())
        elif inst.op == op.ImageRead or inst.op == op.ImageWrite:
            values = frame.operands(step)
            if not first_undefined(values[1:2] + values[3:] if inst.op == op.ImageWrite else values):
                image, offset = images.texel_of(invocation, inst, values)
                pointer = Pointer(image, offset, invocation.run.program.shapes.in_slots(image.scalar))
                if inst.op == op.ImageRead:
                    self._read(invocation, step, pointer)
                elif not invocation.is_demoted:
                    self._write(invocation, inst, pointer, values[2])

    def _read(self, invocation: Invocation, step: Step, pointer: Pointer) -> None:
        if not self._subject(invocation, pointer.region):
            return
        self._count += 1
        access = _Access(invocation, self._count, step.inst)
        for cell in self._cells_of(invocation, pointer):
            cell.reads.append(access)
            if cell.write is not None and self._races(invocation, pointer.region, cell.write, access):
                self._note_read(pointer.region, access)
        if access.number in self._spoiled:
            undefined = invocation.run.program.undefined(step.inst)
            invocation.frames[-1].registers[step.result] = filled(step.inst.type, undefined)

    def _write(self, invocation: Invocation, inst: Inst, pointer: Pointer, value: Value) -> None:
        region = pointer.region
        if not self._subject(invocation, region):
            return
        access = _Access(invocation, 0, inst)
        scalars = flattened(pointer.shape, value)
        for index, cell in enumerate(self._cells_of(invocation, pointer)):
            for read in cell.reads:
                if self._races(invocation, region, read, access):
                    self._note_read(region, read)
            last = cell.write
            # Many shaders let every invocation store the same value.
            is_change = access.is_atomic or cell.value != scalars[index]
            if last is not None and is_change and self._races(invocation, region, last, access):
                self.racing_writes.add(self._subjects[region])
            cell.write, cell.value, cell.reads = access, scalars[index], []

    def _races(self, invocation: Invocation, region: Region, earlier: _Access, later: _Access) -> bool:
        if not earlier.overlaps(later):
            return False
        self.is_contended = True
        if earlier.is_atomic and later.is_atomic:
            return False
        subject = self._subjects[region]
        if subject not in self.found:
            message = f"invocations {earlier.invocation} and {later.invocation} race on {subject}"
            self.found[subject] = _warning(invocation, DATA_RACE, message)
        return True

    def _note_read(self, region: Region, read: _Access) -> None:
        self.racing_reads.setdefault(self._subjects[region], set()).add(read.number)

    def _cells_of(self, invocation: Invocation, pointer: Pointer) -> list[_Cell]:
        if invocation.workgroup is not self._workgroup:
            self._workgroup, self._cells = invocation.workgroup, {}
        cells = self._cells.setdefault(pointer.region, {})
        found: list[_Cell] = []
        for offset, _ in leaves(pointer.shape, pointer.offset):
            cell = cells.get(offset)
            if cell is None:
                cell = cells[offset] = _Cell()
            found.append(cell)
        return found

    def _subject(self, invocation: Invocation, region: Region) -> str:
        """Empty for memory that only one invocation sees, or that none writes."""
        if region.variable.block is not None:
            return ""
        subject = self._subjects.get(region)
        if subject is None:
            subject = ""
            if region.variable in invocation.workgroup.variables:
                subject = _SHARED
            elif isinstance(region, Image):
                subject = f"image {printable(region.key)}"
            elif isinstance(region, Buffer) and (region.variable.op != op.Variable or is_writable(region.variable)):
                subject = f"buffer {printable(region.key)}"
            self._subjects[region] = subject
        return subject


def _pointer(invocation: Invocation, access: Inst, value: Value) -> Pointer:
    accessed = access.args[-1] if access.op == op.AtomicStore else access.stored if access.op == op.Store else access
    return invocation.pointer(value, access.pointer.type, accessed.type)
