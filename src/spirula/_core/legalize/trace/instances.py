"""A function as seen from the calls that give it one combination of places."""

from __future__ import annotations

from spirula._core.hints import final
from spirula._core.ir.blocks import Function
from spirula._core.ir.nodes import Inst
from spirula._core.legalize.trace.places import Fact, Root


@final
class Instance:
    """Each instance becomes one function of the output.

    A fixed instance keeps the function's signature. A shared one takes any module-scope place, told apart by tags.
    `roots` are the locals and values that callers pass, and `contents` says what the holders among them, and the
    function's own, may contain. `escaping` are the roots that would have to be at module scope. Instances of one
    `domain` see the same module-scope holders.
    """

    def __init__(self, function: Function, domain: int, result_cells: Fact, steps: list[Inst]) -> None:
        self.function = function
        self.domain = domain
        self.is_fixed = False
        self.is_shared = False
        self.roots: list[Root] = []
        self.facts: dict[Inst, Fact] = {}
        self.texel_images: dict[Inst, Fact] = {}  # for an OpImageTexelPointer whose image is in a holder
        self.contents: dict[Root, Fact] = {}
        self.returned = result_cells
        self.escaping: dict[Root, None] = {}
        self.calls: dict[Inst, Binding] = {}
        self.first_caller: Instance | None = None
        self.first_call: Inst | None = None
        # The search for a fixed point takes every step once, in order, and then only those that were woken.
        self.steps = steps
        self.position = 0
        self.is_first_pass = True
        self.woken: dict[Inst, None] = {}
        self.is_active = False
        self.callers: dict[tuple[Instance, Inst], None] = {}
        self.has_news_for_callers = False

    @property
    def has_work(self) -> bool:
        return self.position < len(self.steps) or len(self.woken) > 0


@final
class Binding:
    """How one call reaches an instance. `callee` is None where the callee's signature stays as it is.

    `origins` has the caller's root for each stand-in. `copies` has the arguments that go through a temporary, by
    position, each with the stand-in for that temporary, if the callee is a clone.
    """

    def __init__(self) -> None:
        self.callee: Instance | None = None
        self.origins: dict[Root, Root] = {}
        self.copies: dict[int, Root | None] = {}
        self.written: list[int] = []  # the copies that are copied back
        self.inexact: dict[int, str] = {}  # why a copy may change results, where the user has allowed that
