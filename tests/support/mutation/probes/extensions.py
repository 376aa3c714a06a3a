"""Probes of the extensions whose rules tie several declarations together."""

from support.mutation.probes import zoo
from support.mutation.probes.outline import module
from support.mutation.probes.zoo import number, pointer, variable

_DESCRIPTORS = ["<sampler>", "<texture>", "<buffer-descriptor>", "<scene>", "<storage-image>", "<tensor>", "<combined>"]
_HELD = [*_DESCRIPTORS, "<u32>", "<v4f32>", "<laid-out>", "<mat2>"]
_AMOUNTS = [f"<OpConstantSizeOfEXT <u32> {each}>" for each in _DESCRIPTORS[:3]] + list(map(number, (0, 4, 16, 64)))
_AMOUNTS += ["<OpSpecConstant <u32> 64>", f"<OpSpecConstantOp <u32> IMul {_AMOUNTS[0]} {number(2)}>", number(64, "u64")]
_INTO_HEAP = "<OpTypeUntypedPointerKHR UniformConstant>"
_PER_PRIMITIVE = {"PrimitiveId": "u32", "Layer": "u32", "ViewportIndex": "s32", "CullPrimitiveEXT": "bool"}
_PER_PRIMITIVE |= {"PrimitiveShadingRateKHR": "u32"}
MESH_BUILT_INS = _PER_PRIMITIVE | {"Position": "v4f32", "PointSize": "f32", "ClipDistance": "floats"}
MESH_BUILT_INS |= {"PrimitivePointIndicesEXT": "u32", "PrimitiveLineIndicesEXT": "v2u32"}
MESH_BUILT_INS |= {"PrimitiveTriangleIndicesEXT": "v3u32"}


def _placed(ask, name, kind):
    literals = [f"{kind} {amount}" for amount in (0, 4, 16, 64, 256)]
    return ask(name, [f"{kind}IdEXT {amount}" for amount in _AMOUNTS] + literals + [""])


def heap(ask, built_in):
    held = ask("held", _HELD[built_in == "ResourceHeapEXT" :])
    whole, indices = held, ""
    for level in range(2):
        kind = ask(f"level {level}", ["array", "struct", "runtime", ""][:: -1 if level else 1])
        indices += f" {number(0)}" * bool(kind)
        if kind == "struct":
            offsets = [_placed(ask, f"offset {level}.{member}", "Offset") for member in range(2)]
            notes = "".join(f" @{member} {note}" for member, note in enumerate(offsets) if note)
            whole = f"<OpTypeStruct {whole} {ask(f'neighbour {level}', _HELD)}{ask('block', ['', ' @Block'])}{notes}>"
        elif kind:
            stride = "".join(f" @{note}" for note in [_placed(ask, f"stride {level}", "ArrayStride")] if note)
            whole = (
                f"<OpTypeArray {whole} {number(2)}{stride}>"
                if kind == "array"
                else f"<OpTypeRuntimeArray {whole}{stride}>"
            )
    notes = ask(
        "notes", [f" @BuiltIn {built_in}", " @DescriptorSet 0 @Binding 0", f" @BuiltIn {built_in} @Binding 0", ""]
    )
    root = variable("UniformConstant", ask("data type", ["", "", whole]), notes, is_untyped=True)
    part = f"<OpUntypedAccessChainKHR {_INTO_HEAP} {whole} {root}{indices}>"
    storage = ask("buffer", ["StorageBuffer", "Uniform", "Workgroup"])
    result = ask("buffer pointer", [f"<OpTypeUntypedPointerKHR {storage}>", pointer(storage, "<block>")])
    uses = [
        f"<OpLoad {held} {part}>",
        part,
        f"<OpLoad {whole} {root}>",
        f"<OpBufferPointerEXT {result} {part}{ask('access', ['', ' @NonWritable', ' @NonReadable'])}>",
        f"<OpUntypedImageTexelPointerEXT <OpTypeUntypedPointerKHR Image> {held} {part} <OpUndef <v2u32>> {number(0)}>",
    ]
    made = module(ask, uses=ask("last step", uses), capabilities="DescriptorHeapEXT")
    sizes = [
        (kind, ask(f"{kind} layout", ["", "", "16:16", "32:8", "64:64"])) for kind in ("buffer", "image", "sampler")
    ]
    return made._replace(flags=(*made.flags, *(f"--{kind}-descriptor-layout={size}" for kind, size in sizes if size)))


def mesh_output(ask, name):
    """A built-in of a mesh shader, by itself or in a block with another."""
    arrays = [f"<OpTypeArray {{}} {length}>" for length in (number(3), number(2), "<OpSpecConstant <u32> 3>")]
    arrays += ["{}", "<OpTypeRuntimeArray {}>"]
    marks = [" @PerPrimitiveEXT", ""][:: 1 if name in _PER_PRIMITIVE else -1]
    held = ask("inner", arrays[3:] + arrays).format(ask("shape", [f"<{MESH_BUILT_INS[name]}>", *zoo.COMMON_TYPES]))
    notes = f" @BuiltIn {name}{ask('mark', marks)}"
    if ask("is a member", [False, True]):
        other = ask("other", [*MESH_BUILT_INS, "", ""])
        members = notes.replace("@", "@0 ") + f" @BuiltIn {other}{ask('other mark', marks)}".replace("@", "@1 ") * bool(
            other
        )
        second = f" <{MESH_BUILT_INS[other]}>" if other else ""
        held = f"<OpTypeStruct {held}{second}{ask('block', [' @Block', ''])}{members}>"
        notes = ask("variable mark", ["", " @PerPrimitiveEXT"])
    held, storage = ask("outer", arrays).format(held), ask("storage", ["Output", "Output", "Input"])
    target = variable(storage, held, notes)
    topology = ask("topology", ["OutputTrianglesEXT", "OutputLinesEXT", "OutputPoints"])
    counts = [f"OutputVertices {ask('vertices', [3, 2])}", f"OutputPrimitivesEXT {ask('primitives', [3, 2])}"]
    model = ask("model", ["MeshEXT", "MeshEXT", "MeshEXT", "MeshNV", "Fragment", "TaskEXT"])
    modes = ["LocalSize 1 1 1", topology, *counts] if model.startswith("Mesh") else None
    uses = ask("use", [f"<OpAccessChain {pointer(storage, held)} {target}>", target])
    return module(ask, uses=uses, model=model, modes=modes, capabilities="MeshShadingEXT")


def _tensor(ask, name, usual):
    sizes = ask(f"{name} sizes", [usual, [4], [2], [2, 2], [2, 4], [1, 2, 2], [0]])
    lengths = [
        ask(f"{name} size {n}", [number(size), f"<OpSpecConstant <u32> {size}>"]) for n, size in enumerate(sizes)
    ]
    make = "OpSpecConstantComposite" if "Spec" in "".join(lengths) else "OpConstantComposite"
    shape = f"<{make} <OpTypeArray <u32> {number(len(sizes))}> {' '.join(lengths)}>"
    rank = ask(f"{name} rank", [number(len(sizes)), number(2), "<OpSpecConstant <u32> 1>", number(1, "u64")])
    element = ask(f"{name} element", ["<u32>", "<f32>", "<bool>", "<u8>"])
    return f"<OpTypeTensorARM {element}{ask(f'{name} form', [f' {rank} {shape}', f' {rank}', ''])}>"


def tensor_constant(ask, opcode):
    inner = _tensor(ask, "inner", [2])
    parts = [f"<OpConstantNull {inner}>", f"<OpUndef {inner}>", number(1), number(1, "f32"), "<OpSpecConstant <u32> 1>"]
    given = [ask(f"part {n}", parts) for n in range(1 if "Replicate" in opcode else ask("count", [2, 1, 4]))]
    return module(ask, uses=f"<{opcode} {_tensor(ask, 'outer', [2, 2])} {' '.join(given)}>")
