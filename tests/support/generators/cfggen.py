"""Seeded compute shaders whose structured control flow has the valid shapes that front ends rarely emit.

Among them: breaks without merges, conditional fallthrough, single-block loops, calls in loop headers, constructs
inside continue constructs, merge blocks that head loops, unreachable blocks, and callees that never return. Also joins
that are no merge blocks, and flags that are set on the way into a join and tested after it.
Each of four invocations works on its own eight words of the buffer. Every loop counts its trips, so all runs end.
"""

import random
from typing import NamedTuple

from support import oracles, sketches

ENV = "vulkan1.2"


class _Block:
    def __init__(self, name):
        self.name = name
        self.lines = []
        self.sources = []
        self.values = []  # those that dominate the end of the block
        self.flag = None  # a phi of Boolean constants and earlier flags
        self.is_reachable = False


class _Exits(NamedTuple):
    """Where a branch may go without a merge instruction."""

    loop: tuple = ()
    switch: tuple = ()
    selection: tuple = ()
    may_return: bool = True

    def all(self):
        return [*self.loop, *self.switch, *self.selection]


class _Function:
    def __init__(self, rng, name, callees, budget):
        self.rng, self.name, self.callees, self.budget = rng, name, callees, budget
        self.count = 0
        self.blocks = []
        self.variables = []
        self.locals = [self.variable(f"%u{rng.randrange(4)}") for _ in range(2)]
        self.places = [*self.locals, "%total"]
        self.block = None
        self.start(_Block(f"%{name}_entry"))
        self.block.is_reachable = True

    def fresh(self):
        self.count += 1
        return f"%{self.name}_{self.count}"

    def chance(self, share):
        return self.rng.random() < share

    def variable(self, initializer):
        name = self.fresh()
        self.variables.append(f"{name} = OpVariable %Function_uint Function {initializer}")
        return name

    def new(self):
        return _Block(self.fresh())

    def start(self, block, phis=True):
        self.blocks.append(block)
        self.block = block
        reached = [source for source in block.sources if source.is_reachable]
        block.is_reachable = bool(reached)
        if reached:
            block.values = [value for value in reached[0].values if all(value in each.values for each in reached)]
        if phis and reached and self.chance(0.5 if len(block.sources) > 1 else 0.05):
            pairs = [f"{self.value(source)} {source.name}" for source in block.sources]
            block.values.append(self.emit("OpPhi %uint " + " ".join(pairs)))
        if phis and reached and len(block.sources) > 1 and self.chance(0.5):
            pairs = [f"{self.flag_from(source)} {source.name}" for source in block.sources]
            block.flag = self.emit("OpPhi %bool " + " ".join(pairs))

    def flag_from(self, source):
        return source.flag if source.flag and self.chance(0.6) else self.rng.choice(["%true", "%false"])

    def emit(self, text):
        name = self.fresh()
        self.block.lines.append(f"{name} = {text}")
        return name

    def end(self, text, *targets):
        self.block.lines.append(text)
        for target in dict.fromkeys(targets):
            target.sources.append(self.block)
        self.block = None

    def jump(self, target):
        if self.block is not None:
            self.end(f"OpBranch {target.name}", target)

    def fork(self, condition, first, second, merge=""):
        self.block.lines += [merge] if merge else []
        self.end(f"OpBranchConditional {condition} {first.name} {second.name}", first, second)

    # Values

    def value(self, block=None):
        values = [value for value in (block or self.block).values if not value.endswith("_at")]
        return self.rng.choice(values[-5:]) if values and self.chance(0.75) else f"%u{self.rng.randrange(5)}"

    def word(self):
        """A pointer to one of the invocation's words, which may have been made long before."""
        earlier = [value for value in self.block.values if value.endswith("_at")]
        if earlier and self.chance(0.6):
            return self.rng.choice(earlier)
        first = self.emit("OpIMul %uint " + self.emit("OpLoad %uint %lane") + " %u8")
        index = self.emit(f"OpIAdd %uint {first} %u{self.rng.randrange(7)}")
        name = self.fresh() + "_at"
        self.block.lines.append(f"{name} = OpAccessChain %StorageBuffer_uint %io %u0 {index}")
        self.block.values.append(name)
        return name

    def place(self):
        return self.word() if self.chance(0.3) else self.rng.choice(self.places)

    def operand(self):
        if self.chance(0.5):
            return self.value()
        self.block.values.append(self.emit(f"OpLoad %uint {self.place()}"))
        return self.block.values[-1]

    def condition(self):
        if self.block.flag and self.chance(0.85):
            return self.block.flag
        if self.chance(0.25):
            return self.rng.choice(["%true", "%false"])
        low = self.emit(f"OpBitwiseAnd %uint {self.operand()} %u{self.rng.choice([1, 2, 3])}")
        test = self.emit(f"{self.rng.choice(['OpIEqual', 'OpINotEqual'])} %bool {low} %u0")
        return self.emit(f"OpLogicalNot %bool {test}") if self.chance(0.15) else test

    def work(self):
        if self.callees and self.chance(0.25):
            callee, argument = self.rng.choice(self.callees), self.operand()
            pointers = " ".join(self.rng.choice(self.places[:2] + self.places[3:]) for _ in range(2))
            self.block.values.append(self.emit(f"OpFunctionCall %uint {callee} {argument} {pointers}"))
        elif self.chance(0.5):
            scaled = self.emit("OpIMul %uint " + self.emit("OpLoad %uint %total") + " %u31")
            self.block.lines.append("OpStore %total " + self.emit(f"OpIAdd %uint {scaled} {self.operand()}"))
        elif self.chance(0.2):
            divisor = self.emit(f"OpBitwiseOr %uint {self.operand()} %u1")
            self.block.values.append(self.emit(f"OpUDiv %uint {self.operand()} {divisor}"))
        else:
            operation = self.rng.choice(["OpIAdd", "OpISub", "OpBitwiseXor"])
            result = self.emit(f"{operation} %uint {self.operand()} {self.operand()}")
            self.block.values.append(result)
            if self.chance(0.7):
                pointer = self.place()
                self.block.lines.append(f"OpStore {pointer} {result}")

    def maybe_work(self):
        if self.chance(0.4):
            self.work()

    # Statements

    def body(self, exits, depth, most=3):
        for _ in range(self.rng.randrange(most + 1)):
            if self.block is None:
                return
            self.budget -= 1
            kinds = [self.work] * 3 + [lambda: self.leave(exits), lambda: self.leave_if(exits), self.split]
            if depth > 0 and self.budget > 0:
                nested = [self.selection, self.selection, self.tangle, self.switch, self.loop, self.loop]
                kinds += [lambda make=make: make(exits, depth - 1) for make in nested]
            self.rng.choice(kinds)()

    def split(self):
        following = self.new()
        self.jump(following)
        if self.chance(0.2):
            self.start(self.new())
            self.end("OpUnreachable")
        self.start(following)

    def finish(self):
        if self.name == "main":
            first = self.emit("OpIMul %uint " + self.emit("OpLoad %uint %lane") + " %u8")
            pointer = self.emit("OpAccessChain %StorageBuffer_uint %io %u0 " + self.emit(f"OpIAdd %uint {first} %u7"))
            total = self.emit("OpIAdd %uint " + self.emit("OpLoad %uint %total") + f" {self.operand()}")
            self.block.lines.append(f"OpStore {pointer} {total}")
        self.end("OpReturn" if self.name == "main" else f"OpReturnValue {self.operand()}")

    def leave(self, exits):
        if exits.all() and self.chance(0.7):
            self.jump(self.rng.choice(exits.all()))
        elif exits.may_return and (exits.all() or self.name != "main") and self.chance(0.7):
            self.finish()

    def leave_if(self, exits):
        if exits.all():
            following = self.new()
            targets = [self.rng.choice(exits.all()), self.rng.choice(exits.all()) if self.chance(0.15) else following]
            self.rng.shuffle(targets)
            self.fork(self.condition(), *targets)
            if following.sources:
                self.start(following)

    def selection(self, exits, depth):
        merge = self.new()
        instruction = f"OpSelectionMerge {merge.name} {self.rng.choice(['None'] * 4 + ['Flatten', 'DontFlatten'])}"
        if self.chance(0.1):
            never, lane = self.new(), self.emit("OpLoad %uint %lane")
            self.fork(self.emit(f"OpUGreaterThan %bool {lane} %u99"), never, merge, instruction)
            self.start(never)
            if exits.may_return and self.chance(0.5):
                self.end("OpUnreachable")
            else:
                self.emit("OpFunctionCall %void %stop")
                self.jump(merge)
        else:
            own = [self.new(), self.new()]
            arms = [self.rng.choice([merge, *exits.loop, *exits.switch]) if self.chance(0.3) else arm for arm in own]
            self.fork(self.condition(), *arms, instruction)
            for arm in [arm for arm in own if arm.sources]:
                self.start(arm)
                self.body(exits._replace(selection=(merge,)), depth)
                self.jump(merge)
        self.after(merge, exits, depth)

    def tangle(self, exits, depth):
        """A selection whose arms meet before its merge block, or run into one another."""
        merge, arms = self.new(), [self.new(), self.new()]
        self.fork(self.condition(), *self.rng.sample(arms, 2), f"OpSelectionMerge {merge.name} None")
        self.meet(arms, merge, exits._replace(selection=(merge,)), depth)
        self.after(merge, exits, depth)
        if self.block is not None and self.chance(0.6):
            self.selection(exits, 0) if self.chance(0.6) else self.leave_if(exits)

    def meet(self, arms, end, exits, depth):
        joins = arms[1:] if self.chance(0.15) else [self.new() for _ in range(self.rng.randint(1, 2))]
        order = list(dict.fromkeys(arms + joins))
        for position, block in enumerate(order):
            if not block.sources:
                continue
            later = [join for join in joins if join in order[position + 1 :]]
            self.start(block)
            self.body(exits, depth, self.rng.randrange(3))
            if self.block is not None and later and self.chance(0.4):
                ways = [self.rng.choice(later), self.rng.choice([end, *exits.all()])]
                self.fork(self.condition(), *self.rng.sample(ways, 2))
            self.jump(self.rng.choice([*later * 3, end]))

    def switch(self, exits, depth):
        merge = self.new()
        cases = [self.new() for _ in range(self.rng.randrange(1, 4))]
        selector = self.value() if self.chance(0.3) else self.emit(f"OpBitwiseAnd %uint {self.operand()} %u3")
        default = self.rng.choice([*cases, merge])
        listed = [case for case in cases for _ in range(self.rng.choice([1, 1, 2]) - (case is default))]
        listed += [merge] * self.chance(0.2)
        labels = " ".join(f"{n} {case.name}" for n, case in zip(self.rng.sample(range(8), 8), listed, strict=False))
        self.block.lines.append(f"OpSelectionMerge {merge.name} None")
        self.end(f"OpSwitch {selector} {default.name} {labels}", default, *listed)
        for case, following in zip(cases, [*cases[1:], merge], strict=True):
            self.start(case)
            self.body(exits._replace(switch=(merge,), selection=()), depth)
            if self.block is not None and self.chance(0.2):
                self.fork(self.condition(), following, merge)
            self.jump(following if self.chance(0.4) else merge)
        self.after(merge, exits, depth)

    def after(self, merge, exits, depth):
        if merge.sources and self.budget > 0 and self.chance(0.12):
            self.loop(exits, depth, merge)
            return
        self.start(merge)
        if not merge.sources and exits.may_return and self.chance(0.5):
            self.end("OpUnreachable")

    def loop(self, exits, depth, header=None):
        self.budget -= 1
        header, merge, inside = header or self.new(), self.new(), self.new()
        self.jump(header)
        entering = header.sources[:]
        self.start(header, phis=False)
        trip, next_trip, carried = self.fresh(), self.fresh(), self.fresh()
        starts = " ".join(f"{self.value(source)} {source.name}" for source in entering)
        header.lines.append(f"{next_trip} = OpIAdd %uint {trip} %u1")
        header.values += [trip, carried]
        self.maybe_work()
        limit = self.value() if self.chance(0.3) else f"%u{self.rng.randrange(4)}"
        again = self.emit(f"OpULessThan %bool {trip} " + self.emit(f"OpBitwiseAnd %uint {limit} %u3"))
        test = self.rng.choice(["header", "header", "body", "latch", "latch", "single", "never"])
        is_own_target = test == "single" or (test == "latch" and self.chance(0.1))
        target = header if is_own_target else self.new()
        control = self.rng.choice(["None", "None", "Unroll", "Unroll", "DontUnroll"])
        instruction = f"OpLoopMerge {merge.name} {target.name} {control}"
        if is_own_target and test != "single":
            header.lines.append(instruction)
            self.jump(inside)
            self.start(inside)
            self.body(_Exits(may_return=False), depth, 2)
        elif not is_own_target:
            self.loop_body(test, again, instruction, inside, _Exits((merge, target), (), (), exits.may_return), depth)
        latch = self.block
        header.lines[:0] = [
            f"{trip} = OpPhi %uint {' '.join(f'%u0 {source.name}' for source in entering)} {next_trip} {latch.name}",
            f"{carried} = OpPhi %uint {starts} {self.value()} {latch.name}",
        ]
        if test in ("header", "body") and self.chance(0.7):
            self.jump(header)
        else:
            condition = again if test in ("latch", "single") else "%false" if test == "never" else self.condition()
            self.fork(condition, header, merge, instruction if test == "single" else "")
        self.after(merge, exits, depth)

    def loop_body(self, test, again, instruction, inside, exits, depth):
        merge, target = exits.loop
        if test == "header":
            self.fork(again, target if self.chance(0.15) else inside, merge, instruction)
        elif test != "body" and self.chance(0.25):
            arms, inside = [inside, self.new()], self.new()
            self.fork(self.condition(), *arms, instruction)
            self.meet(arms, self.rng.choice([target, merge]), exits, depth)
        elif test != "body" and self.chance(0.25):
            self.fork(self.condition(), inside, self.rng.choice(exits.loop), instruction)
        else:
            self.block.lines.append(instruction)
            self.jump(inside)
        if inside.sources:
            self.start(inside)
            if test == "body":
                self.maybe_work()
                rest = self.new()
                self.fork(again, rest, merge)
                self.start(rest)
            self.body(exits, depth)
            self.jump(merge if self.chance(0.1) else target)
        self.start(target)
        if self.chance(0.5):
            self.body(_Exits(may_return=False), depth, 2)

    def text(self, signature):
        self.body(_Exits(), 3, 4)
        while self.block is not None and self.name == "main" and self.budget > 0:
            self.body(_Exits(), 3, 4)
        if self.block is not None:
            self.finish()
        lines = [f"%{self.name} = function {signature}", *self.variables, *self.blocks[0].lines]
        for block in self.blocks[1:]:
            lines += [f"{block.name} = OpLabel", *block.lines]
        return "\n".join([*lines, "end"])


_HEAD = """
OpEntryPoint GLCompute %main "main" %io %lane %total
OpExecutionMode %main LocalSize 4 1 1
OpDecorate %lane BuiltIn LocalInvocationIndex
%lane = OpVariable %Input_uint Input
%total = OpVariable %Private_uint Private %u1
%stop = function %void ()
OpUnreachable
end
"""


def functions(rng, size):
    """The sketch of `%main` and its callees, which name `%io`, `%lane`, `%total` and `%stop`."""
    parts, callees = [], []
    for name in ["f", "g", "h"][: rng.randrange(4)]:
        function = _Function(rng, name, callees[:], size // 2)
        function.block.values.append(f"%{name}_x")
        function.places += [f"%{name}_p", f"%{name}_q"]
        parameters = f"(%{name}_x: %uint, %{name}_p: %Function_uint, %{name}_q: %Function_uint)"
        parts.append(function.text(f"%uint {'DontInline' if rng.random() < 0.1 else ''} {parameters}"))
        callees.append(f"%{name}")
    return "\n".join([*parts, _Function(rng, "main", callees, size).text("%void ()")])


def program(seed, size=0):
    """A valid module. The few drafts that break a rule about unreachable blocks are drawn again."""
    rng = random.Random(seed)
    while True:
        module = sketches.assemble(_HEAD + functions(rng, size or rng.choice([3, 6, 10, 16])), ENV)
        if oracles.validate(module, ENV) is None:
            return module


def buffers(seed):
    rng = random.Random(seed)
    return {"0.0": [rng.randrange(16) for _ in range(32)]}
