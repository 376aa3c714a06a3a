"""Probes of what a module declares: capabilities, modes, types, variables, decorations and built-ins."""

from spirula._core.grammar import specs
from spirula._core.grammar.generated import tables
from support.mutation.probes import zoo
from support.mutation.probes.outline import decoration, modes_of, module
from support.mutation.probes.zoo import number, pointer, variable

_IDS = [number(1), number(0), number(3), number(1, "u64"), number(1, "f32"), "<OpSpecConstant <u32> 2>", "<f32>"]
_IDS += ["<OpConstantTrue <bool>>", "<OpUndef <u32>>", "<OpConstantNull <u32>>", number(0x70000), "<v2f32>", "<u32>"]
_IDS += [variable("Private", "<u32>"), "%main", number(-1, "s32"), "<OpSpecConstantFalse <bool>>"]
_COMPANIONS = ["", "", "", "Flat", "Patch", "PerPrimitiveEXT", "Location 0", "Location 1", "Component 1", "Volatile"]
_COMPANIONS += [
    "Index 1",
    "Aliased",
    "Restrict",
    "Block",
    "Offset 0",
    "PerVertexKHR",
    "Invariant",
    "Sample",
    "Binding 1",
]


def _any_id(ask):
    return lambda name, operand: ask(name, _IDS)


def _spelled(ask, kind, name, label="parameter"):
    parameters = specs.operand_kind(kind).enumerant_named(name).parameters
    return f"{name} {zoo.operands(ask, parameters, _any_id(ask), label)}".strip()


def _use(ask, target, held, storage):
    """A body and other functions that use a variable in some way, or not at all."""
    load, store = f"%x = OpLoad {held} {target}", f"OpStore {target} <OpUndef {held}>"
    chain = f"%x = OpAccessChain {pointer(storage, held)} {target}"
    use = ask("use", [load, "", store, chain, f"%x = OpCopyObject {pointer(storage, held)} {target}"])
    place = "main" if storage == "Function" else ask("place", ["main", "main", "callee", "unused"])
    if place == "main":
        return {"body": use}
    function = f"%f = OpFunction <void> None <signature>\n%start = OpLabel\n{use}\nOpReturn\nOpFunctionEnd"
    return {"body": "%call = OpFunctionCall <void> %f" * (place == "callee"), "functions": function}


def _stages(ask, more_modes=()):
    """One entry point or two."""
    model, second = ask("model", zoo.MODELS), ask("second model", [""] * 30 + zoo.MODELS)
    lines = [f'OpEntryPoint {second} %other "other" VARIABLES']
    entries = "\n".join(lines + [f"OpExecutionMode %other {each}" for each in modes_of(second)]) * bool(second)
    return {"model": model, "entries": entries, "modes": [*modes_of(model), *filter(None, more_modes)]}


def capability(ask, name):
    others = ask("other", ["", *zoo.names("Capability")]) + " " + ask("base", ["", "ImageBasic", "Int64", "Linkage"])
    return module(ask, model=ask("model", zoo.MODELS), capabilities=f"{name} {others}")


def extension(ask, name):
    uses = ask("uses", ["", "<u16>", "<f16>", "<u8>", pointer("StorageBuffer", "<u32>"), "<OpSpecConstant <f16> 1>"])
    return module(ask, extensions=name, uses=uses)


def mode(ask, name):
    stages = _stages(ask)
    usual = ask("usual", [slice(None), slice(None), slice(0), slice(1, None), slice(-1)])
    other = ask("other mode", [""] * 60 + [name] * 10 + zoo.names("ExecutionMode"))
    added = [_spelled(ask, "ExecutionMode", each, label) for each, label in ((name, "own"), (other, "its")) if each]
    size = " ".join(ask(f"size {axis}", _IDS) for axis in "xyz")
    uses = ask("size", ["", "", f"<OpConstantComposite <v3u32> {size} @BuiltIn WorkgroupSize>"])
    uses = uses.replace("OpConstantComposite", "OpSpecConstantComposite") if "OpSpec" in uses else uses
    return module(ask, **stages | {"modes": stages["modes"][usual] + added}, uses=uses)


def _targets(ask):
    held, storage = zoo.any_type(ask, "held"), ask("storage", zoo.STORAGE_CLASSES[1:] + ["Function"])
    one = number(1, "f32")
    return {
        "variable": variable(storage, held, ask("bound", [None, ""]))[1:-1],
        "untyped": variable(storage, held, is_untyped=True)[1:-1],
        "type": zoo.NAMED.get(held[1:-1], held[1:-1]),
        "struct": f"OpTypeStruct {held}",
        "member": f"OpTypeStruct {held}",
        "pointer": pointer(storage, held)[1:-1],
        "parameter": pointer(storage, held),
        "plain parameter": held,
        "load": f"OpLoad {held} {variable(storage, held)}",
        "chain": f"OpAccessChain {pointer(storage, held)} {variable(storage, held)}",
        "undefined": f"OpUndef {held}",
        "constant": "OpConstant <u32> 7",
        "specialized": "OpSpecConstant <u32> 7",
        "operation": f"OpSpecConstantOp <u32> IAdd {number(1)} {number(1)}",
        "composite": f"OpConstantComposite <v3u32> {number(1)} {number(1)} {number(1)}",
        "sum": f"OpIAdd <u32> {number(1)} {number(1)}",
        "quotient": f"OpFDiv <f32> {one} {one}",
        "conversion": f"OpFConvert <f16> {one}",
        "rounding": f"OpConvertFToS <s32> {one}",
        "string": 'OpString "x"',
        **{name: name for name in ("%main", "%entry", "%f")},
    }, storage


def decorated(ask, name):
    targets, storage = _targets(ask)
    kind = ask("target", ["variable", "member"] * 4 + list(targets))
    notes = [_spelled(ask, "Decoration", name), ask("companion", [*_COMPANIONS, "again"])]
    notes = [
        f"{ask('member', [0, 0, 0, 1])} " * (kind == "member") + each.replace("again", notes[0])
        for each in notes
        if each
    ]
    texts = {"uses": "", "functions": "", "notes": "", "body": ""}
    if "parameter" in kind or kind == "%f":
        taken = targets[kind] if "parameter" in kind else "<u32>"
        texts["functions"] = (
            f"%f = OpFunction <void> None <OpTypeFunction <void> {taken}>\n%p = OpFunctionParameter {taken}\n"
        )
        texts["functions"] += "%start = OpLabel\nOpReturn\n" * ask("has body", [1, 1, 0]) + "OpFunctionEnd"
        target = "%f" if kind == "%f" else "%p"
    else:
        target = kind if kind[0] == "%" else f"<{targets[kind]}>"
    if kind in ("member", "struct", "type") and ask("is held", [False, True]):
        texts["notes"] = ask(
            "block", ["", "OpDecorate {} Block\n", "OpDecorate {0} Block\nOpMemberDecorate {0} 0 Offset 0\n"]
        ).format(target)
        texts["uses"] = variable(storage, target, ask("bound", [None, ""]))
    if kind == "conversion":
        texts["body"] = ask("stored", ["", f"OpStore {zoo.cell(storage, '<f16>')} {target}"])
    if ask("is grouped", [False, False, False, True]):
        texts["notes"] += "".join(decoration("%group", note.lstrip("01 ")) + "\n" for note in notes)
        texts["notes"] += "%group = OpDecorationGroup\n"
        texts["notes"] += (
            f"OpGroupMemberDecorate %group {target} 0" if kind == "member" else f"OpGroupDecorate %group {target}"
        )
    else:
        texts["notes"] += "\n".join(decoration(target, note) for note in notes)
    return module(ask, model=ask("model", zoo.MODELS), **texts)


def built_in(ask, name):
    shapes = [
        "u32",
        "f32",
        "bool",
        "v2f32",
        "v3f32",
        "v4f32",
        "v2u32",
        "v3u32",
        "v4u32",
        "s32",
        "v3s32",
        "mat4x3",
        "u64",
        "f64",
        "f16",
        "u16",
        "v3u64",
        "v4f64",
        "v2s32",
        "empty",
    ]
    arrays = ["{}", "{}", *[f"<OpTypeArray {{}} {number(n)}>" for n in (3, 2, 4)], "<OpTypeRuntimeArray {}>"]
    arrays.append("<OpTypeArray {} <OpSpecConstant <u32> 3>>")
    held = ask("array", arrays).format(f"<{ask('shape', shapes)}>")
    notes = [f"BuiltIn {name}", *filter(None, [ask(f"companion {n}", _COMPANIONS[:10]) for n in range(2)])]
    form = ask("form", ["variable"] * 3 + ["block", "block", "struct", "constant", "twice"])
    own = "".join(f" @{note}" for note in notes)
    if form in ("block", "struct"):
        held = f"<OpTypeStruct {held}{' @Block' * (form == 'block')}{own.replace('@', '@0 ')}>"
        own = ask("on the variable", ["", "", " @PerPrimitiveEXT", " @Location 0", " @Flat", " @Patch"])
    held = ask("outer array", arrays).format(held)
    storage = ask(
        "storage", ["Input", "Output"] * 4 + ["Private", "Workgroup", "Uniform", "UniformConstant", "Function"]
    )
    stages = _stages(ask, [ask("mode", ["", "", "DepthReplacing", "StencilRefReplacingEXT"])])
    stages["modes"] = [
        each.replace("OutputTrianglesEXT", ask("topology", ["OutputTrianglesEXT", "OutputPoints", "OutputLinesEXT"]))
        for each in stages["modes"]
    ]
    more = ask(
        "stage capability",
        ["", "Geometry", "ShaderViewportIndexLayerEXT", "ShaderLayer", "MultiViewport", "RayTracingKHR"],
    )
    if form == "constant":
        target = zoo.value(ask, "constant", held)[:-1] + own + ">"
        return module(
            ask, ask("use", [f"%x = OpCopyObject {held} {target}", ""]), uses=target, capabilities=more, **stages
        )
    target = variable(storage, held, own)
    uses = target + " " + variable(ask("second storage", ["Input", "Output"]), held, " #2" + own) * (form == "twice")
    return module(ask, uses=uses, capabilities=more, **_use(ask, target, held, storage), **stages)


_NARROW = ["", "", "StorageBuffer16BitAccess", "UniformAndStorageBuffer16BitAccess", "StoragePushConstant16"]
_NARROW += ["StorageInputOutput16", "StorageBuffer8BitAccess", "UniformAndStorageBuffer8BitAccess", "Float16Buffer"]
_NARROW += ["WorkgroupMemoryExplicitLayout16BitAccessKHR", "WorkgroupMemoryExplicitLayout8BitAccessKHR", "Vector16"]


def stored(ask, storage):
    held = zoo.any_type(
        ask, "held", ["<block>"] if "Buffer" in storage or storage in ("Uniform", "PushConstant") else []
    )
    notes = ask("notes", [zoo.USUAL_NOTES.get(storage, "")] * 3 + ["", " @Binding 0", " @DescriptorSet 0"])
    notes += "".join(f" @{note}" for note in [ask("companion", _COMPANIONS)] if note)
    initializers = [""] * 6 + [
        f" <OpConstantNull {held}>",
        f" <OpUndef {held}>",
        " " + number(1),
        " " + variable("Private", "<f32>"),
    ]
    is_untyped = ask("is untyped", [False] * 4 + [True])
    target = variable(storage, held, ask("initializer", initializers) + notes, is_untyped=is_untyped)
    other = ask(
        "other",
        ["", "", variable(storage, held, " #2" + notes), variable(storage, "<u32>"), variable(storage, "<block>")],
    )
    texts = _use(ask, target, held, storage)
    return module(ask, uses=f"{target} {other}", capabilities=ask("narrow", _NARROW), **texts, **_stages(ask))


def interface(ask, model):
    """Inputs and outputs that crowd the first locations."""
    shapes = [
        "f32",
        "v2f32",
        "v3f32",
        "v4f32",
        "u32",
        "f64",
        "v2f64",
        "v3f64",
        "mat2",
        "mat4x3",
        "f16",
        "v4f16",
        "u64",
        "bool",
        "address",
        "split",
        "empty",
        "vector-id",
    ]
    arrays = ["{}", "{}", f"<OpTypeArray {{}} {number(2)}>", "<OpTypeArray {} <OpSpecConstant <u32> 2>>"]
    extras = [""] * 5 + ["Flat", "Patch", "Index 1", "Index 0", "PerVertexKHR", "PerPrimitiveEXT", "Stream 1", "Sample"]
    extras += ["PerTaskNV", "PerViewNV", "Offset 0", "XfbBuffer 0", "BuiltIn PointSize"]

    def placed(name, locations, prefix=" @"):
        notes = [
            ask(f"{name} location", locations),
            ask(f"{name} component", ["", "", "", *[f"Component {n}" for n in range(5)]]),
        ]
        return "".join(prefix + note for note in [*notes, ask(f"{name} extra", extras)] if note)

    made, locations = [], [f"Location {n}" for n in range(5)]
    for n in range(ask("count", [1, 2, 2, 3])):
        held = ask(f"{n} inner", arrays).format(f"<{ask(f'{n} shape', shapes)}>")
        kind = ask(f"{n} kind", ["", "", " #plain", " @Block"])
        if kind:
            members = "".join(placed(f"{n}.{m}", ["", "", *locations], f" @{m} ") for m in range(2))
            held = f"<OpTypeStruct {held} <{ask(f'{n} second', shapes)}>{kind}{members}>"
        notes = f" #{n}" + placed(n, [*locations[n:], *locations[:n], ""])
        made.append(variable(ask(f"{n} storage", ["Input", "Output"]), ask(f"{n} outer", arrays).format(held), notes))
    return module(ask, model=model, uses=" ".join(made))


def layout(ask, storage):
    amounts = [0, 2, 4, 8, 12, 16, 20, 24, 28, 32, 48, 64]

    def note(name, kind, first, prefix=" @"):
        amount = ask(name, [first, *amounts, None])
        return "" if amount is None else f"{prefix}{kind} {amount}"

    def struct(name, depth):
        members, notes = [], ""
        for m in range(ask(f"{name} count", [2, 1, 3, 0])):
            leaves = [
                "f32",
                "v2f32",
                "v3f32",
                "v4f32",
                "f64",
                "v3f64",
                "f16",
                "u8",
                "v3u16",
                "mat2",
                "mat4x3",
                "address",
                "bool",
                "vector-id",
                "v8f32",
                "texture",
            ]
            leaf = ask(f"{name}.{m}", leaves + ["struct"] * 4 * (depth < 2))
            held = f"<{struct(f'{name}.{m}', depth + 1)}>" if leaf == "struct" else f"<{leaf}>"
            for level in range(2):
                array = ask(
                    f"{name}.{m} array {level}",
                    [""] * 6 + [number(2), number(1), "<OpSpecConstant <u32> 2>", "runtime"],
                )
                if array:
                    stride = note(f"{name}.{m} stride {level}", "ArrayStride", 16 << level)
                    held = (
                        f"<OpTypeRuntimeArray {held}{stride}>"
                        if array == "runtime"
                        else f"<OpTypeArray {held} {array}{stride}>"
                    )
            members.append(held)
            notes += note(f"{name}.{m} offset", "Offset", (64 >> 2 * depth) * m, f" @{m} ")
            if leaf.startswith("mat"):
                notes += note(f"{name}.{m} matrix", "MatrixStride", 16, f" @{m} ")
                notes += ask(f"{name}.{m} order", [f" @{m} ColMajor", f" @{m} RowMajor", ""])
        return f"OpTypeStruct {' '.join(members)} #{depth}{notes}"

    held = f"<{struct('block', 0)}{ask('block', [' @Block', ' @Block', ' @BufferBlock', ''])}>"
    held = ask("descriptors", ["{}"] * 4 + [f"<OpTypeArray {{}} {number(2)}>", "<OpTypeRuntimeArray {}>"]).format(held)
    more = "WorkgroupMemoryExplicitLayoutKHR" * (storage == "Workgroup")
    if storage == "PhysicalStorageBuffer":
        address = zoo.cell(storage, held)
        uses = ask("use", [address, pointer(storage, held), f"<OpLoad {held} {address} Aligned 16>"])
    else:
        uses = variable(storage, held, is_untyped=ask("is untyped", [False, False, False, True]))
    return module(ask, uses=uses, capabilities=more)


EXTENSIONS = tables.EXTENSIONS.split()
