"""Probes of instructions: each with operands of every kind, in every place."""

from spirula._core.grammar import specs
from support.mutation.probes import zoo
from support.mutation.probes.outline import modes_of, module
from support.mutation.probes.zoo import cell, number, pointer, variable

_SCOPES = [number(n) for n in (3, 2, 1, 0, 4, 5, 6, 7)]
_SEMANTICS = [
    number(n)
    for n in (
        0,
        0x48,
        0x42,
        0x44,
        0x108,
        0x50,
        0x40,
        8,
        2,
        4,
        0x10,
        6,
        0x2044,
        0x4042,
        0x8000,
        0x1008,
        0x208,
        0x408,
        0x88,
    )
]
_ODD_WORDS = [
    "<OpSpecConstant <u32> 3>",
    "<OpUndef <u32>>",
    number(3, "u64"),
    number(3, "f32"),
    number(3, "s32"),
    "<OpConstantNull <u32>>",
]
_MODES = [
    "",
    "",
    "",
    "DerivativeGroupQuadsKHR",
    "DerivativeGroupLinearKHR",
    "MaximallyReconvergesKHR",
    "PixelInterlockOrderedEXT",
]
_MORE = [
    "", "", "AtomicFloat32AddEXT AtomicFloat32MinMaxEXT", "AtomicFloat16VectorNV", "DotProductInputAll", "Vector16",
    "DotProductInput4x8BitPacked DotProductInput4x8Bit", "CooperativeVectorNV", "MaskedGatherScatterINTEL",
    "StorageBuffer16BitAccess StorageBuffer8BitAccess", "BFloat16DotProductKHR", "CooperativeMatrixConversionsNV",
]  # fmt: skip
_EXTENSIONS = ["", "", "", "SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_int16", "SPV_AMD_shader_ballot"]
_SET_VERSIONS = {"NonSemantic.Shader.DebugInfo.": "100", "NonSemantic.ClspvReflection.": "6"}
_USUAL_TYPES = {"RayQuery": "<query>", "Hit Object": "<hit>", "Accel": "<scene>", "Acceleration Structure": "<scene>"}
_SPECS = [specs.instruction(code) for code in specs.all_opcodes()]


def _set_name(spec):
    name = specs.extended_set_of(spec.opcode).name
    return name + _SET_VERSIONS.get(name, "1" * name.endswith("."))


BY_NAME = {f"{_set_name(spec)}:{spec.name}" if specs.is_extended(spec.opcode) else spec.name: spec for spec in _SPECS}
DECLARATIONS = [name for name in BY_NAME if name.startswith(("OpType", "OpConstant", "OpSpecConstant"))]
DEBUG = [name for name in BY_NAME if "DebugInfo" in name or "Clspv" in name]
_STRUCTURAL = ("Mode-Setting", "Debug", "Annotation", "Extension", "Function", "Graph")
OPERATIONS = [
    name for name, spec in BY_NAME.items() if spec.group not in _STRUCTURAL and name not in DECLARATIONS + DEBUG
]
IMAGES = [name for name in OPERATIONS if name.startswith("OpImage") and BY_NAME[name].opcode < 4096]
SPECIALIZED = [
    name
    for name in OPERATIONS
    if name.startswith("Op") and ":" not in name and BY_NAME[name].opcode < 206 and BY_NAME[name].has_type
]


def _word(ask, name, operand):
    return ask(name, (_SCOPES if operand.kind.name == "IdScope" else _SEMANTICS) + _ODD_WORDS)


def _any_id(ask, result):
    def made(name, operand):
        if operand.kind.name != "IdRef":
            return _word(ask, name, operand)
        usual = [_USUAL_TYPES[operand.name]] if operand.name in _USUAL_TYPES else []
        of_type = ask(f"{name} type", usual + [result] * 12 + ["second"] * 8 + zoo.TYPES)
        of_type = ask("second type", zoo.TYPES) if of_type == "second" else of_type
        kinds = ["value"] * 6 + ["pointer", "pointer", "type", "other", "untyped"]
        is_pointer = operand.name in ("Pointer", "Target", "Source", "p", "RayQuery", "Hit Object", "Payload")
        kind = ask(f"{name} kind", ["pointer"] * is_pointer + ["type"] * operand.name.endswith("Type") + kinds)
        if kind == "pointer":
            return cell(ask(f"{name} storage", ["Private" if usual else "Workgroup", *zoo.STORAGE_CLASSES]), of_type)
        if kind == "untyped":
            return variable(ask(f"{name} storage", zoo.STORAGE_CLASSES), "<block>", is_untyped=True)
        return (
            of_type
            if kind == "type"
            else ask(f"{name} other", zoo.NON_VALUES)
            if kind == "other"
            else zoo.value(ask, name, of_type)
        )

    return made


def _line(subject, result, operands):
    spec = BY_NAME[subject]
    if ":" in subject:
        return f'%r = OpExtInst {result} <OpExtInstImport "{_set_name(spec)}"> {spec.name} {operands}'
    return f"{'%r = ' * spec.has_result}{spec.name} {result * spec.has_type} {operands}"


def _in_a_stage(ask, body, **texts):
    model = ask("model", zoo.MODELS)
    modes = [each.replace("1 1 1", "2 2 1") for each in [*modes_of(model), ask("mode", _MODES)] if each]
    texts = {"capabilities": ask("feature", _MORE), "extensions": ask("extension", _EXTENSIONS), **texts}
    return module(ask, body, model=model, modes=modes, **texts)


def operation(ask, subject):
    spec = BY_NAME[subject]
    result = ask("result", ["<f32>"] * (":" in subject or spec.name.startswith("OpF")) + zoo.TYPES)
    line = _line(subject, result, zoo.operands(ask, spec.operands, _any_id(ask, result)))
    place = ask("place", ["body"] * 12 + ["types", "end", "functions"])
    return _in_a_stage(ask, line * (place == "body"), **{place: line} if place != "body" else {})


def specialized(ask, subject):
    result = ask("result", zoo.TYPES)
    operands = zoo.operands(ask, BY_NAME[subject].operands, _any_id(ask, result))
    return module(ask, types=f"%r = OpSpecConstantOp {result} {subject[2:]} {operands}")


def declaration(ask, subject):
    spec = BY_NAME[subject]
    result = zoo.any_type(ask, "result") if spec.has_type else "<u32>"
    any_id = _any_id(ask, "<u32>")

    def part(name, operand):
        return (
            zoo.any_type(ask, name)
            if "type" in operand.name.lower() and ask(f"{name} is a type", [1] * 5 + [0])
            else any_id(name, operand)
        )

    line = _line(subject, result, zoo.operands(ask, spec.operands, part))
    again = ask(
        "again",
        [""] * 6
        + [
            line.replace("%r", "%again"),
            "%p = OpTypePointer Private %r\n%v = OpVariable %p Private",
            "%s = OpTypeStruct %r",
            "%n = OpConstantNull %r",
        ],
    )
    place = ask("place", ["types"] * 12 + ["body", "notes"])
    return module(ask, capabilities=ask("feature", _MORE), **{place: f"{line}\n{again}"})


_IMAGE_CAPABILITIES = [
    "Image1D",
    "ImageRect",
    "ImageBuffer",
    "ImageCubeArray",
    "ImageMSArray",
    "StorageImageMultisample",
    "StorageImageReadWithoutFormat",
    "StorageImageWriteWithoutFormat",
]


def image(ask, subject):
    spec = BY_NAME[subject]
    texel = ask("texel", ["f32", "u32", "s32", "void", "u64", "f16", "f64"])
    sampled = [2, 1, 0] if any(word in subject for word in ("Read", "Write", "TexelP")) else [1, 2, 0]
    flags = [ask("depth", [0, 1, 2]), ask("arrayed", [0, 1]), ask("multisampled", [0, 1]), ask("sampled", sampled)]
    formats = ["Unknown", "Rgba32f", "R32f", "R32ui", "R32i", "R64ui", "Rg16f", "Rgba8i"]
    words = [
        ask("dim", ["2D", *zoo.names("Dim")]),
        *flags,
        ask("format", formats),
        ask("access", ["", "", "ReadOnly", "WriteOnly", "ReadWrite"]),
    ]
    declared = f"<OpTypeImage <{texel}> {' '.join(map(str, words)).strip()}>"
    combined, four = f"<OpTypeSampledImage {declared}>", f"<v4{texel.replace('void', 'f32')}>"
    results = [
        four,
        f"<{texel}>",
        f"<OpTypeStruct <u32> {four}>",
        f"<OpTypeStruct <u32> <{texel}>>",
        pointer("Image", f"<{texel}>"),
        declared,
    ]
    result = ask("result", results * 3 + zoo.COMMON_TYPES)
    numbers = [
        f"<{name}>"
        for name in [
            "f32",
            "u32",
            "v2f32",
            "v2s32",
            "v3f32",
            "v3s32",
            "v4f32",
            "v4u32",
            "f16",
            "v2f16",
            "f64",
            "u64",
            "u16",
            "v2u16",
            "v2u64",
            "offsets",
            "bool",
        ]
    ]

    def made(name, operand):
        if operand.kind.name != "IdRef":
            return _word(ask, name, operand)
        if name == "operand 0.0" and "Image" in operand.name:
            handle, whole = variable("UniformConstant", declared), variable("UniformConstant", combined)
            parts = f"<OpLoad {declared} {handle}> <OpUndef <sampler>>"
            handles = [
                f"<OpLoad {combined} {whole}>",
                f"<OpLoad {declared} {handle}>",
                handle,
                f"<OpSampledImage {combined} {parts}>",
            ]
            return ask(name, handles[2 if "TexelP" in subject else int("Sampled" not in operand.name) :] + handles)
        is_whole = any(word in subject for word in ("Read", "Write", "TexelP", "Fetch", "Size"))
        first = {
            "Coordinate": "<v2s32>" if is_whole else "<v2f32>",
            "Texel": four,
            "Component": "<u32>",
            "Sample": "<u32>",
        }
        of_type = ask(name, [first.get(operand.name, "<f32>"), *numbers])
        return "<OpConstantNull <offsets>>" if of_type == "<offsets>" else zoo.value(ask, name, of_type)

    lacking = ask("lacking", ["", "", *_IMAGE_CAPABILITIES])
    capabilities = [each for each in _IMAGE_CAPABILITIES if each != lacking] * ask("has capabilities", [1, 1, 0])
    capabilities.append(
        ask(
            "feature",
            ["", "Int64ImageEXT", "ImageGatherBiasLodAMD", "ImageReadWriteLodAMD", "ImageMipmap", "ImageBasic"],
        )
    )
    line = _line(subject, result, zoo.operands(ask, spec.operands, made))
    model = ask("model", ["Fragment", *zoo.MODELS])
    modes = [each.replace("1 1 1", "2 2 1") for each in [*modes_of(model), ask("mode", _MODES[:5])] if each]
    return module(ask, line, model=model, modes=modes, capabilities=" ".join(capabilities))
