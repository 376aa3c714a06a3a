"""Types, values and variables of every kind, in the notation of `outline`."""

from spirula._core.grammar import specs


def names(kind):
    known = specs.operand_kind(kind)
    return [known.spell(value) for value in known.values()]


def number(value, of_type="u32"):
    return f"<OpConstant <{of_type}> {value}>"


def pointer(storage, pointee):
    return f"<OpTypePointer {storage} {pointee}>"


_BOUND = " @DescriptorSet 0 @Binding 0"
USUAL_NOTES = {"Uniform": _BOUND, "StorageBuffer": _BOUND, "UniformConstant": _BOUND, "TileAttachmentQCOM": _BOUND}
USUAL_NOTES |= dict.fromkeys(["Input", "Output", "TileImageEXT"], " @Location 0")


def variable(storage, held, notes=None, *, is_untyped=False):
    notes = USUAL_NOTES.get(storage, "") if notes is None else notes
    if is_untyped:
        return f"<OpUntypedVariableKHR <OpTypeUntypedPointerKHR {storage}> {storage} {held}{notes}>"
    return f"<OpVariable {pointer(storage, held)} {storage}{notes}>"


def cell(storage, held, tag="#0"):
    """A pointer to such a value, which is in a block if the storage class needs that."""
    if storage in ("Generic", "PhysicalStorageBuffer", "Image"):
        if storage == "PhysicalStorageBuffer":
            return f"<OpConvertUToPtr {pointer(storage, held)} {number(8, 'u64')}>"
        return f"<OpUndef {pointer(storage, held)}>"
    notes = f" {tag}{USUAL_NOTES.get(storage, '')}"
    if storage in ("Uniform", "StorageBuffer", "PushConstant"):
        block = variable(storage, f"<OpTypeStruct {held} @Block @0 Offset 0>", notes)
        return f"<OpAccessChain {pointer(storage, held)} {block} {number(0)}>"
    return variable(storage, held, notes)


_SCALARS = {"bool": "OpTypeBool", "bf16": "OpTypeFloat 16 BFloat16KHR", "f8": "OpTypeFloat 8 Float8E4M3EXT"}
_SCALARS |= {f"{kind}{width}": f"OpTypeInt {width} {int(kind == 's')}" for kind in "us" for width in (8, 16, 32, 64)}
_SCALARS |= {f"f{width}": f"OpTypeFloat {width}" for width in (16, 32, 64)}
NAMED = _SCALARS | {f"v{n}{name}": f"OpTypeVector <{name}> {n}" for name in _SCALARS for n in (2, 3, 4, 8)}
_MATRIX = "OpTypeCooperativeMatrixKHR <{}> " + " ".join(map(number, (3, 16, 16, "{}")))
_OTHERS = {
    "void": "OpTypeVoid",
    "mat2": "OpTypeMatrix <v2f32> 2",
    "mat4": "OpTypeMatrix <v4f32> 4",
    "mat4x3": "OpTypeMatrix <v3f32> 4",
    "floats": f"OpTypeArray <f32> {number(4)}",
    "words": f"OpTypeArray <u32> {number(2)}",
    "strided": f"OpTypeArray <f32> {number(4)} @ArrayStride 16",
    "specialized": "OpTypeArray <f32> <OpSpecConstant <u32> 4>",
    "long-length": f"OpTypeArray <f32> {number(2, 'u64')}",
    "offsets": f"OpTypeArray <v2s32> {number(4)}",
    "unsized": "OpTypeRuntimeArray <f32> @ArrayStride 4",
    "empty": "OpTypeStruct",
    "pair": "OpTypeStruct <u32> <u32>",
    "sparse": "OpTypeStruct <u32> <v4f32>",
    "split": "OpTypeStruct <f32> <u32>",
    "laid-out": "OpTypeStruct <u32> <u32> @0 Offset 0 @1 Offset 4",
    "block": "OpTypeStruct <f32> @Block @0 Offset 0",
    "buffer": "OpTypeStruct <u32> <unsized> @Block @0 Offset 0 @1 Offset 4",
    "old-buffer": "OpTypeStruct <unsized> @BufferBlock @0 Offset 0",
    "texture": "OpTypeImage <f32> 2D 0 0 0 1 Unknown",
    "storage-image": "OpTypeImage <u32> 2D 0 0 0 2 R32ui",
    "sampler": "OpTypeSampler",
    "combined": "OpTypeSampledImage <texture>",
    "scene": "OpTypeAccelerationStructureKHR",
    "query": "OpTypeRayQueryKHR",
    "hit": "OpTypeHitObjectNV",
    "hit-ext": "OpTypeHitObjectEXT",
    "event": "OpTypeEvent",
    "device-event": "OpTypeDeviceEvent",
    "queue": "OpTypeQueue",
    "reservation": "OpTypeReserveId",
    "pipe": "OpTypePipe ReadOnly",
    "out-pipe": "OpTypePipe WriteOnly",
    "named-barrier": "OpTypeNamedBarrier",
    "opaque": 'OpTypeOpaque "x"',
    "matrix-a": _MATRIX.format("f16", 0),
    "matrix-b": _MATRIX.format("f16", 1),
    "matrix-c": _MATRIX.format("f32", 2),
    "matrix-int": _MATRIX.format("u32", 2),
    "matrix-nv": "OpTypeCooperativeMatrixNV <f32> " + " ".join(map(number, (3, 8, 8))),
    "vector-id": f"OpTypeVectorIdEXT <f32> {number(4)}",
    "vector-id-int": f"OpTypeVectorIdEXT <u32> {number(4)}",
    "vector-id-bool": f"OpTypeVectorIdEXT <bool> {number(4)}",
    "vector-id-one": f"OpTypeVectorIdEXT <f32> {number(1)}",
    "vector-id-spec": "OpTypeVectorIdEXT <f32> <OpSpecConstant <u32> 4>",
    "tensor": f"OpTypeTensorARM <u32> {number(2)}",
    "buffer-descriptor": "OpTypeBufferEXT StorageBuffer",
    "address": "OpTypePointer PhysicalStorageBuffer <u32>",
    "to-local": "OpTypePointer Function <f32>",
    "to-buffer": "OpTypePointer StorageBuffer <u32> @ArrayStride 4",
    "to-shared": "OpTypePointer Workgroup <u32>",
    "to-global": "OpTypePointer CrossWorkgroup <u32>",
    "to-generic": "OpTypePointer Generic <u32>",
    "untyped": "OpTypeUntypedPointerKHR StorageBuffer",
    "signature": "OpTypeFunction <void>",
}
NAMED |= _OTHERS
COMMON_TYPES = [
    f"<{name}>"
    for name in [
        "u32",
        "f32",
        "bool",
        "s32",
        "v4f32",
        "v3f32",
        "v2f32",
        "v2u32",
        "v3u32",
        "v4u32",
        "u64",
        "f16",
        "void",
    ]
]
TYPES = COMMON_TYPES * 3 + [f"<{name}>" for name in [*_SCALARS, *_OTHERS]]
TYPES += [
    f"<{name}>"
    for name in [
        "v2bool",
        "v4bool",
        "v2s32",
        "v4u8",
        "v4s8",
        "v2f16",
        "v4f16",
        "v2u16",
        "v2f64",
        "v3f64",
        "v2u64",
        "v8f32",
        "v2bf16",
    ]
]
STORAGE_CLASSES = [
    "Function",
    "Private",
    "StorageBuffer",
    "Workgroup",
    "Uniform",
    "UniformConstant",
    "Input",
    "Output",
    "CrossWorkgroup",
]
STORAGE_CLASSES += ["PhysicalStorageBuffer", "PushConstant", *names("StorageClass")]
MODELS = ["GLCompute", "Fragment", "Vertex", *names("ExecutionModel")]
_ONE = ["LocalSize 1 1 1"]
_MESH = [*_ONE, "OutputTrianglesEXT", "OutputVertices 3", "OutputPrimitivesEXT 3"]
MODES = {"GLCompute": _ONE, "TaskNV": _ONE, "TaskEXT": _ONE, "MeshNV": _MESH, "MeshEXT": _MESH}
MODES |= {"Fragment": ["OriginUpperLeft"], "Geometry": ["InputPoints", "OutputPoints"]}
NON_VALUES = ["<f32>", "<signature>", "%main", "%entry", '<OpString "x">', '<OpExtInstImport "GLSL.std.450">']


def value(ask, name, of_type):
    """A value of the type, which is a constant or not."""
    form = ask(f"{name} form", ["constant", "constant", "undefined", "null", "specialized", "loaded"])
    short = of_type[1:-1]
    if form == "loaded":
        return f"<OpLoad {of_type} {variable('Function', of_type)}>"
    if form == "null":
        return f"<OpConstantNull {of_type}>"
    spec = "Spec" * (form == "specialized")
    if form != "undefined" and short == "bool":
        return f"<Op{spec}ConstantTrue <bool>>"
    if form != "undefined" and short in _SCALARS:
        return f"<Op{spec}Constant {of_type} {ask(f'{name} number', [1, 0, 2, 3, 4, 5, 72])}>"
    if form != "undefined" and short[1:2].isdigit() and short[2:] in _SCALARS:
        part = "<OpConstantTrue <bool>>" if short[2:] == "bool" else number(0, short[2:])
        return f"<Op{spec}ConstantComposite {of_type}{f' {part}' * int(short[1])}>"
    return f"<OpUndef {of_type}>"


def any_type(ask, name, first=()):
    """A type, which may be within an array or a struct."""
    made = ask(name, [*first, *TYPES])
    for level in range(2):
        wrappers = [
            "{}", "{}", "{}", f"<OpTypeArray {{}} {number(3)}>", f"<OpTypeArray {{}} {number(3)} @ArrayStride 64>",
            "<OpTypeRuntimeArray {}>", "<OpTypeRuntimeArray {} @ArrayStride 64>", "<OpTypeStruct {}>",
            "<OpTypeStruct {} @0 Offset 0>", "<OpTypeStruct {} @Block>", "<OpTypeStruct {} @Block @0 Offset 0>",
            "<OpTypeStruct {} @BufferBlock @0 Offset 0>", "<OpTypeStruct {} <f32> @Block @0 Offset 0 @1 Offset 256>",
            "<OpTypeArray {} <OpSpecConstant <u32> 3>>", pointer("PhysicalStorageBuffer", "{}"),
        ]  # fmt: skip
        made = ask(f"{name} wrapper {level}", wrappers).format(made)
    return made


def operands(ask, described, any_id, name="operand"):
    """Text for the operands that the grammar describes. `any_id` makes an id from a name and an operand."""
    words = []
    for index, operand in enumerate(described):
        counts = {specs.ONE: [1], specs.OPTIONAL: [0, 1], specs.MANY: [1, 0, 2, 3, 4]}[operand.quantifier]
        count = ask(f"{name} {index} count", counts) if len(counts) > 1 else 1
        words += [_operand(ask, operand, any_id, f"{name} {index}.{at}") for at in range(count)]
        if not count:
            break
    return " ".join(words)


def _operand(ask, operand, any_id, name):
    kind = operand.kind
    if kind.category == specs.ID:
        return any_id(name, operand)
    if kind.category == specs.PAIR:
        return operands(ask, kind.parts, any_id, name)
    if kind.category not in (specs.VALUE_ENUM, specs.BIT_ENUM):
        return '"x"' if kind.category == specs.STRING else str(ask(name, [1, 0, 2, 3, 4, 8, 16, 32]))
    chosen = {ask(name, kind.values())}
    if kind.category == specs.BIT_ENUM:
        chosen |= {ask(f"{name} bit {more}", kind.values()[:1] * 6 + kind.values()) for more in range(2)}
    enumerants = [kind.enumerant(each) for each in sorted(chosen)]
    parameters = [operands(ask, each.parameters, any_id, f"{name} {each.name}") for each in enumerants]
    return " ".join(["|".join(each.name for each in enumerants), *parameters]).strip()
