"""Remove debug info, or what is only there for other tools."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import extended_set_named, extended_set_of, instruction, is_extended
from spirula._core.hints import Final
from spirula._core.ir.debuginfo import is_non_semantic, is_older_debug
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst, Location
from spirula._core.semantics.decorations import REFLECTION_DECORATIONS

_STRINGS: Final = "SPV_GOOGLE_decorate_string"
_NON_SEMANTIC_EXTENSIONS: Final = ("SPV_KHR_non_semantic_info", "SPV_KHR_relaxed_extended_instruction")


def strip_debug(module: Module, *, keep_declared: bool = False) -> None:
    """Names, lines, sources and the debug instruction sets. `keep_declared` spares the names that reflection shows."""
    spared: set[Inst] = set()
    if keep_declared:
        spared.update(module.globals, *[entry.function.parameters for entry in module.entry_points])
    for inst in module.instructions():
        if inst.names and inst not in spared:
            inst.names = ()
    strip_debug_info(module)


def strip_debug_info(module: Module) -> None:
    """The same, but for names."""
    insts = module.instructions()
    for inst in insts:
        inst.loc = None
    imports = [inst for inst in module.imports if "DebugInfo" in inst.text and extended_set_named(inst.text)]
    sets = [extended_set_named(inst.text) for inst in imports]
    _remove(module, imports + [inst for inst in insts if is_extended(inst.op) and extended_set_of(inst.op) in sets])
    used = {
        arg for inst in insts if not inst.is_dead and inst.op != op.Source for arg in inst.args if arg.op == op.String
    }
    module.sources = [inst for inst in module.sources if inst in used]
    module.processes = []
    _remove_imports(module, imports)


def strip_non_semantic(module: Module) -> None:
    """The NonSemantic instruction sets, and the decorations that only reflection reads."""
    insts = module.instructions()
    locations: dict[Location, Location] = {}
    for inst in insts:
        for kind in REFLECTION_DECORATIONS:
            inst.undecorate(kind)
        loc = inst.loc
        if loc is not None:
            if loc not in locations:
                scope = loc.scope if loc.scope is not None and is_older_debug(loc.scope) else None
                locations[loc] = Location(loc.line, None, scope)
            inst.loc = locations[loc]
    _remove(module, [inst for inst in insts if is_non_semantic(inst) and not is_older_debug(inst)])
    unneeded = _unneeded_extensions(module, {annotation.op for inst in insts for annotation in inst.annotations})
    module.extensions = [inst for inst in module.extensions if inst.extension_name not in unneeded]
    _remove_imports(module, [inst for inst in module.imports if inst.text.startswith("NonSemantic.")])


def _unneeded_extensions(module: Module, forms: set[int]) -> list[str]:
    """`forms` are the opcodes of the decorations that remain. Older versions have some only by these extensions."""
    unneeded = ["SPV_GOOGLE_user_type"]
    needs_ids = op.DecorateId in forms and module.version < instruction(op.DecorateId).availability.version
    has_strings = op.DecorateString in forms or op.MemberDecorateString in forms
    needs_strings = has_strings and module.version < instruction(op.DecorateString).availability.version
    if not has_strings:
        unneeded.append(_STRINGS)
    if not needs_ids and (not needs_strings or _STRINGS in module.extension_names()):
        unneeded.append("SPV_GOOGLE_hlsl_functionality1")
    return unneeded


def _remove(module: Module, insts: list[Inst]) -> None:
    for inst in insts:
        inst.delete()
    # Only another non-semantic instruction may use the result of one.
    for inst in module.instructions() if insts else []:
        if any(arg.is_dead for arg in inst.args) and not inst.is_dead:
            inst.delete()
    module.set_globals([inst for inst in module.globals if not inst.is_dead])
    for function in module.functions:
        function.sweep()


def _remove_imports(module: Module, imports: list[Inst]) -> None:
    module.imports = [inst for inst in module.imports if inst not in imports]
    if not any(inst.text.startswith("NonSemantic.") for inst in module.imports):
        module.extensions = [inst for inst in module.extensions if inst.extension_name not in _NON_SEMANTIC_EXTENSIONS]
