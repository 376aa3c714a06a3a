"""Turns an outline into a module. What is in angle brackets is declared once, in its section, and gives its id.

    OpStore <OpVariable <OpTypePointer Private <f32>> Private @RelaxedPrecision> <OpUndef <f32>>

`@` starts a decoration, `@2` one of member 2, and `#tag` tells equal declarations apart. `<f32>` is a name from `zoo`.
The capabilities and extensions follow from the words that are used.
"""

import functools
import re
import zlib
from typing import NamedTuple

from spirula._core.grammar import specs
from spirula._core.grammar.generated import tables
from support import oracles
from support.mutation.probes import zoo
from support.mutation.seeds import Seed

_VERSIONS = {
    "vulkan1.0": 0, "vulkan1.1": 3, "vulkan1.1spv1.4": 4, "vulkan1.2": 5, "vulkan1.3": 6, "vulkan1.4": 6,
    "opencl1.2": 0, "opencl1.2embedded": 0, "opencl2.0": 0, "opencl2.1": 0, "opencl2.2": 2, "opencl2.2embedded": 2,
    "opengl4.0": 0, "opengl4.5": 0, **{f"spv1.{minor}": minor for minor in range(7)},
}  # fmt: skip
_ENVIRONMENTS = ["vulkan1.3", "spv1.5", "vulkan1.0", "vulkan1.1", "vulkan1.2", "spv1.0", "spv1.3", *_VERSIONS]
_FLAGS = [
    "", "", "", "--relax-logical-pointer", "--before-hlsl-legalization", "--relax-struct-store",
    "--scalar-block-layout", "--relax-block-layout", "--skip-block-layout", "--uniform-buffer-standard-layout",
    "--workgroup-scalar-block-layout", "--allow-localsizeid", "--allow-offset-texture-operand",
]  # fmt: skip
_MORE_CAPABILITIES = [
    "", "", "Shader", "Kernel", "Addresses", "Shader Kernel Addresses", "Linkage", "VariablePointers",
    "VariablePointersStorageBuffer", "Int64Atomics", "TransformFeedback", "WorkgroupMemoryExplicitLayoutKHR",
    "RuntimeDescriptorArray", "VulkanMemoryModelDeviceScope", "BindlessTextureNV", "DescriptorHeapEXT", "LongVectorEXT",
    "CooperativeMatrixNV", "MeshShadingEXT", "MeshShadingNV", "Geometry",
]  # fmt: skip
_MEMORY_MODELS = [
    "Logical GLSL450", "Logical Vulkan", "PhysicalStorageBuffer64 GLSL450", "Logical Simple", "Physical64 OpenCL",
    "Physical32 OpenCL", "Logical OpenCL", "Physical64 GLSL450", "PhysicalStorageBuffer64 Vulkan",
]  # fmt: skip
_FOR_TYPES = {
    "OpTypeInt 8": "Int8", "OpTypeInt 16": "Int16", "OpTypeInt 64": "Int64", "OpTypeFloat 16\n": "Float16",
    "OpTypeFloat 64": "Float64", "OpTypeVectorIdEXT": "LongVectorEXT", "CooperativeMatrixKHR": "VulkanMemoryModel",
}  # fmt: skip
_IN_FUNCTIONS = re.compile(r"Op(?!Type|Constant|SpecConstant|Undef|Variable|UntypedVariable|Poison|ExtInst|GraphConst)")
_INNERMOST = re.compile(r"<([^<>]*)>")


class _Declaration(NamedTuple):
    section: str
    line: str
    notes: list[str]
    parts: list[str]


_declarations = {}


@functools.cache
def _declare(text):
    if text in zoo.NAMED:
        return _flatten(f"<{zoo.NAMED[text]}>")
    name = f"%_{zlib.crc32(text.encode()):x}"
    line, *notes = re.sub(r" #\w+", "", text).split(" @")
    if line.startswith(("OpString", "OpExtInstImport")):
        section = line.split()[0]
    else:
        is_local = re.match(r"Op(Untyped)?Variable\w* \S+ Function", line)
        section = "variables" if is_local else "body" if _IN_FUNCTIONS.match(line) else "globals"
    notes = [decoration(name, note) for note in notes if note.strip(" 0123456789")]
    _declarations[name] = _Declaration(section, f"{name} = {line.strip()}", notes, re.findall(r"%_\w+", text))
    return name


def decoration(target, note):
    is_member = note[0].isdigit()
    form = (
        "String"
        if re.match(r'(\d+ )?\w+ "\w*"$', note)
        else "Id" + "EXT" * is_member
        if re.search("[%<]", note)
        else ""
    )
    return f"Op{'Member' * is_member}Decorate{form} {target} {note}"


@functools.lru_cache(1 << 16)
def _flatten(text):
    while "<" in text:
        text = _INNERMOST.sub(lambda match: _declare(match[1].strip()), text)
    return text


@functools.cache
def _needs():
    """For each word of assembly, what the grammar says of it. A capability's own entry is under "+" and its name."""
    found = {}
    for name in tables.KINDS:
        kind = specs.operand_kind(name)
        for each in map(kind.enumerant, kind.values()):
            found.setdefault("+" * (name == "Capability") + each.name, each.availability)
    core = [specs.instruction(code) for code in specs.all_opcodes() if not specs.is_extended(code)]
    found |= {spec.name: spec.availability for spec in core}
    return found | dict.fromkeys(("None", "Workgroup", "Image", "Sample", "Offset", "Volatile"), found["+Matrix"])


def _requirements(text, declared, minor):
    needs = _needs()
    used = [needs[word] for word in dict.fromkeys(text.replace("|", " ").split()) if word in needs]
    declared += [name for words, name in _FOR_TYPES.items() if words in text]
    for each in used:
        names = [specs.spell("Capability", value) for value in each.capabilities]
        if names and not any(name in declared for name in names):
            declared.append(names[0])
    declared = list(dict.fromkeys(declared))
    own = [needs["+" + name] for name in declared]
    own += [needs["+" + specs.spell("Capability", value)] for each in own for value in each.capabilities]
    extensions = [each.extensions[-1] for each in own + used if each.extensions and each.version >> 8 > 0x100 + minor]
    extensions += ["SPV_KHR_non_semantic_info"] * ('"NonSemantic' in text)
    return [f"OpCapability {name}" for name in declared], [f'OpExtension "{x}"' for x in dict.fromkeys(extensions)]


def modes_of(model):
    return zoo.MODES.get(model, [])


def module(ask, body="", *, model="GLCompute", capabilities="", extensions="", modes=None, uses="", **texts):
    """`uses` is only declared. The `texts` are `entries`, `debug`, `notes`, `types`, `functions` and `end`."""
    env = ask("env", _ENVIRONMENTS)
    minor = max(_VERSIONS[env] - ask("older", [0, 0, 0, 0, 1, 2, 3, 6]), 0)
    is_kernel = model == "Kernel" or (env.startswith("opencl") and model == "GLCompute")
    model = "Kernel" if is_kernel else model
    modes = modes_of(model) if modes is None else modes
    texts = {key: _flatten(text) for key, text in {**texts, "body": body, "uses": uses}.items()}
    texts["modes"] = _flatten("\n".join(f"OpExecutionMode{'Id' * ('<' in mode)} %main {mode}" for mode in modes))
    sections, seen = {}, set()

    def add(names):
        for name in names:
            if name not in seen:
                seen.add(name)
                add((each := _declarations[name]).parts)
                sections.setdefault(each.section, []).append(each.line)
                sections.setdefault("notes", []).extend(each.notes)

    void, signature = _flatten("<void> <OpTypeFunction <void>>").split()
    add([void, signature, *re.findall(r"%_\w+", " ".join(texts.values()))])
    if texts.get("entries"):  # The second entry point calls the helper, if there is one.
        call = f"%again = OpFunctionCall {void} %f" * ("%f = " in texts.get("functions", ""))
        other = f"%other = OpFunction {void} None {signature}\n%its = OpLabel\n{call}\nOpReturn\nOpFunctionEnd\n"
        texts["functions"] = other + texts.get("functions", "")
    declared = "\n".join([*sections["globals"], texts.get("types", "")])
    variables = re.findall(r"(%\w+) = Op(?:Untyped)?Variable\w* \S+ (\w+)", declared)
    listed = [name for name, storage in variables if minor >= 4 or storage in ("Input", "Output")]
    form = ask("entry", ["listed"] * 6 + ["library", "library", "unlisted"])
    entry = f'OpEntryPoint {model} %main "main" {" ".join(listed * (form == "listed"))}\n'
    entry += texts.get("entries", "").replace("VARIABLES", " ".join(listed)) + "\n" + texts["modes"]
    memory_models = _MEMORY_MODELS[4:] + _MEMORY_MODELS[:4] if is_kernel else _MEMORY_MODELS
    if "CooperativeMatrixKHR" in declared or "PhysicalStorageBuffer" in declared:
        memory_models = (
            memory_models if is_kernel else [_MEMORY_MODELS[-1 if "CooperativeM" in declared else 2], *memory_models]
        )
    capabilities = f"{'Kernel' if is_kernel else 'Shader'} {capabilities} {ask('more', _MORE_CAPABILITIES)}"
    lines = [
        *sections.get("OpExtInstImport", []), f"OpMemoryModel {ask('memory model', memory_models)}",
        "OpSamplerImageAddressingModeNV 64" * ("Bindless" in capabilities), entry * (form != "library"),
        *sections.get("OpString", []), texts.get("debug", ""), *sections["notes"], texts.get("notes", ""), declared,
        texts.get("functions", ""), f"%main = OpFunction {void} None {signature}", "%entry = OpLabel",
        *sections.get("variables", []), *sections.get("body", []), texts["body"], texts.get("end", "OpReturn"),
        "OpFunctionEnd\n",
    ]  # fmt: skip
    text = "\n".join(lines)
    needed, enabled = _requirements(text, capabilities.split() + ["Linkage"] * (form == "library"), minor)
    head = needed + enabled + [f'OpExtension "{name}"' for name in extensions.split()]
    dropped = ask("dropped", [0, 0, 0, 0, 1, 2, 3, 4, 5, 6])
    text = "\n".join([line for at, line in enumerate(reversed(head), 1) if at != dropped][::-1] + [text])
    return Seed("", oracles.assemble(text, f"spv1.{minor}"), env, tuple(ask("flag", _FLAGS).split()))
