"""Probes of how pointers and control flow through a function."""

from support.mutation.probes import zoo
from support.mutation.probes.outline import modes_of, module
from support.mutation.probes.zoo import number, pointer, variable

_HELD = [
    f"<{name}>"
    for name in [
        "u32",
        "f32",
        "v4f32",
        "laid-out",
        "strided",
        "mat2",
        "texture",
        "block",
        "to-buffer",
        "unsized",
        "f16",
        "address",
    ]
]
_ACCESSES = ["", "", "Aligned 4", "Aligned 16", "Aligned 1", "Volatile", "NonPrivatePointer"]
_ACCESSES += [f"MakePointer{what}|NonPrivatePointer {number(2)}" for what in ("Visible", "Available")]
_INDICES = [number(0), number(9), number(-1, "s32"), number(0, "u64"), "<OpUndef <u32>>"]
_STEPS = [
    "",
    "",
    "%p{n} = OpCopyObject {kind} {now}",
    "%p{n} = OpSelect {kind} <OpConstantTrue <bool>> {now} {other}",
    "OpBranch %a{n}\n%a{n} = OpLabel\nOpBranch %b{n}\n%b{n} = OpLabel\n%p{n} = OpPhi {kind} {now} %a{n}",
    "OpStore {place} {now}\n%p{n} = OpLoad {kind} {place}",
    "%p{n} = OpFunctionCall {kind} %f{n} {now}",
    "%v{n} = OpFunctionCall <void> %f{n} {now}",
    "%p{n} = Op{untyped}AccessChain{typing} {now}",
    "%p{n} = Op{untyped}PtrAccessChain{typing} {now} <OpConstant <u32> 1>",
    "%p{n} = Op{untyped}InBoundsPtrAccessChain{typing} {now} <OpConstant <u32> 1>",
    "%p{n} = OpBitcast {kind} {now}",
    "%s{n} = OpCompositeConstruct <OpTypeStruct {kind}> {now}\n%p{n} = OpCompositeExtract {kind} %s{n} 0",
]


def _start(ask, name, storage, held, kind):
    is_untyped = "Untyped" in kind
    layout = " @Block @0 Offset 0" + " @0 ColMajor @0 MatrixStride 16" * (held == "<mat2>")
    is_block = storage in ("StorageBuffer", "Uniform", "PushConstant") or ask("in a block", [False, True])
    block = f"<OpTypeStruct {held}{layout * is_block}>"
    notes = ask(f"{name} root", [" #1", " #2"]) + zoo.USUAL_NOTES.get(storage, "")
    chain = f"OpUntypedAccessChainKHR {kind} {block}" if is_untyped else f"OpAccessChain {kind}"
    options = [
        f"<{chain} {variable(storage, block, notes, is_untyped=is_untyped)} {number(0)}>",
        variable(storage, held, notes, is_untyped=is_untyped),
        f"<OpConstantNull {kind}>",
        f"<OpUndef {kind}>",
        f"<OpConvertUToPtr {kind} {number(8, 'u64')}>",
    ]
    return ask(name, options[::-1] if storage == "PhysicalStorageBuffer" else options)


def _use(ask, storage, held, now, other):
    access, part = ask("access", _ACCESSES), ask("part", ["<f32>", "<u32>", "<v2f32>"])
    options = [
        f"%x = OpLoad {held} {now} {access}",
        f"OpStore {now} <OpUndef {held}> {access}",
        f"OpCopyMemory {now} {other} {access}",
        f"OpCopyMemory {now} {variable('Function', held)} {access} {ask('second access', ['', 'None', 'Aligned 4'])}",
        f"OpCopyMemorySized {now} {other} {number(ask('size', [4, 2, 1, 0]))} {access}",
        f"%x = OpPtrEqual <bool> {now} {other}",
        f"%x = OpPtrDiff <u32> {now} {other}",
        f"%x = OpAtomicLoad <u32> {now} {number(1)} {number(0)}",
        f"%x = OpConvertPtrToU <u64> {now}",
        f"%x = OpAccessChain {pointer(storage, part)} {now} {ask('index', _INDICES)}",
        f"%x = OpArrayLength <u32> {now} 0",
        "",
    ]
    return ask("last step", options)


def pointers(ask, storage):
    """A pointer is made, passed on twice and used."""
    held, stride = ask("held", _HELD), ask("stride", ["", " @ArrayStride 64"])
    is_untyped = ask("is untyped", [False, False, True])
    kind = f"<OpTypeUntypedPointerKHR {storage}{stride}>" if is_untyped else pointer(storage, held + stride)
    words = {
        "kind": kind,
        "untyped": "Untyped" * is_untyped,
        "typing": f"KHR {kind} {held}" if is_untyped else f" {kind}",
    }
    now, other = starts = [_start(ask, name, storage, held, kind) for name in ("first", "second")]
    lines, functions = [], []
    for n in range(2):
        place = variable(ask(f"kept in {n}", ["Function", "Private", "Workgroup"]), kind, f" #{n}")
        step = ask(f"step {n}", _STEPS).format(n=n, now=now, other=other, place=place, **words)
        if "Call" in step:
            result, end = ("<void>", "OpReturn") if step.startswith("%v") else (kind, f"OpReturnValue %q{n}")
            functions += [f"%f{n} = OpFunction {result} None <OpTypeFunction {result} {kind}>"]
            functions += [f"%q{n} = OpFunctionParameter {kind}", f"%l{n} = OpLabel", end, "OpFunctionEnd"]
        lines.append(step)
        now = f"%p{n}" if f"%p{n} =" in step else now
    lines.append(_use(ask, storage, held, now, other))
    more = ask("pointers", ["VariablePointers", "VariablePointersStorageBuffer", ""])
    return module(ask, "\n".join(lines), functions="\n".join(functions), capabilities=more, uses=" ".join(starts))


def _ending(ask, labels, at):
    """A block's merge instruction, if it has one, and its branch."""

    def target(role, step):
        return ask(f"{at} {role}", [labels[min(at + step, len(labels) - 1)], *labels, *["%entry"] * (at == 1)])

    first, second, end = target("first", 1), target("second", 2), target("merge", 2)
    branches = [f"OpBranch {first}", f"OpBranchConditional <OpUndef <bool>> {first} {second}"] * 2
    branches += [f"OpSwitch {number(1)} {first} 1 {second} 2 {target('third', 3)}", f"OpSwitch {number(1)} {first}"]
    branches += ["OpUnreachable", "OpReturn"]
    branch = ask(f"{at} branch", branches[::-1] if at == len(labels) - 1 else branches)
    merges = ["", f"OpSelectionMerge {end} None", f"OpLoopMerge {end} {target('continue', 1)} None"]
    return ask(f"{at} merge kind", [*merges[1:], ""] if "Switch" in branch or "Cond" in branch else merges), branch


def graph(ask, size):
    """Any branches and merges among a few blocks, with a definition, a use and a phi."""
    labels = [f"%b{n}" for n in range(int(size))]
    endings = [_ending(ask, labels, at) for at in range(len(labels))]
    defined, used, joined = (ask(role, ["", *labels]) for role in ("defined", "used", "joined"))
    value, lines = "%d" if defined else number(1), ["OpBranch %b0"]
    for label, ending in zip(labels, endings, strict=True):
        sources = [each for each, (_, branch) in zip(labels, endings, strict=True) if label in branch.split()]
        incoming = " ".join(f"{value} {each}" for each in sources + ["%entry"] * (label == "%b0"))
        lines += [f"{label} = OpLabel", f"%j = OpPhi <u32> {incoming}" * (label == joined)]
        lines += [f"%d = OpCopyObject <u32> {number(1)}" * (label == defined)]
        lines += [f"%u = OpCopyObject <u32> {value}" * (label == used), *ending]
    model = ask("model", ["GLCompute"] * 3 + ["Kernel"])
    modes = modes_of(model) + ask("reconverges", [[], [], ["MaximallyReconvergesKHR"]])
    return module(ask, "\n".join(lines), end="", model=model, modes=modes)
