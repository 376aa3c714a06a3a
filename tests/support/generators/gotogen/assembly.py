"""A graph as SPIR-V assembly."""

from __future__ import annotations

from support.generators.gotogen.graphs import LANES, MULTIPLIER, STATE, VALUES, WORDS, Block, Function

PREAMBLE = f"""\
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id %io
OpExecutionMode %main LocalSize {LANES} 1 1
{{names}}
OpDecorate %id BuiltIn GlobalInvocationId
OpDecorate %words ArrayStride 4
OpDecorate %Io Block
OpMemberDecorate %Io 0 Offset 0
OpDecorate %io DescriptorSet 0
OpDecorate %io Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%uint3 = OpTypeVector %uint 3
%words = OpTypeRuntimeArray %uint
%Io = OpTypeStruct %words
%to_uint3 = OpTypePointer Input %uint3
%to_Io = OpTypePointer StorageBuffer %Io
%to_word = OpTypePointer StorageBuffer %uint
%to_local = OpTypePointer Function %uint
%Main = OpTypeFunction %void
%Callee = OpTypeFunction %uint %uint %uint
%id = OpVariable %to_uint3 Input
%io = OpVariable %to_Io StorageBuffer"""


class Emitter:
    """Writes a function with its state in variables."""

    def __init__(self, function: Function, constants: set[int]) -> None:
        self.function, self.constants = function, constants
        self.lines: list[str] = []
        self.at = 0

    def id(self, *parts: object) -> str:
        return f"%{self.function.name.rstrip('_')}_{'_'.join(map(str, parts))}"

    def operand(self, x: str | int) -> str:
        if isinstance(x, int):
            self.constants.add(x)
            return f"%u{x}"
        return x

    def do(self, code: str, *operands: str | int) -> None:
        self.lines.append(" ".join([f"Op{code}", *map(self.operand, operands)]))

    def op(self, code: str, *operands: str | int, type: str = "%uint", name: str = "") -> str:
        name = name or self.id(f"t{len(self.lines)}")
        self.lines.append(" ".join([name, "=", f"Op{code}", type, *map(self.operand, operands)]))
        return name

    def label(self, name: object) -> None:
        self.lines.append(f"{self.id(name)} = OpLabel")

    def variables(self) -> list[str]:
        return list(STATE)

    def get(self, name: str) -> str:
        return self.op("Load", self.id(name))

    def put(self, name: str, code: str, *operands: str | int) -> None:
        self.do("Store", self.id(name), self.op(code, *operands))

    def point(self, index: str) -> None:
        self.op("AccessChain", "%io", 0, index, type="%to_word", name=self.id("cell", self.at))

    def pointer(self, n: int) -> str:
        return self.id("cell", n)

    def result(self) -> str:
        return self.id("result")

    def enter(self) -> None:
        self.label(self.at)

    def leave(self, block: Block, selector: str) -> None:
        first, *rest = map(self.id, block.targets)
        if block.cases:
            self.do("Switch", selector, first, *(f"{case} {to}" for case, to in zip(block.cases, rest, strict=True)))
        elif rest:
            self.do("BranchConditional", selector, first, *rest)
        else:
            self.do("Branch", first)

    def block(self, block: Block) -> None:
        self.enter()
        if block.salt:
            mixed = self.op("BitwiseXor", self.get("trace"), self.get(block.source))
            self.put("trace", "IAdd", self.op("IMul", mixed, MULTIPLIER), block.salt)
        if block.update:
            self.put(block.update, "IAdd", self.get(block.update), self.get("trace"))
        if block.callee:
            self.put("c", "FunctionCall", f"%{block.callee.name}", self.get("trace"), self.id("base"))
        if block.cell:
            self.point(self.op("IAdd", self.op("IAdd", self.op("UMod", self.get("trace"), 3), 1), self.id("base")))
        if block.store is not None:
            pointer = self.pointer(block.store)
            self.do("Store", pointer, self.op("IAdd", self.op("Load", pointer), self.get("trace")))
        if block.guard:
            self.put("count", "IAdd", self.get("count"), 1)
        if block.targets:
            self.leave(block, self.selector(block))
        else:
            self.finish()

    def selector(self, block: Block) -> str:
        if len(block.targets) == 1:
            return ""
        if block.cases:
            return self.op("ShiftRightLogical", self.get("trace"), 29)
        below = self.op("ULessThan", self.get("trace"), block.threshold, type="%bool")
        if not block.guard:
            return below
        allowed = self.op("ULessThanEqual", self.get("count"), self.function.limit, type="%bool")
        return self.op("LogicalAnd", below, allowed, type="%bool")

    def finish(self) -> None:
        total = self.get(STATE[0])
        for name in STATE[1:]:
            total = self.op("IAdd", total, self.get(name))
        if self.function.name == "main":
            self.do("Store", self.result(), total)
            self.do("Return")
        else:
            self.do("ReturnValue", total)

    def body(self) -> None:
        self.do("Branch", self.id(0))
        self.blocks()

    def blocks(self) -> None:
        for self.at, block in enumerate(self.function.blocks):  # noqa: B020
            self.block(block)

    def text(self) -> list[str]:
        name, control = f"%{self.function.name}", "DontInline" if self.function.dont_inline else "None"
        if is_main := name == "%main":
            self.op("Function", control, "%Main", type="%void", name=name)
        else:
            self.op("Function", control, "%Callee", name=name)
            for parameter in ("seed", "base"):
                self.op("FunctionParameter", name=self.id(parameter))
        self.label("entry")
        for variable in self.variables():
            self.op("Variable", "Function", type="%to_local", name=self.id(variable))
        if is_main:
            lane = self.op("CompositeExtract", self.op("Load", "%id", type="%uint3"), "0")
            base = self.op("IMul", lane, WORDS, name=self.id("base"))
            result = self.op("AccessChain", "%io", 0, base, type="%to_word", name=self.id("result"))
            self.op("Load", result, name=self.id("seed"))
        for variable in self.variables():
            self.do("Store", self.id(variable), self.id("seed") if variable in VALUES else 0)
        self.body()
        self.do("FunctionEnd")
        return self.lines


class SsaEmitter(Emitter):
    """Writes a function with phis, and only where different values meet: not at every exit of a loop."""

    def __init__(self, function: Function, constants: set[int]) -> None:
        super().__init__(function, constants)
        self.predecessors = function.predecessors()
        self.same = {self.id("in", 0, name): self.id("seed") if name in VALUES else self.operand(0) for name in STATE}
        self.current: dict[str, str] = {}
        while self.drop_trivial_phis():
            pass

    def resolve(self, value: str) -> str:
        while value in self.same:
            value = self.same[value]
        return value

    def after(self, n: int, name: str) -> str:
        return self.resolve(self.id("out" if name in self.function.blocks[n].writes else "in", n, name))

    def drop_trivial_phis(self) -> bool:
        known = len(self.same)
        for n, predecessors in enumerate(self.predecessors):
            for name in STATE:
                if (phi := self.id("in", n, name)) not in self.same:
                    values = {self.after(p, name) for p in predecessors} - {phi}
                    if len(values) == 1:
                        self.same[phi] = values.pop()
        return len(self.same) > known

    def variables(self) -> list[str]:
        return []

    def get(self, name: str) -> str:
        return self.current[name]

    def put(self, name: str, code: str, *operands: str | int) -> None:
        self.current[name] = self.op(code, *operands, name=self.id("out", self.at, name))

    def enter(self) -> None:
        super().enter()
        for name in STATE:
            phi = self.id("in", self.at, name)
            self.current[name] = self.resolve(phi)
            if phi not in self.same:
                self.op("Phi", *(f"{self.after(p, name)} {self.id(p)}" for p in self.predecessors[self.at]), name=phi)


class PointerEmitter(SsaEmitter):
    """Every block hands on a pointer of its own to the result, and a cell is chosen by selects."""

    def enter(self) -> None:
        super().enter()
        incoming = [f"{self.id('handed', p)} {self.id(p)}" for p in self.predecessors[self.at]]
        received = self.op("Phi", *incoming, type="%to_word") if incoming else self.word(self.id("base"))
        self.op("CopyObject", received, type="%to_word", name=self.id("handed", self.at))

    def word(self, index: str) -> str:
        return self.op("AccessChain", "%io", 0, index, type="%to_word")

    def point(self, index: str) -> None:
        first = self.op("IAdd", self.id("base"), 1)
        is_first = self.op("IEqual", index, first, type="%bool")
        self.op("Select", is_first, self.word(first), self.word(index), type="%to_word", name=self.id("cell", self.at))

    def result(self) -> str:
        return self.id("handed", self.at)


def module(functions: list[Function], emitter: type[Emitter]) -> str:
    constants: set[int] = set()
    code = [line for function in functions for line in emitter(function, constants).text()]
    preamble = PREAMBLE.format(names="\n".join(f'OpName %{f.name} "{f.name}"' for f in functions))
    return "\n".join([preamble, *(f"%u{n} = OpConstant %uint {n}" for n in sorted(constants)), *code, ""])
