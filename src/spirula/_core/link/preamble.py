"""What the linked module says before its declarations: its version, memory model, capabilities and entry points."""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, MemoryModel, op, specs
from spirula._core.grammar.opset import VARIABLES
from spirula._core.hints import Final
from spirula._core.ir.interning import identity_key
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.link.joined import Input, Joined

# Code for the first of each pair means the same under the second.
_WIDER_ADDRESSING: Final = (AddressingModel.Logical, AddressingModel.PhysicalStorageBuffer64)
_WIDER_MEMORY: Final = (MemoryModel.Simple, MemoryModel.GLSL450)


def empty_module(inputs: list[Input]) -> Module:
    # Consumers work around a generator's known faults, so it stays only if all the code came from it.
    generators = dict.fromkeys([given.module.generator for given in inputs])
    version = max([given.module.version for given in inputs])
    return Module(version, inputs[0].module.generator if len(generators) == 1 else 0)


def join_preambles(joined: Joined, *, use_highest_version: bool) -> None:
    module, parts = joined.module, [given.module for given in joined.inputs]
    module.capabilities = _distinct([inst for part in parts for inst in part.capabilities])
    module.extensions = _distinct([inst for part in parts for inst in part.extensions])
    module.processes = _distinct([inst for part in parts for inst in part.processes])
    module.imports = _join_imports([inst for part in parts for inst in part.imports])
    if not use_highest_version:
        _require_one_version(joined)
    _join_memory_models(joined)
    _check_entry_points(joined)


def _distinct(insts: list[Inst]) -> list[Inst]:
    found: dict[tuple[object, ...], Inst] = {}
    for inst in insts:
        found.setdefault(identity_key(inst), inst)
    return list(found.values())


def _join_imports(imports: list[Inst]) -> list[Inst]:
    """One import for each instruction set, in the latest of its versions."""
    kept: dict[str, Inst] = {}
    for inst in imports:
        known_set = specs.extended_set_named(inst.text)
        key = inst.text if known_set is None else known_set.name
        first = kept.setdefault(key, inst)
        if first is not inst:
            inst.forward = first
            if (len(inst.text), inst.text) > (len(first.text), first.text):
                first.args = inst.args
    return list(kept.values())


def _require_one_version(joined: Joined) -> None:
    first = joined.inputs[0]
    for given in joined.inputs:
        if given.module.version != first.module.version:
            message = f"{first.label} is SPIR-V {_version(first)}, but {given.label} is {_version(given)}"
            joined.report("link-version", message, help="compile them for one version, or pass --use-highest-version")
            return


def _version(given: Input) -> str:
    return f"{given.module.version >> 16}.{given.module.version >> 8 & 0xFF}"


def _join_memory_models(joined: Joined) -> None:
    stated = [given for given in joined.inputs if given.module.memory_model]
    if stated:
        model = stated[0].module.memory_model[0].copy()
        model.args[0] = _common_operand(joined, stated, 0, "AddressingModel", _WIDER_ADDRESSING)
        model.args[1] = _common_operand(joined, stated, 1, "MemoryModel", _WIDER_MEMORY)
        others = _distinct([inst for given in stated for inst in given.module.memory_model[1:]])
        if len(others) > 1 and others[0].op == op.SamplerImageAddressingModeNV:
            message = "the modules have different widths for image handles"
            joined.report("link-memory-model", message, others[1], "compile them for the same one")
        joined.module.memory_model = [model] + others


def _common_operand(joined: Joined, inputs: list[Input], index: int, kind: str, widening: tuple[int, int]) -> Inst:
    chosen = inputs[0]
    for given in inputs:
        have, other = chosen.module.memory_model[0].args[index].value, given.module.memory_model[0].args[index].value
        if (have, other) == widening:
            chosen = given
        elif have != other and (other, have) != widening:
            what = "memory model" if index else "addressing model"
            names = specs.spell(kind, have), specs.spell(kind, other)
            message = f"{chosen.label} has the {what} {names[0]}, but {given.label} has {names[1]}"
            joined.report("link-memory-model", message, help=f"compile them for the same {what}")
            break
    return chosen.module.memory_model[0].args[index]


def _check_entry_points(joined: Joined) -> None:
    owners: dict[tuple[int, str], Input] = {}
    for given in joined.inputs:
        for entry in given.module.entry_points:
            if entry.target.op != op.Function or any(v.op not in VARIABLES or v.block for v in entry.interface):
                message = f"entry point `{entry.name}` of {given.label} must name a function and module-scope variables"
                joined.report("link-entry-point", message, entry.inst)
            owner = owners.setdefault((entry.model, entry.name), given)
            if owner is not given:
                model = specs.spell("ExecutionModel", entry.model)
                message = f"{owner.label} and {given.label} both have a {model} entry point named `{entry.name}`"
                joined.report("link-duplicate-entry-point", message, entry.inst, "give one of them another name")
