"""Random programs that have a defined result by construction.

An index without a mark comes from `Scope.uniform` or from another value that all active lanes share. A variable
stays there only until its construct ends: a counter is uniform in its loop, and just a number after it.
"""

from __future__ import annotations

import itertools
import random
from dataclasses import replace

from support.generators.lanegen import floats
from support.generators.lanegen import program as tree
from support.generators.lanegen.expressions import Expressions, Scope, below, places
from support.generators.lanegen.program import Assign, Binary, Constant, If, Jump, Loop, Type

MAX_DEPTH = 3
# A driver inlines every call, so a call costs as much as its callee.
MAIN_BUDGET, HELPER_BUDGET = 14, 4


def generate(seed: int) -> tree.Program:
    rng = random.Random(seed)
    has_marks = rng.random() < 0.5
    program = tree.Program(
        span=rng.choice([4, 4, 4, 5, 8, 64, 65, 70]),
        has_marks=has_marks,
        declares_indexing=has_marks and rng.random() < 0.5,
        marks_accesses=rng.random() < 0.5,
        reconverges=rng.random() < 0.5,
        float_modes=rng.choice(floats.MODE_SETS) if rng.random() < 0.25 else (),
    )
    _Generator(rng, program).fill()
    program.buffers = _buffers(rng, program)
    return program


def _buffers(rng, program):
    def words(count):
        return [rng.randrange(1000) for _ in range(count)]

    page_size = tree.SHARED_WORDS + tree.LANES * tree.GROUPS
    buffers = {tree.buffer_key("io", 0): words(page_size)}
    for array in tree.BINDINGS[1:]:
        for element in range(program.length(array)):
            size = 4 * tree.ROW_COUNT if array in tree.TABLE_ARRAYS else page_size + element % 7
            buffers[tree.buffer_key(array, element)] = words(size)
    return buffers


class _Generator(Expressions):
    """A method that makes statements returns them with the scope that follows them."""

    def __init__(self, rng, program):
        super().__init__(rng, program)
        self.names = itertools.count()
        self.function = None
        self.budget = 0
        self.costs = {}
        self.needs_lanes = set()  # the functions that may have subgroup operations

    def fill(self):
        self.program.globals = [self.variable(self.rng.choice(self.fields())) for _ in range(self.rng.randrange(3))]
        for _ in range(self.rng.randrange(4)):
            self.helper()
        self.main()

    def variable(self, kind):
        return tree.Variable(f"{kind.value}{next(self.names)}", kind)

    def local(self, kind=Type.UINT):
        self.function.locals.append(self.variable(kind))
        return self.function.locals[-1]

    def any_type(self):
        return self.rng.choice([*self.fields(), *self.fields(), Type.ROWS, Type.HOLDER])

    def carried(self):
        """A variable that takes something out of a loop. Copies and pages remember a descriptor's index."""
        return self.local(self.rng.choice([Type.ROWS, Type.PAGE, Type.UINT, self.any_type(), self.any_type()]))

    def helper(self):
        kinds = [self.any_type() for _ in range(self.rng.randrange(3))]
        parameters = [tree.Parameter(self.variable(k), "inout" if self.chance(0.25) else "in") for k in kinds]
        parameters.append(tree.Parameter(self.variable(Type.UINT), "uniform" if self.chance(0.4) else "in"))
        result = Type.UINT if self.chance(0.5) else self.any_type()
        self.function = tree.Function(f"helper{next(self.names)}", result, parameters, self.chance(0.35))
        scope = Scope(self.local(), knows_lanes=self.chance(0.8)).writing(*self.program.globals)
        for parameter in parameters:
            scope = (scope.sharing if parameter.passing == "uniform" else scope.writing)(parameter.variable)
        if scope.knows_lanes:
            self.needs_lanes.add(self.function)
        start = [Assign(scope.total, parameters[-1].variable)]
        start += [self.absorb(parameter.variable, scope) for parameter in parameters[:-1]]
        self.finish(start, scope.reading(scope.total), HELPER_BUDGET)

    def main(self):
        self.function = tree.Function("main", None, [])
        scope = Scope(self.local())
        start = [Assign(scope.total, tree.Word(tree.IO, tree.OWN_WORD))]
        start += [Assign(variable, self.value(variable.type, scope)) for variable in self.program.globals]
        self.finish(start, scope.reading(scope.total).writing(*self.program.globals), MAIN_BUDGET)

    def finish(self, start, scope, budget):
        self.budget = budget
        count = self.rng.randint(budget // 5, budget // 3 + 1)
        self.function.body = start + self.block(scope, count, ending=self.last_return)
        self.costs[self.function] = budget - self.budget
        self.program.functions.append(self.function)

    def last_return(self, scope):
        if self.function.result and scope.knows_lanes and self.chance(0.3):
            return self.waterfall(scope, "return")[0] + self.leave(scope)
        kept = [self.absorb(variable, scope) for variable in scope.writable if self.chance(0.5)]
        return kept + self.leave(scope)

    def leave(self, scope):
        result = self.function.result
        if result is None:
            return [Assign(tree.Word(tree.IO, tree.OWN_WORD), scope.total), tree.Return(None)]
        if result is Type.UINT:
            return [tree.Return(Binary("+", scope.total, self.number(scope)))]
        variable = self.local(result)
        return [*self.define(variable, scope), tree.Return(variable)]

    def block(self, scope, count=None, ending=lambda scope: []):
        statements = []
        for _ in range(self.rng.randint(1, 2) if count is None else count):
            made, scope = self.statement(scope)
            statements += made
        return statements + ending(scope)

    def statement(self, scope):
        self.budget -= 1
        nests = scope.depth < MAX_DEPTH and self.budget > 0
        callees = [
            function
            for function in self.program.functions
            if self.costs[function] <= self.budget + 3 and (scope.knows_lanes or function not in self.needs_lanes)
        ]
        return self.one_of(
            (4, lambda: ([self.add(self.number(scope), scope)], scope)),
            (2, lambda: self.declaration(scope)),
            (4 * bool(scope.writable), lambda: (self.define(self.recent(scope.writable), scope), scope)),
            (1, lambda: ([Assign(tree.Word(self.value(Type.PAGE, scope), tree.OWN_WORD), scope.total)], scope)),
            (8 * bool(callees), lambda: self.call(self.rng.choice(callees), scope)),
            (6 * bool(self.program.float_modes), lambda: (self.float_probe(scope), scope)),
            (nests * (4 if scope.jumps else 1.5), lambda: ([self.early_exit(scope)], scope)),
            (nests * 2, lambda: ([self.branch(scope)], scope)),
            (nests * 1.5, lambda: self.choice(scope)),
            (nests * 1.5, lambda: ([self.switch(scope)], scope)),
            (nests * 1.5, lambda: ([self.once(scope)], scope)),
            (nests * 4, lambda: self.counted_loop(scope)),
            (nests * 4 * scope.knows_lanes, lambda: self.waterfall(scope, self.rng.choice(_WATERFALLS))),
        )

    def add(self, number, scope):
        return Assign(scope.total, Binary("+", Binary("*", scope.total, Constant(31)), number))

    def absorb(self, variable, scope):
        return self.add(self.observed(variable, variable.type, scope), scope)

    def define(self, variable, scope):
        """Statements that write all of a variable."""
        if variable.type is not Type.HOLDER:
            return [Assign(variable, self.value(variable.type, scope))]
        if places(scope.readable, Type.HOLDER) and self.chance(0.3):
            return [Assign(variable, self.value(Type.HOLDER, scope))]
        return [Assign(tree.Field(variable, member), self.value(member, scope)) for member in self.fields()]

    def declaration(self, scope):
        if self.chance(0.25):
            variable = self.local()
            return [Assign(variable, self.uniform(scope))], scope.sharing(variable)
        variable = self.local(self.any_type())
        return self.define(variable, scope), scope.writing(variable)

    def call(self, function, scope):
        self.budget -= self.costs[function]
        statements, arguments = [], []
        for parameter in function.parameters:
            kind = parameter.variable.type
            if parameter.passing == "inout" or kind is Type.HOLDER:
                # A new variable aliases nothing, so passing it by reference is the same as copying it in and out.
                arguments.append(self.local(kind))
                statements += self.define(arguments[-1], scope)
                scope = scope.writing(arguments[-1])
            else:
                arguments.append(self.uniform(scope) if parameter.passing == "uniform" else self.value(kind, scope))
        result = self.local(function.result)
        return self.then_using(result, [*statements, tree.Call(result, function, arguments)], scope)

    def then_using(self, variable, statements, scope):
        """Follow a construct with a use of what it made, and often with a look at which lanes came out together."""
        statements = [*statements, self.absorb(variable, scope)]
        if scope.knows_lanes and self.chance(0.4):
            statements.append(self.add(self.subgroup(scope), scope))
        return statements, scope.reading(variable)

    def float_probe(self, scope):
        operation, bits = self.rng.choice(floats.probes(self.rng, self.program.float_modes))
        if operation == "narrow" and self.chance(0.5):
            return [self.add(tree.SpecHalf(bits[0]), scope)]
        values = [Constant(word) for word in bits]
        if floats.is_for_run_time(operation, self.program.float_modes):
            values[0] = Binary("+", values[0], Binary("*", tree.Input("invocation"), Constant(1 << 16)))
        # Variables keep glslang from folding, which it does in its own rounding mode.
        operands = [Assign(self.local(), value) for value in values]
        return [*operands, self.add(tree.FloatProbe(operation, tuple(made.target for made in operands)), scope)]

    def jump(self, scope):
        keyword = self.rng.choice([*scope.jumps, *scope.jumps, "return"])
        return self.leave(scope) if keyword == "return" else [Jump(keyword)]

    def early_exit(self, scope):
        leaving = self.block(scope.nested(), self.rng.randrange(3), self.jump)
        return If(self.condition(scope), *self.rng.choice([(leaving, []), (leaving, []), ([], leaving)]))

    def branch(self, scope):
        then = self.block(scope.nested())
        if self.chance(0.3):
            # What both arms compute must not be hoisted if it depends on the lanes.
            common = self.add(self.number(scope), scope)
            return If(self.condition(scope), [common, *then], [common])
        return If(self.condition(scope), then, self.block(scope.nested(), self.rng.randrange(2)))

    def choice(self, scope):
        """Lanes get different values from arms that each have a uniform one."""
        variable = self.local(self.any_type())
        first, second = self.define(variable, scope), self.define(variable, scope)
        condition = self.condition(scope)
        statements = [If(condition, first, second)] if self.chance(0.5) else [*first, If(condition, second)]
        return self.then_using(variable, statements, scope)

    def switch(self, scope):
        """Lanes with different selectors may or may not share a case, so only a case for one value knows its lanes."""
        labels = self.rng.choice([[[0], [1], []], [[0, 2], [], [1]], [[3], [0], [1], []], [[1], []]])
        inner = scope.nested(jumps=tuple(sorted({*scope.jumps, "break"})))
        cases, falls = [], False
        for values in labels:
            body = replace(inner, knows_lanes=scope.knows_lanes and len(values) == 1 and not falls)
            falls = values is not labels[-1] and self.chance(0.25)
            ending = self.jump if self.chance(0.25) else lambda scope: [Jump("break")]
            cases.append(tree.Case(values, self.block(body, 1) if falls else self.block(body, 1, ending)))
        return tree.Switch(below(self.divergent(scope) if self.chance(0.8) else self.uniform(scope), 4), cases)

    def once(self, scope):
        """A construct that runs once, and exists to be left early."""
        form = self.rng.choice(["do", "for", "switch"])
        jumps = {"do": {"break", "continue"}, "for": {"break"}, "switch": {"break", *scope.jumps}}[form]
        inner = scope.nested(jumps=tuple(sorted(jumps)))
        body = [self.early_exit(inner), *self.block(inner)]
        if form == "do":
            return Loop(body, again=Constant(False))
        body.append(Jump("break"))
        return Loop(body) if form == "for" else tree.Switch(Constant(0), [tree.Case([], body)])

    def counted_loop(self, scope):
        """Lanes leave on different trips, each with what its last trip made of the counter."""
        counter, limit, kept = self.local(), self.local(), self.carried()
        trips = self.one_of(
            (2, lambda: Constant(self.rng.randint(1, 4))),
            (1, lambda: below(self.uniform(scope), 4)),
            (3, lambda: below(self.divergent(scope), 4)),
        )
        start = [Assign(counter, Constant(0)), Assign(limit, trips)]
        inner = scope.nested(jumps=("break", "continue")).sharing(counter)
        definition = self.define(kept, inner)
        body = definition + self.block(inner.reading(kept), self.rng.randrange(3))
        step, more = Assign(counter, Binary("+", counter, Constant(1))), Binary("<", counter, limit)
        loop = Loop(body, step=step, control=self.rng.choice(["None", "None", "Unroll", "DontUnroll"]))
        form = self.rng.choice(["for", "do", "break"])
        if form == "for":
            loop.test = more
            start += self.define(kept, scope)
        elif form == "do":
            loop.again = more
        else:
            loop.test = self.rng.choice([None, Constant(True)])
            last = self.block(replace(inner, jumps=("break",)), self.rng.randrange(2), lambda scope: [Jump("break")])
            body.insert(len(definition), If(more, [], last))
        return self.then_using(kept, [*start, loop], scope.reading(counter))

    def waterfall(self, scope, form):
        """Lanes take turns, so that a divergent key is uniform for those whose turn it is."""
        key, turn, kept = self.local(), self.local(), self.carried()
        start = [Assign(key, below(self.divergent(scope), self.program.span))]
        every_trip = scope.nested(jumps=()).sharing(turn)
        own_trip = every_trip.sharing(key) if self.chance(0.3) else every_trip
        head = [Assign(turn, tree.Subgroup("BroadcastFirst", key))]
        work = self.define(kept, own_trip)
        if self.chance(0.25):
            head, work = head + self.define(kept, every_trip), []
        work += self.block(own_trip.reading(kept), self.rng.randrange(2))
        is_turn, stop = Binary("==", turn, key), Jump("break")
        loop = Loop(head, test=self.rng.choice([None, Constant(True)]))
        match form:
            case "break" | "elect":
                head.append(If(is_turn if form == "break" else tree.Subgroup("Elect", None), [*work, stop]))
            case "return":
                head.append(If(is_turn, [*work, self.absorb(kept, own_trip), *self.leave(own_trip.reading(kept))]))
            case "continue":
                waiting = self.block(every_trip, self.rng.randrange(2), lambda scope: [Jump("continue")])
                head += [If(Binary("!=", turn, key), waiting), *work, stop]
            case "flag":
                done = self.local()
                start.append(Assign(done, Constant(0)))
                head.append(If(is_turn, [*work, Assign(done, Constant(1))]))
                loop.test = Binary("==", done, Constant(0))
        return self.then_using(kept, [*start, loop], scope.reading(key, turn))


_WATERFALLS = ("break", "break", "break", "elect", "continue", "flag")
