"""Short pointer programs. What every module needs is declared on demand, from the names that a sketch uses.

    %uint %int %float %bool %void %v2uint %v4float ...   the usual types
    %u7 %i7 %f7 %true %false                             constants
    %Function_uint %StorageBuffer_Pair ...               pointer types
    %io                                                  a storage buffer of words at set 0, binding 0
    %x = read 2 / write 2 %x                             load and store its words
    %f = function %uint (%p: %Function_uint)             an OpFunction, its parameters and first label, `%f_entry`;
    end                                                  OpFunctionEnd. `%main` is the entry point.

Other declarations stand before the first function, in any order with decorations, capabilities and extensions.
"""

from __future__ import annotations

import re

from support import oracles

_CLASSES = (
    "Function|Private|Workgroup|StorageBuffer|UniformConstant|Uniform|Input|Output|PushConstant|Image"
    "|PhysicalStorageBuffer|RayPayloadKHR"
)
_KNOWN = {
    "void": "OpTypeVoid",
    "bool": "OpTypeBool",
    "uint": "OpTypeInt 32 0",
    "int": "OpTypeInt 32 1",
    "float": "OpTypeFloat 32",
    "true": "OpConstantTrue %bool",
    "false": "OpConstantFalse %bool",
    "Words": "OpTypeRuntimeArray %uint",
    "Io": "OpTypeStruct %Words",
    "io": "OpVariable %StorageBuffer_Io StorageBuffer",
    "Texture": "OpTypeImage %float 2D 0 0 0 1 Unknown",
    "Sampler": "OpTypeSampler",
    "Combined": "OpTypeSampledImage %Texture",
}
_DECORATIONS = {
    "Words": ["OpDecorate %Words ArrayStride 4"],
    "Io": ["OpDecorate %Io Block", "OpMemberDecorate %Io 0 Offset 0"],
    "io": ["OpDecorate %io DescriptorSet 0", "OpDecorate %io Binding 0"],
}
_SECTIONS = ("OpCapability", "OpExtension", "OpExtInstImport", "OpMemoryModel", "OpEntryPoint", "OpExecutionMode")
_MODES = {"GLCompute": "LocalSize 1 1 1", "Fragment": "OriginUpperLeft"}


def _implied(name: str) -> str | None:
    if match := re.fullmatch(r"([uif])(\d+)", name):
        return f"OpConstant %{ {'u': 'uint', 'i': 'int', 'f': 'float'}[match[1]] } {match[2]}"
    if match := re.fullmatch(r"v(\d)(uint|int|float|bool)", name):
        return f"OpTypeVector %{match[2]} {match[1]}"
    if match := re.fullmatch(rf"({_CLASSES})_(\w+)", name):
        return f"OpTypePointer {match[1]} %{match[2]}"
    if name.startswith("fn__"):
        return "OpTypeFunction " + " ".join(f"%{part}" for part in name.split("__")[1:])
    return _KNOWN.get(name)


def _expanded(line: str, number: int) -> list[str]:
    if match := re.fullmatch(r"(%\w+) = function (%\w+) ?(\w*) ?\((.*)\)", line):
        parameters = re.findall(r"(%\w+): %(\w+)", match[4])
        signature = "__".join(["%fn", match[2][1:], *[of_type for _, of_type in parameters]])
        declared = [f"{name} = OpFunctionParameter %{of_type}" for name, of_type in parameters]
        label = [] if match[3] == "imported" else [f"{match[1]}_entry = OpLabel"]
        control = "DontInline" if match[3] == "DontInline" else "None"
        return [f"{match[1]} = OpFunction {match[2]} {control} {signature}", *declared, *label]
    word = f"%word{number} = OpAccessChain %StorageBuffer_uint %io %u0"
    if match := re.fullmatch(r"(%\w+) = read (\d+)", line):
        return [f"{word} %u{match[2]}", f"{match[1]} = OpLoad %uint %word{number}"]
    if match := re.fullmatch(r"write (\d+) (%\w+)", line):
        return [f"{word} %u{match[1]}", f"OpStore %word{number} {match[2]}"]
    return ["OpFunctionEnd" if line == "end" else line]


def assembly(sketch: str, model: str = "GLCompute", lists_all: bool = True) -> str:
    given = [line.strip() for line in sketch.splitlines() if line.strip()]
    lines = [each for number, line in enumerate(given) for each in _expanded(line, number)]
    first = next(n for n, line in enumerate(lines) if "= OpFunction " in line)
    head, code = lines[:first], lines[first:]
    preamble = [line for line in head if any(section in line for section in _SECTIONS)]
    strings = [line for line in head if "OpString" in line or line.startswith("OpSource")]
    decorations = [line for line in head if line.startswith(("OpDecorate", "OpMemberDecorate"))]
    names = [line for line in head if line.startswith(("OpName", "OpMemberName"))]
    own = [line for line in head if line not in {*preamble, *strings, *decorations, *names}]
    defined = {line.split()[0][1:] for line in lines if line.startswith("%")}
    declarations: list[str] = []

    def declare_operands(line: str) -> None:
        for name in re.findall(r"%(\w+)", line):
            if name not in defined and (text := _implied(name)):
                defined.add(name)
                declare_operands(text)
                declarations.append(f"%{name} = {text}")
                decorations.extend(_DECORATIONS.get(name, []))

    for line in own:
        declare_operands(line)
        declarations.append(line)
    for line in code:
        declare_operands(line)
    named = [line.split()[0] for line in declarations + code if re.search(r"= Op(Variable|Function|TypeStruct)", line)]
    names = [f'OpName {name} "{name[1:]}"' for name in named] + names
    listed = r"= Op(Untyped)?Variable" if lists_all else r"= OpVariable \S+ (Input|Output)"
    interface = " ".join(line.split()[0] for line in declarations if re.search(listed, line))
    preamble.append("OpCapability Shader")
    if not any("OpMemoryModel" in line for line in preamble):
        preamble.append("OpMemoryModel Logical GLSL450")
    if "main" in defined and not any("OpEntryPoint" in line for line in preamble):
        preamble.append(f'OpEntryPoint {model} %main "main" {interface}')
        preamble += [f"OpExecutionMode %main {_MODES[model]}"] if model in _MODES else []
    preamble.sort(key=lambda line: next(n for n, section in enumerate(_SECTIONS) if section in line))
    return "\n".join([*preamble, *strings, *names, *decorations, *declarations, *code])


def assemble(sketch: str, env: str = "vulkan1.2", model: str = "GLCompute") -> bytes:
    return oracles.assemble(assembly(sketch, model, env not in ("vulkan1.0", "vulkan1.1", "spv1.3")), env)


def bound(*variables: str) -> str:
    """Decorations that give the variables the bindings from 1 on."""
    lines = [f"OpDecorate {name} DescriptorSet 0\nOpDecorate {name} Binding {n}" for n, name in enumerate(variables, 1)]
    return "\n".join(lines)


def glsl(source, stage="comp", env="vulkan1.2", *flags):
    """Compile GLSL that may leave out its version and the declaration of `io`."""
    lines = source.splitlines()
    head = ["#version 460", *[line for line in lines if line.startswith("#extension")]]
    if re.search(r"\bio[\[,.]", source):
        head.append("layout(binding = 0) buffer Io { uint io[]; };")
    return oracles.glslang("\n".join(head + [n for n in lines if not n.startswith("#extension")]), stage, env, *flags)
