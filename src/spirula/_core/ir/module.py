"""A whole module, section by section."""

from __future__ import annotations

from itertools import count

from spirula._core.grammar import AddressingModel, Capability, MemoryModel, op
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import OperandKind, is_known_extension, operand_kind
from spirula._core.hints import Final, final, i32
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.interning import Constants, Types
from spirula._core.ir.nodes import NOTHING, Annotation, Inst, debugging_printer, unmark_shared_nodes
from spirula._core.ir.problem import Problem

VERSION_1_0: Final = 0x10000
VERSION_1_2: Final = 0x10200
VERSION_1_3: Final = 0x10300
VERSION_1_4: Final = 0x10400
VERSION_1_5: Final = 0x10500
VERSION_1_6: Final = 0x10600

# Marks have 31 bits. Modules take them in runs, so that no two have the same until all are used.
_RUNS_TAKEN: Final = count()
_RUN_LENGTH: Final = 128
_RUN_COUNT: Final = (1 << 31) // _RUN_LENGTH
_CAPABILITY: Final[OperandKind] = operand_kind("Capability")
_NO_CAPABILITIES: Final[frozenset[int]] = frozenset()
_implied: Final[dict[int, frozenset[int]]] = {}


@final
class EntryPoint:
    """A view of an OpEntryPoint."""

    def __init__(self, inst: Inst) -> None:
        self.inst = inst
        # OpConditionalEntryPointINTEL has its condition first.
        self._first = 0 if inst.op == op.EntryPoint else 1

    @property
    def model(self) -> int:
        return self.inst.args[self._first].value

    @property
    def target(self) -> Inst:
        """What the entry point names, which is an OpFunction in a valid module."""
        return self.inst.args[self._first + 1]

    @property
    def function(self) -> Function:
        return self.target.parent.function

    @property
    def name(self) -> str:
        return self.inst.args[self._first + 2].text

    @property
    def interface(self) -> list[Inst]:
        return self.inst.args[self._first + 3 :]

    def set_interface(self, variables: list[Inst]) -> None:
        self.inst.args = self.inst.args[: self._first + 3] + variables


@final
class Module:
    def __init__(self, version: int, generator: int = 0) -> None:
        self.version = version
        self.generator = generator
        self.bound = 0  # as the input's header gave it
        self.schema = 0
        self.capabilities: list[Inst] = []
        self.extensions: list[Inst] = []
        self.imports: list[Inst] = []
        self.memory_model: list[Inst] = []  # OpMemoryModel, then OpSamplerImageAddressingModeNV
        self.entry_points: list[EntryPoint] = []
        self.execution_modes: list[Inst] = []
        self.sources: list[Inst] = []  # OpString, OpSource, OpSourceContinued and OpSourceExtension
        self.processes: list[Inst] = []
        self.functions: list[Function] = []
        # Types, constants, variables, debug info and anything else outside functions. Only `set_globals` removes any.
        declarations: list[Inst] = []
        self.globals = declarations
        self.types = Types(declarations)
        self.constants = Constants(declarations, self.types)
        # The globals that stand after a function and not before the first, such as non-semantic reflection and graphs.
        self.trailing: dict[Inst, Function] = {}
        self.decoration_groups: list[Inst] = []  # those of the input, which only the validator looks at
        self.grouped: set[Annotation] = set()  # the decorations that the input applied through groups
        self.forward_forms: list[Inst] = []  # what the input wrote as OpExtInstWithForwardRefsKHR
        self.end = Inst(op.Nop, NOTHING, [])  # carries the line markers that no instruction follows
        # What the reader couldn't put in its place. Without any, every id is defined once, the sections are in order,
        # every function is closed, and every block ends with its only terminator.
        self.problems: list[Problem] = []
        self.chosen_ids: dict[Inst, int] = {}  # for the writer, which otherwise numbers from 1
        self._dropped: list[Function] = []
        self._last_mark: i32 = _RUN_LENGTH - 1

    def __str__(self) -> str:
        return debugging_printer().module(self)

    def fresh_mark(self) -> i32:
        """A number that no `Inst.mark` has yet, not even one that another module has left on a shared node."""
        if self._last_mark % _RUN_LENGTH == _RUN_LENGTH - 1:
            run = next(_RUNS_TAKEN) % _RUN_COUNT
            if run == 0:
                unmark_shared_nodes()
            self._last_mark = run * _RUN_LENGTH
        self._last_mark += 1
        return self._last_mark

    def set_globals(self, insts: list[Inst]) -> None:
        """Replace the globals. Also call this after changing a type or constant in place."""
        self.globals[:] = insts
        self.types.forget()
        self.constants.forget()

    def set_functions(self, functions: list[Function]) -> None:
        kept = dict.fromkeys(functions)
        self._dropped += [function for function in self.functions if function not in kept]
        self.functions = functions

    def release(self) -> None:
        """Cut the cycles of a module that is no longer needed. Freeing it is cheaper than collecting it."""
        # Users go before what they use, so each instruction is freed at its first visit.
        for function in reversed(self._dropped + self.functions):
            for block in reversed(function.made):
                _release_block(block)
            for phi in function.dropped_phis:
                phi.args = NOTHING.args
            function.blocks, function.made = [], []
            function.end.loc = None
            function.header.function = _NO_FUNCTION
        self.functions.clear()
        self._dropped.clear()
        self.forward_forms.clear()
        self.globals.clear()
        self.types.forget()
        self.constants.forget()

    def variables(self) -> list[Inst]:
        return [inst for inst in self.globals if inst.op in VARIABLES]

    @property
    def addressing_model(self) -> int:
        return self.memory_model[0].args[0].value if self.memory_model else AddressingModel.Logical

    def declared_capabilities(self) -> list[int]:
        return [inst.capability for inst in self.capabilities]

    def enabled_capabilities(self) -> frozenset[int]:
        """The declared capabilities and all that they imply. Outside OpenCL, an unknown one implies Shader."""
        enabled = _NO_CAPABILITIES
        has_unknown = False
        for inst in self.capabilities:
            if not enabled:
                enabled = _with_implied(inst.capability)
            elif inst.capability not in enabled:
                enabled |= _with_implied(inst.capability)
            has_unknown = has_unknown or inst.capability not in enabled
        if has_unknown and self.memory_model and self.memory_model[0].args[-1].value != MemoryModel.OpenCL:
            return enabled | _with_implied(Capability.Shader)
        return enabled

    def extension_names(self) -> list[str]:
        return [inst.extension_name for inst in self.extensions]

    def modes_by_function(self) -> dict[Inst, list[Inst]]:
        """The OpExecutionMode and OpExecutionModeId instructions, by their entry point's OpFunction."""
        modes: dict[Inst, list[Inst]] = {}
        for mode in self.execution_modes:
            modes.setdefault(mode.mode_target, []).append(mode)
        return modes

    def preamble(self) -> list[Inst]:
        """Every instruction before the annotations, in order."""
        insts = self.capabilities + self.extensions
        insts += self.imports
        insts += self.memory_model
        for entry in self.entry_points:
            insts.append(entry.inst)
        insts += self.execution_modes
        insts += self.sources
        insts += self.processes
        return insts

    def instructions(self) -> list[Inst]:
        """Every instruction, labels and parameters included, but not annotations, line markers or OpFunctionEnd."""
        insts = self.preamble() + self.globals
        for function in self.functions:
            insts.append(function.inst)
            insts.extend(function.parameters)
            for block in function.blocks:
                insts.append(block.label)
                insts.extend(block.insts)
        return insts


_NO_FUNCTION: Final = Function(Inst(op.Nop, NOTHING, []))


def _with_implied(capability: int) -> frozenset[int]:
    found = _implied.get(capability)
    if found is None:
        enumerant = _CAPABILITY.enumerant(capability)
        if enumerant is None:
            return _NO_CAPABILITIES
        direct = enumerant.availability.capabilities
        found = _implied[capability] = frozenset([capability]).union(*[_with_implied(each) for each in direct])
    return found


def _release_block(block: Block) -> None:
    block.label.block = None
    block.label.loc = None
    for phi in block.insts:
        if phi.op != op.Phi:
            break
        phi.args = NOTHING.args
    block.clear()
    block.insts = NOTHING.args


def declares_unknown(module: Module) -> bool:
    """Whether it declares a capability or an extension that the grammar lacks."""
    if any(_CAPABILITY.enumerant(inst.capability) is None for inst in module.capabilities):
        return True
    return not all(is_known_extension(name) for name in module.extension_names())
