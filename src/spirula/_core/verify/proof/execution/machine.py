"""Running blocks, calls and loops.

Every block of a stretch runs once, on the join of the edges that reach it, and a block whose path is false doesn't run.
So nothing in the trace tells how the code was cut into blocks and functions.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.phis import value_from
from spirula._core.verify.proof.budget import GiveUpError
from spirula._core.verify.proof.execution.accesses import Accesses
from spirula._core.verify.proof.execution.instructions import Instructions
from spirula._core.verify.proof.execution.liveness import Liveness, can_keep_pointers
from spirula._core.verify.proof.execution.loops import Guess, Trial, first_trip_fact, settle_exits
from spirula._core.verify.proof.execution.plan import Plan
from spirula._core.verify.proof.execution.searches import Search, as_search
from spirula._core.verify.proof.execution.state import ASIDE, END, RETURN, WORLD, Edge, State
from spirula._core.verify.proof.execution.trace import AGREED, MARKED_AFAR, Position
from spirula._core.verify.proof.execution.unrolling import Unrolling, count_of
from spirula._core.verify.proof.terms.memory import region_of
from spirula._core.verify.proof.terms.table import CONSTANT, FALSE, TRUE, Term

_INSTRUCTION_COST: Final = 3
_BLOCK_COST: Final = 10
_CALL_COST: Final = 20
_NO_SELECTORS: Final[dict[Inst, int]] = {}


@final
class Context:
    """A call or an unrolled trip, within those around it."""

    def __init__(self) -> None:
        self.guesses: dict[Block, Guess] = {}
        self._inner: dict[object, Context] = {}

    def inner(self, key: object) -> Context:
        found = self._inner.get(key)
        if found is None:
            found = self._inner[key] = Context()
        return found


@final
class Machine:
    def __init__(self, state: State, module: Module, accesses: Accesses, unrolling: Unrolling) -> None:
        self.state = state
        self.choices = state.choices
        self.budget = state.table.budget
        self.instructions = Instructions(state, accesses, self._call_back)
        self._unrolling = unrolling
        self._drops_variables = not can_keep_pointers(module)
        self._plans: dict[Function, Plan] = {}
        self._context = Context()
        self._is_called_loosely = False

    def call(self, function: Function, arguments: list[Term], ends: list[Edge]) -> Edge | None:
        """The edge that returns, if any. Those that end the invocation are added to `ends`."""
        state = self.state
        self.budget.descend()
        self.budget.spend(_CALL_COST)
        plan = self._plans.get(function)
        if plan is None:
            plan = self._plans[function] = Plan(function, self.budget)
            if len(plan.order) > 1 and function.entry.insts[0].op == op.Variable and self._drops_variables:
                plan.liveness = Liveness(plan.order, self.budget)
        callers_locals, was_loose, callers_cells = state.locals, self._is_called_loosely, len(state.cells)
        state.locals, self._is_called_loosely = {}, state.is_loose
        for parameter, argument in zip(function.parameters, arguments, strict=True):
            if parameter.has_decoration(Decoration.Volatile) or parameter.has_decoration(Decoration.Coherent):
                raise GiveUpError("a parameter is volatile or coherent")
            self.instructions.define(parameter, argument)
        returned: Edge | None = None
        for edge in self._run_stretch(plan, Edge(0, state.path, state.cells, []), len(plan.order)):
            del edge.cells[callers_cells:]
            if edge.target == END:
                ends.append(edge)
            elif edge.target != RETURN:
                raise GiveUpError("a function's first block is a loop")
            elif returned is None:
                returned = edge
            else:
                state.join(returned, edge)
        if returned is not None and returned.values:
            returned.values[0] = state.values.held(function.inst, returned.values[0])
        state.is_loose = self._is_called_loosely
        state.locals, self._is_called_loosely = callers_locals, was_loose
        self.budget.ascend()
        return returned

    def _call_back(self, function: Function, caller: Term) -> Term:
        """What a function that an instruction names returns and does, in a world and on arguments that are unknown."""
        state, context, values = self.state, self._context, self.state.values
        arguments = [
            state.composites.expanded(state.claim(op.FunctionParameter, [caller, state.table.index(number)]), shape)
            for number, shape in enumerate([values.shape(each.type) for each in function.parameters])
        ]
        cells, ends = state.cells[:], list[Edge]()
        state.cells[WORLD] = state.claim(op.FunctionCall, [caller, cells[WORLD]])
        self._context = context.inner((state.inst, function))
        returned = self.call(function, arguments, ends)
        self._context = context
        if returned is None or ends or returned.cells[ASIDE + 1 :] != cells[ASIDE + 1 :]:
            raise GiveUpError("a function that an instruction calls back changes its caller's variables")
        results = [*returned.values, returned.cells[WORLD]]
        returned.cells[WORLD] = cells[WORLD]
        state.enter(function.entry, returned)
        return state.composites.pack(results)

    def _run_stretch(self, plan: Plan, entry: Edge, end: int) -> list[Edge]:
        """Run the blocks from the entry's target up to `end`. Returns the edges that leave, or go back to the first."""
        start = entry.target
        waiting = {start: entry}
        leaving: list[Edge] = []
        position = start
        while waiting:
            edge = waiting.pop(position, None)
            if edge is not None:
                is_loop = position != start and plan.loop_end[position] > 0
                for out in self._run_loop(plan, edge) if is_loop else self._run_block(plan, edge):
                    if out.path is FALSE:
                        continue
                    if not start < out.target < end:
                        leaving.append(out)
                    elif out.target in waiting:
                        self.state.join(waiting[out.target], out)
                    else:
                        waiting[out.target] = out
            position += 1
            assert position < end or not waiting
        self.budget.spend((position - start) // 4)
        return leaving

    def _run_block(self, plan: Plan, edge: Edge) -> list[Edge]:
        state, instructions, block = self.state, self.instructions, plan.order[edge.target]
        insts = block.insts
        self.budget.spend(_BLOCK_COST + _INSTRUCTION_COST * len(insts) + len(edge.cells) // 32)
        state.enter(block, edge)
        state.is_loose = self._is_called_loosely or plan.is_loose[edge.target]
        for selector in plan.selectors.get(edge.target, _NO_SELECTORS):
            state.is_loose = state.is_loose or state.operand(selector).kind != CONSTANT
        out: list[Edge] = []
        for index in range(len(insts) - 1):
            inst = state.inst = insts[index]
            if index < len(edge.values):
                instructions.define(inst, state.composites.expanded(edge.values[index], state.values.shape(inst.type)))
            elif inst.op != op.FunctionCall or not inst.callee.blocks:
                instructions.run(inst)
            elif not self._run_call(inst, out):
                return out
        state.inst = block.terminator
        self._leave(plan, block, out)
        return out

    def _run_call(self, inst: Inst, ends: list[Edge]) -> bool:
        """Whether it can return."""
        state, context = self.state, self._context
        self._context = context.inner(inst)
        returned = self.call(inst.callee, [state.term(argument) for argument in inst.arguments], ends)
        self._context = context
        if returned is not None:
            state.enter(inst.parent, returned)
            state.inst = inst
            if returned.values:
                self.instructions.define(inst, returned.values[0])
        return returned is not None

    def _leave(self, plan: Plan, block: Block, out: list[Edge]) -> None:
        state, choices, last = self.state, self.choices, block.terminator
        code = last.op
        if code == op.Branch:
            out.append(self._edge(plan, block, last.args[0].parent, state.path, state.cells))
        elif code == op.BranchConditional or code == op.Switch:
            for target, condition in self._ways_out(last).items():
                path = choices.both(state.path, condition)
                if path is not FALSE:
                    out.append(self._edge(plan, block, target, path, state.cells[:]))
        elif code == op.Return or code == op.ReturnValue:
            out.append(Edge(RETURN, state.path, state.cells, [state.term(each) for each in last.args]))
        else:
            if code == op.Unreachable:
                state.cells[WORLD] = state.table.undefined()
            else:
                self.instructions.run(last)
            out.append(Edge(END, state.path, state.cells, []))

    def _ways_out(self, branch: Inst) -> dict[Block, Term]:
        state, choices, args = self.state, self.choices, branch.args
        selector = state.term(branch.condition)
        if branch.op == op.BranchConditional:
            condition = choices.truth(selector)
            if args[1] is args[2]:
                return {args[1].parent: TRUE}
            return {args[1].parent: condition, args[2].parent: choices.negation(condition)}
        width = branch.condition.type.width
        ways: dict[Block, Term] = {}
        default = TRUE
        for index in range(2, len(args), 2):
            case = state.table.constant(width, args[index].value & ((1 << width) - 1))
            hit = state.composites.integers.relation(op.IEqual, width, selector, case)
            target = args[index + 1].parent
            ways[target] = choices.either(ways.get(target, FALSE), choices.both(hit, default))
            default = choices.without(default, hit)
        ways[args[1].parent] = choices.either(ways.get(args[1].parent, FALSE), default)
        return ways

    def _edge(self, plan: Plan, source: Block, target: Block, path: Term, cells: list[Term]) -> Edge:
        values: list[Term] = []
        for phi in target.insts:
            if phi.op != op.Phi:
                break
            self.budget.spend(1 + len(phi.args) // 16)
            values.append(self.state.term(value_from(phi, source)))
        if plan.liveness is not None:
            for variable in plan.liveness.dying(source, target):
                cells[region_of(self.state.locals[variable]).cell] = self.state.dropped
        return Edge(plan.position[target], path, cells, values)

    # Loops

    def _run_trip(self, plan: Plan, entry: Edge, exits: list[Edge]) -> Edge | None:
        """Returns the edge that repeats, if any."""
        back: Edge | None = None
        start = Edge(entry.target, entry.path, entry.cells[:], entry.values)
        for edge in self._run_stretch(plan, start, plan.loop_end[entry.target]):
            if edge.target != entry.target:
                exits.append(edge)
            elif back is None:
                back = edge
            else:
                self.state.join(back, edge)
        return back

    def _run_loop(self, plan: Plan, entry: Edge) -> list[Edge]:
        state, header = self.state, plan.order[entry.target]
        self.budget.descend()
        guess = self._context.guesses.setdefault(header, Guess())
        position, outer, facts = state.trace.position(), state.loop, state.facts
        while True:
            is_first_trip = not guess.repeats
            trial = Trial(state, header, entry, guess)
            if not is_first_trip:
                state.loop, state.facts = trial.loop, trial.fact
                state.trace.loops.append(trial.loop)
            exits: list[Edge] = []
            back = self._run_trip(plan, trial.start, exits)
            state.loop = outer
            if back is None and is_first_trip:
                break
            if back is None:
                raise GiveUpError("a loop seems to repeat and not to")
            guess.repeats = True
            if trial.confirms(back) and not is_first_trip:
                exits = self._finish_loop(plan, trial, exits, position)
                break
            state.trace.rewind(position)
            state.facts = facts
        self.budget.ascend()
        return exits

    def _finish_loop(self, plan: Plan, trial: Trial, exits: list[Edge], position: Position) -> list[Edge]:
        """Keep the summary, or use what it shows to do without one."""
        state, loop = self.state, trial.loop
        found = as_search(state, loop, position) if len(exits) == 1 and self._unrolling.skips_searches() else None
        if found is not None and not trial.is_only_in_phis(found.counter):
            found = None
        loop.count = count_of(state, loop)
        if found is None and not self._unrolling.wants(loop, position[0], self.budget):
            trial.fact.condition = first_trip_fact(state, loop) if state.is_after else TRUE
            settle_exits(state, loop, exits)
            return exits
        state.trace.rewind(position)
        state.facts = loop.facts_before
        return self._unroll(plan, trial.entry) if found is None else self._run_last_trip(plan, trial, found)

    def _run_last_trip(self, plan: Plan, trial: Trial, search: Search) -> list[Edge]:
        counter, last = search.counter, search.last
        state, context, entry = self.state, self._context, trial.entry
        values = [
            last if new is counter.symbol else old for old, new in zip(entry.values, trial.start.values, strict=True)
        ]
        turns = state.turns
        if counter.initial.kind == CONSTANT or counter.initial in turns:
            state.turns = [*turns, last]
        path = self.choices.both(entry.path, search.finds)
        self._context = context.inner((entry.target, 0))
        exits: list[Edge] = []
        trace, first = state.trace, len(state.trace.hazards)
        self._run_trip(plan, Edge(entry.target, path, entry.cells, values), exits)
        for hazard in [] if state.is_after else trace.hazards[first:]:
            if hazard.subject.head.opcode == AGREED:
                hazard.marking = MARKED_AFAR  # So it promises nothing. Only those who took one turn had to agree.
        trace.has_search = True
        self._context, state.turns = context, turns
        exits[0].path = entry.path
        return exits

    def _unroll(self, plan: Plan, entry: Edge) -> list[Edge]:
        state, context = self.state, self._context
        escaping = plan.escaping(entry.target)
        results: dict[Inst, Term] = {}
        all_exits: list[Edge] = []
        left_earlier = FALSE
        edge: Edge | None = entry
        trip = 0
        while edge is not None:
            for inst in escaping:
                state.locals.pop(inst, None)
            self._context = context.inner((entry.target, trip))
            exits: list[Edge] = []
            edge = self._run_trip(plan, edge, exits)
            leaves = FALSE
            for each in exits if escaping else []:
                leaves = leaves if each.target >= RETURN else self.choices.either(leaves, each.path)
            if leaves is not FALSE:
                left_earlier = self.choices.either(left_earlier, leaves)
                self._keep_results(results, escaping, self.choices.restrict(leaves, left_earlier))
            all_exits += exits
            trip += 1
        state.locals.update(results)
        self._context = context
        return all_exits

    def _keep_results(self, results: dict[Inst, Term], escaping: list[Inst], leaves_now: Term) -> None:
        """A value that is used after an unrolled loop is that of the trip on which the loop was left."""
        for inst in escaping:
            value = self.state.locals.get(inst)
            if value is not None:
                results[inst] = self.state.composites.select(leaves_now, value, results.get(inst, value))
