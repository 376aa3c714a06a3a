"""A module's control flow in Graphviz's language."""

from __future__ import annotations

from spirula._core.errors import UsageError, printable
from spirula._core.formats.numbers import integer_type, spell_number
from spirula._core.grammar import op
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import format_inst, name_of
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source
from spirula._core.pipeline.steps import load_binary, read_well_formed

_MAX_LINE = 200


def control_flow_graph(source: Source, target: Target, only: list[str], *, with_instructions: bool) -> str:
    """Each function is a cluster. `only` limits them by name. The module need not be valid."""
    with ApiCall():
        module = read_well_formed(load_binary(source, target))
        lines = ["digraph {", '  node [shape=box, fontname="monospace"];']
        for function in _chosen(module, only):
            lines += [f"  subgraph cluster_{function.inst.id} {{", f"    label={_string(name_of(function.inst))};"]
            for block in function.blocks:
                listing = [_line(inst) for inst in block.insts] if with_instructions else []
                label = _string(name_of(block.label), *listing)
                lines.append(
                    f"    {block.label.id} [label={label}{', penwidth=2' if block is function.entry else ''}];"
                )
            lines += [f"    {edge};" for block in function.blocks for edge in _edges(block)]
            lines.append("  }")
        return "\n".join([*lines, "}", ""])


def _chosen(module: Module, names: list[str]) -> list[Function]:
    defined = [function for function in module.functions if function.blocks]
    if not names:
        return defined
    # glslang appends the parameter types, as in `shade(vf3;`.
    known = [(name, f.inst) for f in defined for name in (f.name, f.name.partition("(")[0], f"%{f.inst.id}")]
    known += [(entry.name, entry.target) for entry in module.entry_points]
    for name in names:
        if all(name != other for other, _ in known):
            choices = ", ".join(name_of(function.inst) for function in defined[:20])
            raise UsageError(f"the module has no function {name!r}; it has {choices}{', ...' * (len(defined) > 20)}")
    wanted = {inst for name, inst in known if name in names}
    return [function for function in defined if function.inst in wanted]


def _line(inst: Inst) -> str:
    text = format_inst(inst)
    return text if len(text) <= _MAX_LINE else text[:_MAX_LINE] + "..."


def _edges(block: Block) -> list[str]:
    reasons: dict[Inst, list[str]] = {}
    for target, reason in _branches(block.terminator):
        reasons.setdefault(target, []).append(reason)
    edges = [(target, f"label={_string(', '.join(texts))}" if texts[0] else "") for target, texts in reasons.items()]
    if (merge := block.merge) is not None:
        edges.append((merge.args[0], 'label="merge", style=dashed, color=gray, fontcolor=gray'))
        if merge.op == op.LoopMerge:
            edges.append((merge.args[1], 'label="continue", style=dotted, color=gray, fontcolor=gray'))
    return [f"{block.label.id} -> {target.id}{f' [{style}]' if style else ''}" for target, style in edges]


def _branches(terminator: Inst) -> list[tuple[Inst, str]]:
    args = terminator.args
    if terminator.op == op.Branch:
        return [(args[0], "")]
    if terminator.op == op.BranchConditional:
        return [(args[1], "true"), (args[2], "false")]
    if terminator.op != op.Switch:
        return []
    selector = integer_type([arg.value for arg in terminator.condition.type.args])
    cases = [(args[1], "default")]
    for value, target in zip(args[2::2], args[3::2], strict=True):
        bits = value.value
        cases.append((target, spell_number(bits % (1 << selector.width), selector) if selector else str(bits)))
    return cases


def _string(*lines: str) -> str:
    """A quoted string in which Graphviz finds no escape, entity or end. Several lines are set flush left."""
    safe = [printable(line).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines]
    return f'"{safe[0]}"' if len(safe) == 1 else " + ".join(f'"{line}\\l"' for line in safe)
