"""Write `grammar/generated` from Khronos' grammar JSON in `grammar/json`. Run it after replacing the JSON."""

from __future__ import annotations

import json
import keyword
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from newer_grammar import NEWER_SETS, UNLISTED_EXTENSIONS, bring_up_to_date

GRAMMAR = Path(__file__).resolve().parent.parent / "src" / "spirula" / "_core" / "grammar"
FIRST_EXTENDED_OP = 8192
OPS_PER_SET = 256
# The name that a module imports, the grammar file, and the module of constants if the code names its instructions.
# A name that ends in a dot is followed by a version number.
EXTENDED_SETS = [
    ("GLSL.std.450", "glsl.std.450", "glsl"),
    ("OpenCL.std", "opencl.std.100", "opencl"),
    ("NonSemantic.Shader.DebugInfo.", "nonsemantic.shader.debuginfo", "debug"),
    ("OpenCL.DebugInfo.100", "opencl.debuginfo.100", "cldebug"),
    ("DebugInfo", "debuginfo", ""),
    ("SPV_AMD_gcn_shader", "spv-amd-gcn-shader", ""),
    ("SPV_AMD_shader_ballot", "spv-amd-shader-ballot", ""),
    ("SPV_AMD_shader_explicit_vertex_parameter", "spv-amd-shader-explicit-vertex-parameter", ""),
    ("SPV_AMD_shader_trinary_minmax", "spv-amd-shader-trinary-minmax", ""),
    ("NonSemantic.DebugPrintf", "nonsemantic.debugprintf", ""),
    ("NonSemantic.DebugBreak", "nonsemantic.debugbreak", ""),
    ("NonSemantic.ClspvReflection.", "nonsemantic.clspvreflection", ""),
    ("NonSemantic.VkspReflection.", "nonsemantic.vkspreflection", ""),
    ("TOSA.001000.1", "tosa.001000.1", ""),
    ("Arm.MotionEngine.100", "arm.motion-engine.100", ""),
    ("Arm.ExperimentalMLOperations.", "arm.experimental-ml-operations", ""),
    ("NonSemantic.Graph.DebugInfo.", "nonsemantic.graph.debuginfo", ""),
]
Json = dict[str, Any]


def load(name: str) -> Json:
    grammar: Json = json.loads((GRAMMAR / "json" / f"{name}.grammar.json").read_text(encoding="utf-8"))
    return grammar


def identifier(name: str) -> str:
    if name[0].isdigit():
        return f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


def number(value: int | str) -> int:
    return int(value, 0) if isinstance(value, str) else value


def spellings(entry: Json, key: str) -> list[str]:
    return [entry[key], *entry.get("aliases", [])]


def module(summary: str, lines: Iterable[str]) -> str:
    head = [f'"""{summary} Written by tools/generate_grammar.py; do not edit."""', "", "# ruff: noqa", "# fmt: off"]
    head += ["from __future__ import annotations", "", "TYPE_CHECKING = False", "if TYPE_CHECKING:"]
    head += ["    from typing import Final"]
    return "\n".join([*head, "", *lines, ""])


def opcode_constants(grammar: Json, base: int) -> Iterator[str]:
    for instruction in grammar["instructions"]:
        for name in spellings(instruction, "opname"):
            name = name if base else name.removeprefix("Op")
            yield f"{identifier(name)}: Final = {base + instruction['opcode']}"


def enum_classes(core: Json) -> Iterator[str]:
    for kind in core["operand_kinds"]:
        if "enumerants" in kind:
            yield f"class {kind['kind']}:"
            for enumerant in kind["enumerants"]:
                for name in spellings(enumerant, "enumerant"):
                    yield f"    {identifier(name)}: Final = {number(enumerant['value'])}"
            yield ""


def table(rows: dict[int, list[str]]) -> str:
    """A tuple of the numbers and one of their rows. As constants, they load much faster than a dictionary."""
    lines = "".join(f"        {json.dumps('|'.join(row))},\n" for row in rows.values())
    return f"{tuple(rows)}, (\n{lines}    )"


class Rows:
    """Formats instructions and enumerants as the rows that `grammar.specs` parses."""

    def __init__(self, core: Json) -> None:
        [capabilities] = [kind for kind in core["operand_kinds"] if kind["kind"] == "Capability"]
        self.capabilities = {
            name: entry["value"] for entry in capabilities["enumerants"] for name in spellings(entry, "enumerant")
        }

    def row(self, entry: Json, names: list[str], operands: list[Json], own_kinds: dict[str, str]) -> list[str]:
        def operand(description: Json) -> str:
            name = " ".join(description.get("name", "").replace("'", "").split()).split(",")[0]
            kind = own_kinds.get(description["kind"], description["kind"])
            return f"{kind}:{description.get('quantifier', '')}:{name}"

        return [
            " ".join(names),
            ";".join(map(operand, operands)),
            " ".join(str(self.capabilities[name]) for name in entry.get("capabilities", [])),
            " ".join(entry.get("extensions", [])),
            entry.get("version", "1.0"),
            entry.get("lastVersion", ""),
        ]

    def instructions(self, grammar: Json, base: int, own_kinds: dict[str, str]) -> Iterator[tuple[int, list[str]]]:
        for entry in grammar["instructions"]:
            operands = entry.get("operands", [])
            if base:
                operands = [{"kind": "IdResultType"}, {"kind": "IdResult"}, *operands]
            row = [*self.row(entry, spellings(entry, "opname"), operands, own_kinds), entry.get("class", "Extended")]
            yield base + entry["opcode"], row

    def kinds(self, grammar: Json, own_kinds: dict[str, str]) -> Iterator[str]:
        for kind in grammar.get("operand_kinds", []):
            name = own_kinds.get(kind["kind"], kind["kind"])
            rows = {
                number(entry["value"]): self.row(
                    entry, spellings(entry, "enumerant"), entry.get("parameters", []), own_kinds
                )
                for entry in kind.get("enumerants", [])
            }
            yield f'    "{name}": ("{kind["category"]}", "{" ".join(kind.get("bases", []))}", {table(rows)}),'


def extension_names(core: Json) -> str:
    """With a space on each side of each, so that a search needs no table."""
    entries = core["instructions"] + [each for kind in core["operand_kinds"] for each in kind.get("enumerants", [])]
    names = {name for entry in entries for name in entry.get("extensions", [])} | set(UNLISTED_EXTENSIONS)
    return f" {' '.join(sorted(names))} "


def opcodes_named(core: Json, *prefixes: str) -> tuple[int, ...]:
    return tuple(entry["opcode"] for entry in core["instructions"] if entry["opname"].startswith(prefixes))


def generate() -> dict[str, str]:
    """The text of each generated file, by name."""
    core = load("spirv.core")
    bring_up_to_date(core)
    assert max(entry["opcode"] for entry in core["instructions"]) < FIRST_EXTENDED_OP
    rows = Rows(core)
    files = {
        "op.py": module("Core opcodes.", opcode_constants(core, 0)),
        "enums.py": module("Enumerants of the core operand kinds.", enum_classes(core)),
    }
    instructions, kinds, sets = [*rows.instructions(core, 0, {})], [*rows.kinds(core, {})], []
    for index, (name, stem, constants) in enumerate(EXTENDED_SETS):
        grammar = {"instructions": NEWER_SETS[stem]} if stem in NEWER_SETS else load(f"extinst.{stem}")
        base = FIRST_EXTENDED_OP + index * OPS_PER_SET
        assert max(entry["opcode"] for entry in grammar["instructions"]) < OPS_PER_SET
        own_kinds = {kind["kind"]: f"{stem}.{kind['kind']}" for kind in grammar.get("operand_kinds", [])}
        instructions += rows.instructions(grammar, base, own_kinds)
        kinds += rows.kinds(grammar, own_kinds)
        sets.append(name)
        if constants:
            lines = [f"BASE: Final = {base}", *opcode_constants(grammar, base)]
            files[f"{constants}.py"] = module(f"Opcodes of {name.rstrip('.')}, from BASE up.", lines)
    tables = [
        f"FIRST_EXTENDED_OP: Final = {FIRST_EXTENDED_OP}",
        f"OPS_PER_SET: Final = {OPS_PER_SET}",
        f"OP_LIMIT: Final = {FIRST_EXTENDED_OP + (len(sets) + 1) * OPS_PER_SET}",
        f"EXTENDED_SETS: list[str] = {json.dumps(sets)}",
        f"EXTENSIONS: str = {json.dumps(extension_names(core))}",
        f"TYPE_OPS: list[int] = {list(opcodes_named(core, 'OpType'))}",
        f"CONSTANT_OPS: list[int] = {list(opcodes_named(core, 'OpConstant'))}",
        f"SPEC_CONSTANT_OPS: list[int] = {list(opcodes_named(core, 'OpSpecConstant'))}",
        "# opcodes, and rows: names | operands | capabilities | extensions | first version | last version | class",
        f"INSTRUCTIONS: tuple[tuple[int, ...], tuple[str, ...]] = {table(dict(instructions))}",
        "# category, the kinds in a pair, and values and rows as above for the enumerants",
        *["KINDS: dict[str, tuple[str, str, tuple[int, ...], tuple[str, ...]]] = {", *kinds, "}"],
    ]
    files["tables.py"] = module("The grammar as rows of text, parsed on first use.", tables)
    return files


if __name__ == "__main__":
    for file_name, text in generate().items():
        (GRAMMAR / "generated" / file_name).write_text(text, encoding="utf-8", newline="\n")
