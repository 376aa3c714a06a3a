"""Run a program's tree, one subgroup at a time, with maximal reconvergence.

This says what the buffers must hold, whatever a driver does, and that the program has a defined result at all.
"""

from __future__ import annotations

import functools
import operator
from dataclasses import dataclass, field

from support.generators.lanegen import floats
from support.generators.lanegen import program as tree

MASK = 0xFFFFFFFF
MAX_TRIPS = 5000
BINARY = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod,
    "^": operator.xor, ">>": operator.rshift, "==": operator.eq, "!=": operator.ne, "<": operator.lt,
}  # fmt: skip
REDUCTIONS = {"Add": operator.add, "Min": min, "Max": max, "Xor": operator.xor}


class Undefined(Exception):
    """The program has no defined result, or runs too long."""


@dataclass
class _Frame:
    variables: dict  # for each variable's name, a dict by lane; for a struct, by lane and field
    results: dict = field(default_factory=dict)
    jumped: dict = field(default_factory=dict)  # the lanes that wait at the innermost "break" and "continue" targets


def evaluate(program: tree.Program) -> dict[str, list[int]]:
    """The buffers after the dispatch."""
    buffers = {key: list(words) for key, words in program.buffers.items()}
    for group in range(tree.GROUPS):
        _Subgroup(program, buffers, group).call(program.functions[-1], {}, set(range(tree.LANES)))
    return buffers


class _Subgroup:
    """A value is a dict with an entry for each active lane."""

    def __init__(self, program, buffers, group):
        self.program, self.buffers, self.group = program, buffers, group
        self.globals = {variable.name: {} for variable in program.globals}
        self.frame = _Frame({})
        self.trips = 0

    def call(self, function, arguments, lanes):
        caller = self.frame
        self.frame = callee = _Frame({**self.globals, **arguments, **{local.name: {} for local in function.locals}})
        if self.block(function.body, lanes) and function.result:
            raise Undefined(f"{function.name} returns nothing")
        self.frame = caller
        return callee.results

    def block(self, statements, lanes):
        """Returns the lanes that reach the end."""
        for statement in statements:
            if lanes:
                lanes = self.statement(statement, lanes)
        return lanes

    def statement(self, statement, lanes):
        match statement:
            case tree.Assign(target, value):
                self.store(target, self.value(value, lanes))
            case tree.Call(target, function, arguments):
                passed = {
                    parameter.variable.name: self.argument(parameter, argument, lanes)
                    for parameter, argument in zip(function.parameters, arguments, strict=True)
                }
                results = self.call(function, passed, lanes)
                if target:
                    self.store(target, results)
            case tree.If(condition, then, otherwise):
                taken = self.where(condition, lanes)
                return self.block(then, taken) | self.block(otherwise, lanes - taken)
            case tree.Switch():
                return self.switch(statement, lanes)
            case tree.Loop():
                return self.loop(statement, lanes)
            case tree.Jump(keyword):
                self.frame.jumped[keyword] |= lanes
                return set()
            case tree.Return(value):
                if value:
                    self.frame.results.update(self.value(value, lanes))
                return set()
        return lanes

    def argument(self, parameter, argument, lanes):
        return self.frame.variables[argument.name] if parameter.passing == "inout" else self.value(argument, lanes)

    def where(self, condition, lanes):
        return {lane for lane, holds in self.value(condition, lanes).items() if holds} if condition and lanes else lanes

    def switch(self, switch, lanes):
        selector, outer = self.value(switch.selector, lanes), self.frame.jumped
        self.frame.jumped = {**outer, "break": set()}
        labels = {label for case in switch.cases for label in case.labels}
        falling = set()
        for case in switch.cases:
            entering = {n for n in lanes if (selector[n] in case.labels if case.labels else selector[n] not in labels)}
            falling = self.block(case.body, falling | entering)
        left, self.frame.jumped = self.frame.jumped["break"], outer
        return left | falling

    def loop(self, loop, lanes):
        outer, left = self.frame.jumped, set()
        while lanes:
            self.trips += 1
            if self.trips > MAX_TRIPS:
                raise Undefined("too many trips")
            self.frame.jumped = jumped = {"break": set(), "continue": set()}
            entering = self.where(loop.test, lanes)
            stepping = self.block(loop.body, entering) | jumped["continue"]
            self.block([loop.step] if loop.step else [], stepping)
            repeating = self.where(loop.again, stepping)
            left |= (lanes - entering) | jumped["break"] | (stepping - repeating)
            lanes = repeating
        self.frame.jumped = outer
        return left

    def store(self, target, value):
        match target:
            case tree.Variable(name):
                self.frame.variables[name].update(value)
            case tree.Field(holder, member):
                structs = self.frame.variables[holder.name]
                structs.update({lane: {**structs.get(lane, {}), member: value[lane]} for lane in value})
            case tree.Word(page, at):
                pages, places = self.value(page, set(value)), self.value(at, set(value))
                for lane in value:
                    pages[lane][places[lane]] = value[lane]

    def value(self, expression, lanes):
        def each(function, *operands):
            values = [self.value(operand, lanes) for operand in operands]
            return {lane: function(*(value[lane] for value in values)) for lane in lanes}

        match expression:
            case tree.Constant(value):
                return dict.fromkeys(lanes, value)
            case tree.Input("spec"):
                return dict.fromkeys(lanes, tree.SPEC_VALUE)
            case tree.Input(name):
                return {lane: lane + (self.group * tree.LANES if name == "invocation" else 0) for lane in lanes}
            case tree.Variable(name):
                return {lane: _written(self.frame.variables[name], lane) for lane in lanes}
            case tree.Field(holder, member):
                return each(lambda struct: _written(struct, member), holder)
            case tree.Binary(symbol, left, right):
                return each(lambda a, b: BINARY[symbol](a, b) & MASK, left, right)
            case tree.Select(condition, yes, no):
                return each(lambda holds, a, b: a if holds else b, condition, yes, no)
            case tree.Subgroup(operation, operand):
                return _across_lanes(operation, self.value(operand or tree.Constant(0), lanes))
            case tree.Mark(inner) | tree.Rows(inner):
                return self.value(inner, lanes)
            case tree.Descriptor(array, index):
                elements = self.value(index or tree.Constant(0), lanes)
                if len(set(elements.values())) > 1 and not tree.is_marked(index):
                    raise Undefined(f"a divergent index into {array} has no mark")
                return {lane: self.buffers[tree.buffer_key(array, elements[lane])] for lane in lanes}
            case tree.Cell(rows, row, column):
                return each(lambda words, at: words[4 * at + column], rows, row)
            case tree.Word(page, at):
                return each(operator.getitem, page, at)
            case tree.Length(page):
                return each(len, page)
            case tree.FloatProbe(operation, operands):
                return each(functools.partial(floats.OPERATIONS[operation], self.program.float_modes), *operands)
            case tree.SpecHalf(bits):
                return self.value(tree.FloatProbe("narrow", (tree.Constant(bits),)), lanes)


def _written(values, key):
    if key not in values:
        raise Undefined("a variable is read before it is written")
    return values[key]


def _across_lanes(operation, value):
    match operation:
        case "Elect":
            return {lane: lane == min(value) for lane in value}
        case "ExclusiveAdd":
            return {lane: sum(value[other] for other in value if other < lane) & MASK for lane in value}
        case "BroadcastFirst":
            result = value[min(value)]
        case "Ballot":
            result = sum(1 << lane for lane in value if value[lane])
        case "Any":
            result = any(value.values())
        case _:
            result = functools.reduce(REDUCTIONS[operation], value.values()) & MASK
    return dict.fromkeys(value, result)
