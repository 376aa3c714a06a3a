"""Random modules for the rules with too many cases to list. Each generator returns (text, env, flags)."""

import itertools

from spirula._core.grammar import ExecutionModel, op
from spirula._core.grammar.specs import operand_kind
from spirula._core.validate.vulkan.built_in_table import DESCRIPTIONS

_TYPES = """%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%yes = OpConstantTrue %bool
""" + "".join(f"%c{n} = OpConstant %int {n}\n" for n in range(6))
_MODES = {
    "Fragment": ["OriginUpperLeft", "DepthReplacing"],
    "Geometry": ["InputPoints", "OutputPoints"],
    "GLCompute": ["LocalSize 1 1 1"],
    "TaskNV": ["LocalSize 1 1 1"],
    "TaskEXT": ["LocalSize 1 1 1"],
    "MeshNV": ["LocalSize 1 1 1"],
    "MeshEXT": ["LocalSize 1 1 1", "OutputTrianglesEXT", "OutputVertices 3", "OutputPrimitivesEXT 3"],
}


def _declarations(enumerants):
    """The capabilities and extensions that these enumerants need."""
    kind = operand_kind("Capability")
    capabilities = [
        kind.enumerant(each.availability.capabilities[0]) for each in enumerants if each.availability.capabilities
    ]
    extensions = [each.availability.extensions[0] for each in enumerants + capabilities if each.availability.extensions]
    return [f"OpCapability {each.name}" for each in capabilities], [f'OpExtension "{name}"' for name in extensions]


def _module(model, body="%entry = OpLabel\nOpReturn", *, capabilities="", needs=(), interface="", notes=(), types=()):
    needed, extensions = _declarations([operand_kind("ExecutionModel").enumerant_named(model), *needs])
    return "\n".join(
        [
            *(f"OpCapability {name}" for name in ["Shader", *capabilities.split()]),
            *needed,
            *extensions,
            "OpMemoryModel Logical GLSL450",
            f'OpEntryPoint {model} %main "main" {interface}',
            *(f"OpExecutionMode %main {mode}" for mode in _MODES.get(model, [])),
            *notes,
            _TYPES,
            *types,
            "%main = OpFunction %void None %fn",
            body,
            "OpFunctionEnd",
        ]
    )


def control_flow(rng):
    """A structured function, with up to two of its labels or merge instructions changed."""
    blocks, count = {}, itertools.count(1)

    def region(start, after, exits, depth):
        shape = rng.choice("bbxrisll" if depth < 3 else "bbxr") if depth else rng.choice("isl")
        if shape in "bxr":
            escape = rng.choice(exits or [after])
            blocks[start] = {"b": [["OpBranch", after]], "x": [["OpBranchConditional %yes", after, escape]]}.get(
                shape, [["OpBranch", escape] if exits else ["OpReturn"]]
            )
            return
        first, second, third, merge = (next(count) for _ in range(4))
        if shape == "i":
            blocks[start] = [["OpSelectionMerge", merge, "None"], ["OpBranchConditional %yes", first, second]]
            parts = [(first, merge, exits), (second, merge, exits)]
        elif shape == "s":
            blocks[start] = [["OpSelectionMerge", merge, "None"], ["OpSwitch %c0", first, "1", second, "2", third]]
            parts = [(case, rng.choice([merge, to]), [merge]) for case, to in ((first, second), (second, third))]
            parts.append((third, merge, [merge]))
        else:
            blocks[start] = [["OpBranch", first]]
            blocks[first] = [["OpLoopMerge", merge, third, "None"], ["OpBranchConditional %yes", second, merge]]
            latch = next(count)
            region(second, third, [merge, third], depth + 1)
            region(third, latch, [], depth + 2)
            blocks[latch] = [rng.choice([["OpBranch", first], ["OpBranchConditional %yes", first, merge]])]
            parts = []
        for part in parts:
            region(*part, depth + 1)
        region(merge, after, exits, depth + 2)

    end = next(count)
    region(0, end, [], 0)
    blocks[end] = [["OpReturn"]]
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        insts = blocks[rng.choice(list(blocks))]
        inst = rng.choice(insts)
        labels = [index for index, word in enumerate(inst) if isinstance(word, int)]
        if len(insts) > 1 and rng.random() < 0.15:
            del insts[0]
        elif labels:
            inst[rng.choice(labels)] = rng.choice(list(blocks))
    lines = []
    for label, insts in blocks.items():
        lines.append(f"%b{label} = OpLabel")
        lines += [" ".join(f"%b{word}" if isinstance(word, int) else word for word in inst) for inst in insts]
    return _module("GLCompute", "\n".join(lines)), "vulkan1.1", ()


_NUMBERS = ["%double = OpTypeFloat 64", "%short = OpTypeInt 16 1"] + [
    line
    for scalar in ("float", "double", "int")
    for lanes in (2, 3, 4)
    for line in [f"%{scalar}{lanes} = OpTypeVector %{scalar} {lanes}"]
    + [f"%{scalar}{lanes}x{columns} = OpTypeMatrix %{scalar}{lanes} {columns}" for columns in (2, 3) if scalar != "int"]
]
_LEAVES = {"float": 4, "short": 2, "double": 8, "float2": 8, "float3": 12, "float4": 16, "double2": 16, "double3": 24}
_MATRICES = {"float2x2": 2, "float3x2": 3, "float2x3": 3, "float3x3": 3, "double2x2": 2}


def block_layout(rng):
    """A buffer whose offsets and strides are near the least that some rules allow."""
    notes, types, count = [], list(_NUMBERS), itertools.count()

    def padded(size):
        unit = rng.choice([2, 4, 4, 8, 16, 16, 16, 16, 32])
        return max(0, -(-size // unit) * unit - (unit if rng.random() < 0.04 else 0))

    def make(depth, matrix_notes):
        shape = rng.choice("lllmas" if depth < 3 else "lllm") if depth else "s"
        if shape == "l":
            return rng.choice(list(_LEAVES.items()))
        if shape == "m":
            name, stride = rng.choice(list(_MATRICES)), padded(rng.choice([8, 12, 16]))
            matrix_notes += [f"MatrixStride {stride}", rng.choice(["RowMajor", "ColMajor"])]
            return name, stride * _MATRICES[name] - rng.choice([0, 0, 4, 8])
        name = f"t{next(count)}"
        if shape == "a":
            element, size = make(depth + 1, matrix_notes)
            stride, length = padded(size), rng.randint(1, 3)
            notes.append(f"OpDecorate %{name} ArrayStride {stride}")
            types.append(f"%{name} = OpTypeArray %{element} %c{length}")
            return name, stride * (length - 1) + size
        members, end = [], 0
        for _ in range(rng.randint(1, 3)):
            own, offset = [], padded(end)
            member, size = make(depth + 1, own)
            members.append((member, [*own, f"Offset {offset}"]))
            end = offset + size
        if rng.random() < 0.1:
            members.reverse()
        notes.extend(
            f"OpMemberDecorate %{name} {index} {note}" for index, each in enumerate(members) for note in each[1]
        )
        types.append(f"%{name} = OpTypeStruct {' '.join('%' + member for member, _ in members)}")
        return name, end

    block, storage = make(0, [])[0], rng.choice(["Uniform", "StorageBuffer"])
    notes += [f"OpDecorate %{block} Block", "OpDecorate %v DescriptorSet 0", "OpDecorate %v Binding 0"]
    types += [f"%p = OpTypePointer {storage} %{block}", f"%v = OpVariable %p {storage}"]
    flags = rng.choice([(), (), ("--scalar-block-layout",), ("--uniform-buffer-standard-layout",)])
    needs = [operand_kind("StorageClass").enumerant_named("StorageBuffer")]
    text = _module("GLCompute", capabilities="Float64 Int16", needs=needs, notes=notes, types=types)
    return text, rng.choice(["vulkan1.0", "vulkan1.1", "vulkan1.1"]), flags


def locations(rng):
    """A few inputs and outputs, crowded into the first locations."""
    notes, types, names = [], list(_NUMBERS), []

    def place(prefix, chance):
        if rng.random() < chance:
            notes.append(f"{prefix} Location {rng.randrange(6)}")
        if rng.random() < 0.2:
            notes.append(f"{prefix} Component {rng.choice([0, 1, 2, 2, 3])}")
        for rare in ("Patch", "Flat", "Flat", "Centroid"):
            if rng.random() < 0.06 and f"{prefix} {rare}" not in notes:
                notes.append(f"{prefix} {rare}")

    def leaf():
        return rng.choice(["float", "float", "float2", "float3", "int", "double", "double3", "float2x2", "double3x2"])

    for index in range(rng.randint(1, 3)):
        data, is_located = leaf(), True
        if rng.random() < 0.3:
            types.append(f"%s{index} = OpTypeStruct %{data} %{leaf()}")
            data = f"s{index}"
            if rng.random() < 0.6:
                notes.append(f"OpDecorate %{data} Block")
                is_located = rng.random() < 0.5
            for member in range(2):
                place(f"OpMemberDecorate %{data} {member}", 0.03 if is_located else 0.95)
        for dimension in range(rng.choice([0, 0, 1, 1, 2])):
            types.append(f"%a{index}_{dimension} = OpTypeArray %{data} %c2")
            data = f"a{index}_{dimension}"
        storage = rng.choice(["Input", "Output"])
        types += [f"%p{index} = OpTypePointer {storage} %{data}", f"%v{index} = OpVariable %p{index} {storage}"]
        place(f"OpDecorate %v{index}", 0.97 if is_located else 0)
        if storage == "Output" and rng.random() < 0.05:
            notes.append(f"OpDecorate %v{index} Index {rng.randrange(2)}")
        names.append(f"%v{index}")
    model = rng.choice(
        ["Vertex", "Fragment", "Fragment", "TessellationControl", "TessellationEvaluation", "Geometry", "MeshEXT"]
    )
    text = _module(
        model, capabilities="Float64 Int16 Tessellation", interface=" ".join(names), notes=notes, types=types
    )
    return text, "vulkan1.2", ()


_MODELS = [
    operand_kind("ExecutionModel").spell(value)
    for value in operand_kind("ExecutionModel").values()
    if value != ExecutionModel.Kernel
]
_SHAPES = ["bool", "int", "float", "double", "int2", "int3", "int4", "float2", "float3", "float4", "float3x4"]


def _usual_type(value):
    """A built-in's type by name, and its array length or 0."""
    shape = DESCRIPTIONS[value].shape
    scalar = {op.TypeBool: "bool", op.TypeInt: "int", op.TypeFloat: "float"}[shape.scalar]
    name = scalar + (str(shape.lanes) if shape.lanes > 1 else "") + ("x4" if shape.columns else "")
    return name, 3 if shape.length < 0 else shape.length


def built_ins(rng):
    """One built-in, mostly of the right type, in any stage."""
    chosen = operand_kind("BuiltIn").enumerant(rng.choice(list(DESCRIPTIONS)))
    data, length = _usual_type(chosen.value)
    if rng.random() < 0.1:
        data = rng.choice(_SHAPES)
    types, notes = [*_NUMBERS, "%float3x4 = OpTypeMatrix %float3 4"], []
    if length:
        types.append(f"%list = OpTypeArray %{data} %c{length if rng.random() < 0.8 else 5}")
        data = "list"
    target = "OpDecorate %v"
    if rng.random() < 0.25:
        types.append(f"%block = OpTypeStruct %{data}")
        notes.append("OpDecorate %block Block")
        data, target = "block", "OpMemberDecorate %block 0"
    if rng.random() < 0.25:
        types.append(f"%outer = OpTypeArray %{data} %c{rng.choice([3, 3, 2])}")
        data = "outer"
    model = rng.choice([*_MODELS, "MeshEXT", "Fragment", "Vertex"])
    storage = rng.choice(["Input"] * 6 + ["Output"] * 4 + ["Private"])
    types += [f"%p = OpTypePointer {storage} %{data}", f"%v = OpVariable %p {storage}"]
    notes.append(f"{target} BuiltIn {chosen.name}")
    extras = ["Patch"] * chosen.name.startswith("TessLevel") + ["PerPrimitiveEXT"] * (model == "MeshEXT")
    extras += ["Flat"] * (model == "Fragment" and storage == "Input")
    notes += [f"{target} {extra}" for extra in extras if rng.random() < 0.8]
    body = "%entry = OpLabel\n" + ("%use = OpCopyObject %p %v\n" if rng.random() < 0.8 else "") + "OpReturn"
    text = _module(model, body, capabilities="Float64 Int16", needs=[chosen], interface="%v", notes=notes, types=types)
    return text, "vulkan1.3", ()
