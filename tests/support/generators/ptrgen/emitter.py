"""Write a program's tree as SPIR-V assembly."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from support.generators.ptrgen.program import (
    BOOL,
    I32,
    PUSH,
    SPEC,
    TRACE,
    U32,
    VOID,
    Array,
    Block,
    Branch,
    Call,
    Const,
    Declare,
    Exit,
    Expr,
    Function,
    Let,
    Loop,
    Name,
    Op,
    Program,
    Ptr,
    Scalar,
    Store,
    Struct,
    Type,
    arith,
    layout,
    members,
    pointee,
    space_of,
    to_words,
    u32,
)


@dataclass
class Join:
    """A block, and the values that each predecessor hands to it."""

    label: str
    incoming: dict[str, list[str]] = field(default_factory=dict)


class Emitter:
    """Writes a program as SPIR-V assembly."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.numbers = itertools.count(1)
        self.ids: dict[object, str] = {}
        self.names: list[str] = []
        self.decorations: list[str] = []
        self.declarations: list[str] = []
        self.locals: list[str] = []
        self.code: list[str] = []
        self.label = ""
        self.bound: dict[str, str] = {}

    def fresh(self, stem: str) -> str:
        return f"%{stem}{next(self.numbers)}"

    def declare(self, key: object, name: str, text: str) -> str:
        if key not in self.ids:
            self.ids[key] = name
            self.declarations.append(f"{name} = {text}")
        return self.ids[key]

    def type(self, t: Type) -> str:
        if t in self.ids:
            return self.ids[t]
        match t:
            case Scalar():
                text = {VOID: "Void", BOOL: "Bool", U32: "Int 32 0", I32: "Int 32 1"}[t]
                return self.declare(t, f"%{t.name}", f"OpType{text}")
            case Ptr():
                to = self.type(t.to)
                return self.declare(t, f"%ptr_{t.space}_{to[1:]}", f"OpTypePointer {t.space} {to}")
            case Array():
                item = self.type(t.item)
                name = f"%{t.kind}{t.length}{'_std430' * t.explicit}_{item[1:]}"
                if t.explicit:
                    self.decorations.append(f"OpDecorate {name} ArrayStride {4 * layout(t.item)[1]}")
                if t.kind == "array":
                    return self.declare(t, name, f"OpTypeArray {item} {self.const(U32, t.length)}")
                text = f"OpTypeVector {item} {t.length}" if t.kind == "vector" else f"OpTypeRuntimeArray {item}"
                return self.declare(t, name, text)
            case Struct():
                if t.block:
                    self.decorations.append(f"OpDecorate %{t.name} Block")
                for n, offset in enumerate(layout(t)[0] if t.explicit else []):
                    self.decorations.append(f"OpMemberDecorate %{t.name} {n} Offset {4 * offset}")
                return self.declare(t, f"%{t.name}", f"OpTypeStruct {' '.join(map(self.type, t.members))}")

    def const(self, t: Type, value: Any) -> str:
        if isinstance(t, Scalar):
            return self.declare((t, value), f"%{t.name}_{value}", f"OpConstant {self.type(t)} {value}")
        text = f"OpConstantNull {self.type(t)}"
        if any(to_words(t, value)):
            text = f"OpConstantComposite {self.type(t)} {' '.join(map(self.const, members(t), value))}"
        return self.declare((t, value), self.fresh("const"), text)

    def op(self, code: str, t: Type, *operands: object) -> str:
        result = self.fresh("t")
        self.code.append(" ".join([f"  {result} = Op{code}", self.type(t), *map(str, operands)]))
        return result

    def expr(self, e: Expr) -> str:
        match e:
            case Name():
                return self.bound.get(e.id, f"%{e.id}")
            case Const():
                return self.const(e.type, e.value)
            case Op():
                return self.op(e.code, e.type, *map(self.expr, e.args), *e.route)
            case Call():
                return self.op("FunctionCall", e.type, f"%{e.function.name}", *map(self.expr, e.args))

    def start(self, label: str) -> None:
        self.label = label
        self.code.append(f"{label} = OpLabel")

    def enter(self, join: Join, names: Sequence[Name]) -> list[str]:
        self.start(join.label)
        edges = join.incoming.items()
        return [self.op("Phi", name.type, *(f"{v[n]} {at}" for at, v in edges)) for n, name in enumerate(names)]

    def block(self, block: Block, targets: dict[Exit, Join]) -> None:
        for s in block.statements:
            match s:
                case Let():
                    self.bound[s.name.id] = self.expr(s.value)
                case Declare():
                    self.variable(s)
                case Store(value=Op(code="Load") as source, as_copy=True):
                    self.code.append(f"  OpCopyMemory {self.expr(s.target)} {self.expr(source.args[0])}")
                case Store():
                    self.code.append(f"  OpStore {self.expr(s.target)} {self.expr(s.value)}")
                case Branch() | Loop():
                    merge = Join(self.fresh("merge"))
                    if isinstance(s, Branch):
                        self.branch(s, {**targets, "merge": merge})
                    else:
                        self.loop(s, merge)
                    self.bound.update(zip((r.id for r in s.results), self.enter(merge, s.results), strict=True))
        values = [self.expr(value) for value in block.values]
        if block.exit == "return":
            self.code.append(f"  OpReturnValue {values[0]}" if values else "  OpReturn")
        elif block.exit == "unreachable":
            self.code.append("  OpUnreachable")
        else:
            targets[block.exit].incoming[self.label] = values
            self.code.append(f"  OpBranch {targets[block.exit].label}")

    def variable(self, s: Declare) -> None:
        value = self.expr(s.value)
        initializer = f" {value}" if s.as_initializer else ""
        self.locals.append(f"  %{s.name.id} = OpVariable {self.type(s.name.type)} Function{initializer}")
        if not initializer:
            self.code.append(f"  OpStore %{s.name.id} {value}")

    def branch(self, s: Branch, targets: dict[Exit, Join]) -> None:
        selector, merge, last = self.expr(s.selector), targets["merge"], s.arms[-1]
        labels = [self.fresh("arm") for _ in s.arms]
        if not last.statements and last.exit == "merge" and s.arms[-2].exit != "fall":
            merge.incoming[self.label] = [self.expr(value) for value in last.values]
            labels[-1] = merge.label
        self.code.append(f"  OpSelectionMerge {merge.label} None")
        if s.cases is None:
            self.code.append(f"  OpBranchConditional {selector} {' '.join(labels)}")
        else:
            cases = " ".join(f"{case} {label}" for case, label in zip(s.cases, labels, strict=False))
            self.code.append(f"  OpSwitch {selector} {labels[-1]} {cases}")
        for arm, label, following in zip(s.arms, labels, [*labels[1:], ""], strict=True):
            if label != merge.label:
                self.start(label)
                self.block(arm, {**targets, "fall": Join(following)})

    def loop(self, s: Loop, merge: Join) -> None:
        header, body, latch = self.fresh("loop"), self.fresh("body"), Join(self.fresh("continue"))
        names, trips = [s.counter, *s.carried], self.expr(s.trips)
        initial, before = [self.expr(value) for value in [u32(0), *s.initial]], self.label
        self.code.append(f"  OpBranch {header}")
        self.start(header)
        phis_at = len(self.code)
        jump = f"  OpBranch {body}"
        if not s.test_last:
            merge.incoming[header] = [self.expr(name) for name in s.carried]
            jump = (
                f"  OpBranchConditional {self.op('ULessThan', BOOL, self.expr(s.counter), trips)} {body} {merge.label}"
            )
        self.code += [f"  OpLoopMerge {merge.label} {latch.label} None", jump]
        self.start(body)
        self.block(s.body, {"break": merge, "continue": latch})
        carried = self.enter(latch, s.carried)
        count = self.expr(arith("IAdd", s.counter, 1))
        jump = f"  OpBranch {header}"
        if s.test_last:
            merge.incoming[latch.label] = carried
            jump = f"  OpBranchConditional {self.op('ULessThan', BOOL, count, trips)} {header} {merge.label}"
        self.code.append(jump)
        self.code[phis_at:phis_at] = [
            f"  %{name.id} = OpPhi {self.type(name.type)} {first} {before} {again} {latch.label}"
            for name, first, again in zip(names, initial, [count, *carried], strict=True)
        ]

    def function(self, f: Function) -> None:
        types = " ".join(map(self.type, [f.result, *(p.type for p in f.params)]))
        signature = self.declare(types, self.fresh("signature"), f"OpTypeFunction {types}")
        control = "DontInline" if f.dont_inline else "None"
        self.names.append(f'OpName %{f.name} "{f.name}"')
        self.code += ["", f"%{f.name} = OpFunction {self.type(f.result)} {control} {signature}"]
        for param in f.params:
            self.code.append(f"  %{param.id} = OpFunctionParameter {self.type(param.type)}")
            if self.program.aliased and isinstance(param.type, Ptr):
                self.decorations.append(f"OpDecorate %{param.id} Aliased")
        self.start(self.fresh("entry"))
        self.locals, locals_at = [], len(self.code)
        self.block(f.body, {})
        self.code[locals_at:locals_at] = self.locals
        self.code.append("OpFunctionEnd")

    def module(self) -> str:
        program = self.program
        self.declare(SPEC, "%spec", f"OpSpecConstant {self.type(U32)} 1")
        self.decorations.append("OpDecorate %spec SpecId 0")
        for name, value in program.variables.items():
            space = space_of(name)
            initializer = f" {self.const(pointee(name.type), value)}" if space == "Private" else ""
            self.declare(name, f"%{name.id}", f"OpVariable {self.type(name.type)} {space}{initializer}")
            self.names.append(f'OpName %{name.id} "{name.id}"')
            if program.aliased and name not in (PUSH, TRACE):
                self.decorations.append(f"OpDecorate %{name.id} Aliased")
        for binding, name in program.buffers.items():
            self.decorations += [f"OpDecorate %{name.id} DescriptorSet 0", f"OpDecorate %{name.id} Binding {binding}"]
        for function in program.functions:
            self.function(function)
        interface = "".join(f" %{name.id}" for name in program.variables if program.env != "vulkan1.1")
        header = [
            "OpCapability Shader",
            "OpMemoryModel Logical GLSL450",
            f'OpEntryPoint GLCompute %main "main"{interface}',
            "OpExecutionMode %main LocalSize 1 1 1",
        ]
        return "\n".join([*header, *self.names, *self.decorations, *self.declarations, *self.code, ""])
