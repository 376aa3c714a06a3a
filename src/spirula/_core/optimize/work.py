"""What a pass is given: the module or one function, with a cache of the analyses that it has declared."""

from __future__ import annotations

from spirula._core.analysis.cfg import Cfg, Dominators
from spirula._core.analysis.constructs import Constructs
from spirula._core.analysis.loops import LoopForest
from spirula._core.analysis.uses import Uses
from spirula._core.hints import TYPE_CHECKING, Callable, Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.calls.program import Program, functions_named
from spirula._core.optimize.context import Context
from spirula._core.optimize.options import Options
from spirula._core.rewrite.flow_editor import FlowEditor

if TYPE_CHECKING:
    from spirula._core.analysis.uniformity.program import Uniformity
    from spirula._core.optimize.calls.inline_policy import Policy
    from spirula._core.optimize.calls.variants import Variants

# The analyses of a function, for a pass's `needs` and `keeps`.
CFG: Final = 1
DOMINATORS: Final = 2
LOOPS: Final = 4
CONSTRUCTS: Final = 8
EDITOR: Final = 16
CONTROL_FLOW: Final = CFG | DOMINATORS | LOOPS | CONSTRUCTS | EDITOR
USES: Final = 32
UNIFORMITY: Final = 64

# What a function pass returns: whether it has left work for another round.
DONE: Final = 0
MORE_VALUES: Final = 1
MORE_MEMORY: Final = 2  # a variable that had to stay in memory may now be promoted


@final
class ModuleWork:
    """The context and the program are made when first asked for, so the passes over declarations must not ask."""

    def __init__(self, module: Module, options: Options) -> None:
        self.module: Final = module
        self.options: Final = options
        self.changed: dict[Function, None] = {}  # the functions that are to be simplified again
        self.origins: dict[Inst, str] = {}  # where the input had each resource that a rewrite has moved
        self.warnings: list[str] = []  # what the rewrites have to tell the user
        self.has_pins = False  # on what feeds an Invariant output
        self.has_pinned_loops = False
        self.policy: Policy | None = None  # the inliner's, for this round
        self.variants: Variants | None = None
        self.variant_budget: int | None = None  # how many more instructions `calls/variants.py` may copy
        self.simplify: Callable[[Function], object] | None = None  # the driver's, for a function that a pass makes
        self._named_opaque: Final = functions_named(module, options.opaque)  # before the names are stripped
        self._context: Context | None = None
        self._program: Program | None = None
        self._uniformity: Uniformity | None = None

    @property
    def context(self) -> Context:
        if self._context is None:
            self._context = Context(self.module, self.options)
        return self._context

    @property
    def program(self) -> Program:
        """A pass that adds or removes calls must `refresh` it."""
        if self._program is None:
            self._program = Program(self.module, self._named_opaque)
        return self._program

    def open_functions(self) -> list[Function]:
        return [function for function in self.module.functions if function not in self.program.opaque]

    def revisit(self, functions: list[Function]) -> None:
        for function in functions:
            self.changed[function] = None

    def uniformity_by_function(self) -> Uniformity:
        if self._uniformity is None:
            from spirula._core.analysis.uniformity.program import Uniformity

            self._uniformity = Uniformity(self.module, None)
        return self._uniformity


@final
class FunctionWork:
    """A function with no unreachable code and with its blocks in structural order. Each pass must leave it so.

    An analysis of control flow lasts until an edge changes. Any other lasts only through the passes that keep it.
    """

    def __init__(self, whole: ModuleWork, function: Function) -> None:
        self.whole: Final = whole
        self.module: Final = whole.module
        self.context: Final = whole.context
        self.function: Final = function
        self.is_first_round = True
        self.dynamic_chains: list[Inst] = []  # whose run-time indices keep variables in memory
        self._needs = 0
        self._flow_edits = function.flow_edits
        self._flow_edits_before_pass = 0
        self._cfg: Cfg | None = None
        self._dominators: Dominators | None = None
        self._loops: LoopForest | None = None
        self._constructs: Constructs | None = None
        self._editor: FlowEditor | None = None
        self._uses: Uses | None = None
        self._uniformity: Uniformity | None = None

    def may_reshape(self) -> bool:
        """A kernel's merge instructions are hints that promise no structure, so its control flow is left as it is."""
        return self.context.is_structured or all(block.merge is None for block in self.function.blocks)

    def after_removing_edges(self) -> int:
        """What to return then: phis have fewer values, so more of them are constant, indices too."""
        return MORE_VALUES | MORE_MEMORY if self.dynamic_chains else MORE_VALUES

    def cfg(self) -> Cfg:
        self._ask_for(CFG | DOMINATORS | LOOPS)
        if self._cfg is None:
            self._cfg = Cfg(self.function)
        return self._cfg

    def dominators(self) -> Dominators:
        self._ask_for(DOMINATORS)
        if self._dominators is None:
            self._dominators = Dominators(self.cfg())
        return self._dominators

    def loops(self) -> LoopForest:
        self._ask_for(LOOPS)
        if self._loops is None:
            self._loops = LoopForest(self.cfg())
        return self._loops

    def constructs(self) -> Constructs:
        self._ask_for(CONSTRUCTS)
        if self._constructs is None:
            self._constructs = Constructs(self.function.blocks)
        return self._constructs

    def editor(self) -> FlowEditor:
        self._ask_for(EDITOR)
        if self._editor is None:
            self._editor = FlowEditor(self.function)
        return self._editor

    def uses(self) -> Uses:
        self._ask_for(USES)
        if self._uses is None:
            self._uses = Uses([self.function])
        return self._uses

    def uniformity(self) -> Uniformity:
        """Of this function by itself, since the others are being changed."""
        self._ask_for(UNIFORMITY)
        if self._uniformity is None:
            self._uniformity = self.whole.uniformity_by_function()
            self._uniformity.forget(self.function)
        return self._uniformity

    def begin_pass(self, needs: int) -> None:
        self._needs = needs
        self._flow_edits_before_pass = self.function.flow_edits

    def end_pass(self, keeps: int) -> None:
        has_same_flow = self._flow_edits_before_pass == self.function.flow_edits
        assert has_same_flow or not keeps & CONTROL_FLOW, "the pass changed the control flow that its row `keeps`"
        if not keeps & USES:
            self._uses = None
        if not keeps & UNIFORMITY:
            self._uniformity = None

    def _ask_for(self, analyses: int) -> None:
        assert self._needs & analyses, "the pass asked for an analysis that is not among its row's `needs`"
        if self._flow_edits != self.function.flow_edits:
            self._flow_edits = self.function.flow_edits
            self._cfg = self._dominators = self._loops = self._constructs = self._editor = None
