"""Generated modules. Each shape stresses one dimension, and grows in proportion to its argument."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bench.inputs import Module
from support import oracles

ENV = "vulkan1.2"


def _module(
    body: str, *, functions: str = "", types: str = "", locals_: str = "", entries: Iterable[str] = ()
) -> bytes:
    """A compute module. `body` continues main's first block, where %seed is an input and %out a place to store."""
    names = ["main", *entries]
    points = "".join(f'OpEntryPoint GLCompute %{name} "{name}" %data\n' for name in names)
    modes = "".join(f"OpExecutionMode %{name} LocalSize 1 1 1\n" for name in names)
    numbers = "".join(f"%{_number(n)} = OpConstant %uint {n}\n" for n in range(32))
    text = f"""
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        {points} {modes}
        OpDecorate %words ArrayStride 4
        OpDecorate %Data Block
        OpMemberDecorate %Data 0 Offset 0
        OpDecorate %data DescriptorSet 0
        OpDecorate %data Binding 0
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %action = OpTypeFunction %void
        %mapping = OpTypeFunction %uint %uint
        %words = OpTypeRuntimeArray %uint
        %Data = OpTypeStruct %words
        %DataPointer = OpTypePointer StorageBuffer %Data
        %WordPointer = OpTypePointer StorageBuffer %uint
        %LocalPointer = OpTypePointer Function %uint
        %data = OpVariable %DataPointer StorageBuffer
        {numbers} {types} {functions}
        %main = OpFunction %void None %action
        %entry = OpLabel
        {locals_}
        %out = OpAccessChain %WordPointer %data %n0 %n0
        %seed = OpLoad %uint %out
        {body}
        OpReturn
        OpFunctionEnd"""
    return oracles.assemble(text, ENV)


def _number(n: int) -> str:
    return f"n{n % 32}"


def _mix(result: str, value: str, n: int) -> str:
    """Three instructions that no optimizer can shorten."""
    return f"""
        %{result}_high = OpShiftRightLogical %uint %{value} %{_number(n % 13 + 3)}
        %{result}_mixed = OpBitwiseXor %uint %{value} %{result}_high
        %{result} = OpIMul %uint %{result}_mixed %{_number(n % 14 * 2 + 3)}
    """


def _helper(n: int) -> str:
    """A function with a local, a branch and a read of the buffer."""
    return f"""
        %f{n} = OpFunction %uint None %mapping
        %x{n} = OpFunctionParameter %uint
        %start{n} = OpLabel
        %local{n} = OpVariable %LocalPointer Function
        OpStore %local{n} %x{n}
        %slot{n} = OpAccessChain %WordPointer %data %n0 %{_number(n)}
        %limit{n} = OpLoad %uint %slot{n}
        %below{n} = OpULessThan %bool %x{n} %limit{n}
        OpSelectionMerge %end{n} None
        OpBranchConditional %below{n} %then{n} %end{n}
        %then{n} = OpLabel
        {_mix(f"y{n}", f"x{n}", n)}
        OpStore %local{n} %y{n}
        OpBranch %end{n}
        %end{n} = OpLabel
        %result{n} = OpLoad %uint %local{n}
        OpReturnValue %result{n}
        OpFunctionEnd
    """


def _call_helpers(count: int, first: str) -> str:
    calls = "".join(f"%v{n + 1} = OpFunctionCall %uint %f{n} %v{n}\n" for n in range(count))
    return f"%v0 = OpCopyObject %uint %{first}\n{calls}"


def many_functions(count: int) -> bytes:
    body = f"{_call_helpers(count, 'seed')} OpStore %out %v{count}"
    return _module(body, functions="".join(map(_helper, range(count))))


def long_function(count: int) -> bytes:
    steps = "".join(
        f"""%old{n} = OpLoad %uint %state
        %slot{n} = OpAccessChain %WordPointer %data %n0 %old{n}
        %word{n} = OpLoad %uint %slot{n}
        {_mix(f"new{n}", f"word{n}", n)}
        OpStore %slot{n} %old{n}
        OpStore %state %new{n}
        """
        for n in range(count)
    )
    return _module(f"OpStore %state %seed\n{steps}", locals_="%state = OpVariable %LocalPointer Function")


def many_locals(count: int) -> bytes:
    """Every local is written first, changed under a branch of its own, and read last."""
    variables = "".join(f"%local{n} = OpVariable %LocalPointer Function\n" for n in range(count))
    first = "".join(f"OpStore %local{n} %{_number(n)}\n" for n in range(count))
    branches = "".join(
        f"""{_mix(f"v{n + 1}", f"v{n}", n)}
        %odd{n} = OpULessThan %bool %v{n + 1} %seed
        OpSelectionMerge %end{n} None
        OpBranchConditional %odd{n} %then{n} %end{n}
        %then{n} = OpLabel
        OpStore %local{n} %v{n}
        OpStore %out %v{n}
        OpBranch %end{n}
        %end{n} = OpLabel
        """
        for n in range(count)
    )
    last = "".join(f"%x{n} = OpLoad %uint %local{n}\n%sum{n + 1} = OpIAdd %uint %sum{n} %x{n}\n" for n in range(count))
    start = "%v0 = OpCopyObject %uint %seed\n%sum0 = OpCopyObject %uint %seed\n"
    return _module(f"{start}{first}{branches}{last}OpStore %out %sum{count}", locals_=variables)


def deep_nesting(depth: int) -> bytes:
    """Selections, with a loop at every fourth level. The specification allows 1,023 levels."""
    opening, closing = [], []
    for n in range(depth):
        test = f"""%old{n} = OpLoad %uint %state
            {_mix(f"new{n}", f"old{n}", n)}
            OpStore %state %new{n}
            %go{n} = OpULessThan %bool %new{n} %seed
        """
        enter = f"OpBranchConditional %go{n} %inside{n} %end{n}\n%inside{n} = OpLabel\n"
        if n % 4:
            opening.append(f"{test}OpSelectionMerge %end{n} None\n{enter}")
            closing.append(f"OpBranch %end{n}\n%end{n} = OpLabel\n")
        else:
            opening.append(f"OpBranch %head{n}\n%head{n} = OpLabel\n{test}OpLoopMerge %end{n} %next{n} None\n{enter}")
            closing.append(f"OpBranch %next{n}\n%next{n} = OpLabel\nOpBranch %head{n}\n%end{n} = OpLabel\n")
    nest = "".join([*opening, *reversed(closing)])
    body = f"OpStore %state %seed\n{nest}%result = OpLoad %uint %state\nOpStore %out %result"
    return _module(body, locals_="%state = OpVariable %LocalPointer Function")


def wide_switch(count: int) -> bytes:
    targets = " ".join(f"{n} %case{n}" for n in range(count))
    arms = "".join(
        f"""%case{n} = OpLabel
        %x{n} = OpIAdd %uint %seed %k{n}
        {_mix(f"y{n}", f"x{n}", n)}
        OpStore %state %y{n}
        OpBranch %end
        """
        for n in range(count)
    )
    body = f"""OpStore %state %seed
        OpSelectionMerge %end None
        OpSwitch %seed %end {targets}
        {arms}
        %end = OpLabel
        %result = OpLoad %uint %state
        OpStore %out %result"""
    constants = "".join(f"%k{n} = OpConstant %uint {n + 32}\n" for n in range(count))
    return _module(body, types=constants, locals_="%state = OpVariable %LocalPointer Function")


def many_types(count: int) -> bytes:
    """Look-alike arrays and structs, each with a constant that is indexed at run time."""
    types = "".join(
        f"""%k{n} = OpConstant %uint {n + 32}
        %Pair{n} = OpTypeArray %uint %n2
        %Record{n} = OpTypeStruct %uint %Pair{n}
        %RecordPointer{n} = OpTypePointer Function %Record{n}
        %pair{n} = OpConstantComposite %Pair{n} %k{n} %{_number(n)}
        %record{n} = OpConstantComposite %Record{n} %k{n} %pair{n}
        """
        for n in range(count)
    )
    variables = "".join(f"%local{n} = OpVariable %RecordPointer{n} Function %record{n}\n" for n in range(count))
    reads = "".join(
        f"""%slot{n} = OpAccessChain %LocalPointer %local{n} %n1 %bit
        %x{n} = OpLoad %uint %slot{n}
        %v{n + 1} = OpIAdd %uint %v{n} %x{n}
        """
        for n in range(count)
    )
    body = f"%bit = OpBitwiseAnd %uint %seed %n1\n%v0 = OpCopyObject %uint %seed\n{reads}OpStore %out %v{count}"
    return _module(body, types=types, locals_=variables)


def many_entry_points(count: int) -> bytes:
    """Every entry point reaches every one of as many callees."""
    shared = f"""%shared = OpFunction %uint None %mapping
        %input = OpFunctionParameter %uint
        %shared_start = OpLabel
        {_call_helpers(count, "input")}
        OpReturnValue %v{count}
        OpFunctionEnd
    """
    entries = "".join(
        f"""%entry{n} = OpFunction %void None %action
        %entry_start{n} = OpLabel
        %place{n} = OpAccessChain %WordPointer %data %n0 %{_number(n)}
        %given{n} = OpLoad %uint %place{n}
        %made{n} = OpFunctionCall %uint %shared %given{n}
        OpStore %place{n} %made{n}
        OpReturn
        OpFunctionEnd
        """
        for n in range(count)
    )
    functions = "".join(map(_helper, range(count))) + shared + entries
    return _module("", functions=functions, entries=(f"entry{n}" for n in range(count)))


def pointer_calls(count: int) -> bytes:
    """Illegal as it stands: each call passes an element of an array."""
    types = """%Row = OpTypeArray %uint %n8
        %RowPointer = OpTypePointer Function %Row
        %zeros = OpConstantNull %Row
        %update = OpTypeFunction %uint %LocalPointer %uint"""
    callees = count // 8 + 1
    functions = "".join(
        f"""%f{n} = OpFunction %uint DontInline %update
        %cell{n} = OpFunctionParameter %LocalPointer
        %x{n} = OpFunctionParameter %uint
        %start{n} = OpLabel
        %old{n} = OpLoad %uint %cell{n}
        {_mix(f"new{n}", f"x{n}", n)}
        OpStore %cell{n} %new{n}
        %sum{n} = OpIAdd %uint %old{n} %new{n}
        OpReturnValue %sum{n}
        OpFunctionEnd
        """
        for n in range(callees)
    )
    calls = "".join(
        f"""%index{n} = OpBitwiseAnd %uint %v{n} %n7
        %slot{n} = OpAccessChain %LocalPointer %row{n // 4} %index{n}
        %v{n + 1} = OpFunctionCall %uint %f{n % callees} %slot{n} %v{n}
        """
        for n in range(count)
    )
    rows = "".join(f"%row{n} = OpVariable %RowPointer Function %zeros\n" for n in range(count // 4 + 1))
    body = f"%v0 = OpCopyObject %uint %seed\n{calls}OpStore %out %v{count}"
    return _module(body, functions=functions, types=types, locals_=rows)


def _layers(count: int, switches: int) -> str:
    """GLSL like a material system's: layers that share helpers, each behind one of `switches` constants."""
    lines = [
        "#version 450",
        "layout(binding = 0) buffer Data { vec4 values[]; };",
        *(f"layout(constant_id = {n}) const bool USE_{n} = true;" for n in range(switches)),
        "struct Surface { vec3 color; vec3 normal; float roughness; };",
        "float fresnel(float cosine, float base) { return base + (1.0 - base) * pow(1.0 - cosine, 5.0); }",
        "vec3 bend(vec3 normal, vec3 toward, float amount) { return normalize(mix(normal, toward, amount)); }",
    ]
    lines += [
        f"""void layer{n}(inout Surface surface, vec3 view) {{
            vec4 given = values[{n + 1}];
            if (given.w < {n % 7 / 10}) return;
            float weight = fresnel(max(dot(surface.normal, view), 0.0), {0.01 + n / 1e4});
            for (int i = 0; i < int(given.w); i++) {{
                surface.normal = bend(surface.normal, given.xyz, weight);
                surface.color += given.rgb * weight * surface.roughness;
            }}
            surface.roughness = clamp(surface.roughness * {1 + n / 1e3}, 0.0, 1.0);
        }}"""
        for n in range(count)
    ]
    lines.append("void main() {\nSurface surface = Surface(vec3(0.0), vec3(0.0, 0.0, 1.0), values[0].w);")
    for n in range(count):
        guard = f"if (USE_{n % switches}) " if switches else ""
        lines.append(f"{guard}layer{n}(surface, values[0].xyz);")
    lines.append("values[0] = vec4(surface.color, surface.roughness);\n}\n")
    return "\n".join(lines)


def layered_shader(count: int, switches: int = 0) -> bytes:
    return oracles.glslang(_layers(count, switches), "comp", ENV)


def heavy_debug_info(count: int) -> bytes:
    return oracles.glslang(_layers(count, 0), "comp", ENV, "-gVS")


@dataclass(frozen=True)
class Shape:
    generate: Callable[[int], bytes]
    unit: int  # the argument at 1x: about 10,000 instructions, where the specification's limits allow ten times that

    def at(self, scale: float) -> Module:
        return Module(self.generate.__name__, self.generate(max(1, round(self.unit * scale))), ENV)


SHAPES = {
    "many-functions": Shape(many_functions, 500),
    "long-function": Shape(long_function, 1250),
    "many-locals": Shape(many_locals, 700),
    "deep-nesting": Shape(deep_nesting, 100),
    "wide-switch": Shape(wide_switch, 1250),
    "many-types": Shape(many_types, 1000),
    "many-entry-points": Shape(many_entry_points, 330),
    "heavy-debug-info": Shape(heavy_debug_info, 70),
    "pointer-calls": Shape(pointer_calls, 2200),
}
