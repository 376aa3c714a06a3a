"""What every check can ask about the module, and where it reports."""

from __future__ import annotations

from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.grammar import Capability
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import is_known_extension
from spirula._core.hints import Callable, Final, final, i64
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import EntryPoint, Module
from spirula._core.ir.nodes import ABSENT, Annotation, Inst
from spirula._core.ir.problem import NO_OPERAND, Problem
from spirula._core.ir.target import OPENCL, Target
from spirula._core.semantics.contents import find_contents
from spirula._core.validate.engine.rule import LEGALIZE_HELP, Limit, Rule, full_vuid

_MASK_BITS: Final = 60  # the capabilities below this fit in one machine word
_NO_USERS: Final[list[Inst]] = []


@final
class Entry:
    """An entry point that names a function, with its execution modes by kind."""

    def __init__(self, point: EntryPoint, modes: dict[int, Inst]) -> None:
        self.point = point
        self.inst = point.inst
        self.model = point.model
        self.function = point.function
        self.interface = point.interface
        self.modes = modes
        self.used: dict[Inst, Inst] | None = None
        self.has_false_variables = False

    def drop_false_variables(self) -> None:
        listed = self.interface
        self.interface = [variable for variable in listed if variable.op in VARIABLES and variable.block is None]
        self.has_false_variables = len(self.interface) < len(listed)

    @property
    def name(self) -> str:
        return self.point.name


@final
class Context:
    def __init__(self, module: Module, target: Target) -> None:
        self.module = module
        self.target = target
        self.version = module.version
        self.addressing_model = module.addressing_model
        self.memory_model = module.memory_model[0].args[-1].value if module.memory_model else -1
        self.is_vulkan = target.is_vulkan
        self.is_opencl = target.api == OPENCL
        self.capabilities = module.enabled_capabilities()
        self._capability_mask: i64 = 0
        self._has_later_capabilities = False
        for capability in self.capabilities:
            if capability < _MASK_BITS:
                self._capability_mask |= 1 << capability
            else:
                self._has_later_capabilities = True
        self.instruction_checks: list[list[Callable[[Context, Inst], None]]] = []  # by opcode; the driver sets them
        self.problems: list[Problem] = []
        self.entries: list[Entry] = []
        self.limited: dict[Function, dict[Limit, list[Inst]]] = {}
        self.broken_functions: set[Function] = set()  # which have no control flow to speak of
        self.any_spoiled = False
        self.wants_warnings = True
        self.handles_are_values = target.before_hlsl_legalization or self.has(Capability.BindlessTextureNV)
        # What the early phases gather for the later ones.
        self.decorated: list[Inst] = []
        self.variables: list[Inst] = []  # those at module scope
        self.has_placeless_pointers = False  # null or undefined ones
        self.direct_uses: dict[Function, dict[Inst, Inst]] = {}
        self.calls: dict[Function, list[Inst]] = {}
        self.with_member_names: list[Inst] = []
        self.unique_types: dict[object, Inst] = {}
        self.struct_depths: dict[Inst, int] = {}
        self._has_contents = module.fresh_mark()  # marks the types whose `slot` has their contents
        self.all_contents = 0  # of every type
        self.source_lines: dict[Inst, list[int]] = {}  # the length of each line of a DebugSource
        self.clspv_version = 0  # the newest that is imported
        self.kernel_names: dict[Inst, set[str]] | None = None  # see `extensions.clspv_reflection`
        self.sampled_uses: list[tuple[Inst, Inst]] = []  # each user of an OpSampledImage, with it
        self.descriptor_chains: list[Inst] = []  # the access chains that may pick a descriptor
        self.pointer_roots: dict[Inst, Inst] = {}  # see `instructions.memory.root_of`
        self._spoiled: dict[Inst, None] = {}
        self._reported: dict[tuple[Rule, Inst | None, int, object], None] = {}
        self._extensions = module.extension_names()
        self._users: dict[Inst, list[Inst]] | None = None
        self._static_use: StaticUse | None = None

    def has(self, capability: i64) -> bool:
        """Whether the capability is declared or implied."""
        if 0 <= capability < _MASK_BITS:
            return self._capability_mask >> capability & 1 != 0
        return self._has_later_capabilities and capability in self.capabilities

    def has_extension(self, name: str) -> bool:
        return name in self._extensions

    def has_any_extension(self, names: list[str]) -> bool:
        """An unknown one counts if only its vendor differs, since that is how an extension is promoted."""
        if any(name in self._extensions for name in names):
            return True
        topics = [name.split("_", 2)[-1] for name in names]
        return any(each.split("_", 2)[-1] in topics and not is_known_extension(each) for each in self._extensions)

    def record_contents(self, data_type: Inst) -> None:
        data_type.slot = find_contents(data_type, self._has_contents)
        data_type.mark = self._has_contents
        self.all_contents |= data_type.slot

    def contents(self, data_type: Inst) -> int:
        """A mask of the flags in `contents`, for a type that has been checked."""
        return data_type.slot if data_type.mark == self._has_contents and data_type.op < ABSENT else 0

    def report(
        self,
        rule: Rule,
        inst: Inst | None,
        message: str,
        operand: int = NO_OPERAND,
        *,
        help: str = "",
        vuid: str = "",
        annotation: Annotation | None = None,
        fixable: bool = False,
        about: object = None,
    ) -> Problem:
        """`operand` indexes `inst.args`, or is RESULT_TYPE. `fixable` marks one case of a rule that otherwise isn't.

        A repeat of a rule in the same place, and `about` the same thing, is dropped. The caller may add notes and
        context to the result.
        """
        fixable = fixable or rule.fixable
        is_lenient = rule.spec_only and not self.target.strict
        problem = Problem(
            rule.name,
            message,
            inst,
            operand,
            help=help or (LEGALIZE_HELP if fixable else rule.help),
            vuid=full_vuid(vuid or rule.vuids.partition(" ")[0]) if self.is_vulkan else "",
            is_warning=is_lenient and not rule.stops_passes,
            annotation=annotation,
        )
        problem.is_fixable = fixable
        problem.is_tolerated = is_lenient
        place = (rule, inst, operand, annotation or about)
        if inst is None or place not in self._reported:
            self._reported[place] = None
            self.problems.append(problem)
        if inst is not None and annotation is None and rule.spoils and not fixable and not rule.spec_only:
            self.spoil(inst)
        return problem

    def may_advise(self) -> bool:
        """Whether to make the checks that only warn, and that rely on a valid module."""
        if not self.wants_warnings or self.module.problems:
            return False
        return all(problem.is_warning for problem in self.problems)

    def spoil(self, inst: Inst) -> None:
        self._spoiled[inst] = None
        self.any_spoiled = True

    def is_sound(self, inst: Inst) -> bool:
        """Whether no fault has been found in the instruction so far."""
        return not self.any_spoiled or inst not in self._spoiled

    def restrict(self, inst: Inst, limit: Limit) -> None:
        """Have the limit checked for each entry point that reaches this instruction."""
        block = inst.block
        if block is not None:
            limits = self.limited.get(block.function)
            if limits is None:
                self.limited[block.function] = {limit: [inst]}
            elif limit in limits:
                limits[limit].append(inst)
            else:
                limits[limit] = [inst]

    @property
    def structs(self) -> list[Inst]:
        """The struct types, each after those that it contains."""
        return list(self.struct_depths)

    @property
    def static_use(self) -> StaticUse:
        if self._static_use is None:
            self._static_use = StaticUse(CallGraph(self.module, self.calls), self.direct_uses)
        return self._static_use

    def used_variables(self, entry: Entry) -> dict[Inst, Inst]:
        """The global variables that the entry point's call tree names, each with an instruction that does.

        As in spirv-val, that includes debug info, and the variables behind another global, such as an initializer.
        """
        if entry.used is None:
            entry.used = self.static_use.variables(entry.function)
        return entry.used

    @property
    def call_graph(self) -> CallGraph:
        return self.static_use.graph

    def users(self, value: Inst) -> list[Inst]:
        """The instructions with this operand, which may be unchecked. The first call costs a pass over the module."""
        users = self._users
        if users is None:
            users = self._users = {}
            for inst in self.module.instructions():
                for arg in inst.args:
                    if not arg.is_literal:
                        users.setdefault(arg, []).append(inst)
        return users.get(value, _NO_USERS)
