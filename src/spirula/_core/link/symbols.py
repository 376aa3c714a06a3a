"""Giving each linkage name one definition, and pointing everything else of that name at it.

    a.spv  OpDecorate %1 LinkageAttributes "shade" Import     %9 = OpFunctionCall %float %1
    b.spv  OpDecorate %2 LinkageAttributes "shade" Export     becomes a call of %2

An export wins over a LinkOnceODR or WeakAMD definition, that over a stub, and a stub over an import. All must have
one type.
"""

from __future__ import annotations

from spirula._core.analysis.callgraph import is_stub
from spirula._core.grammar import Capability, Decoration, FunctionControl, LinkageType, debug, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import debug_kind, is_older_debug, same_set
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import Inst, literal
from spirula._core.link.decorations import join_declarations, joined_effects, restore_access, shared_access
from spirula._core.link.joined import Input, Joined, merge
from spirula._core.link.matching import Match

_IMPORT: Final = 0
_BLANK_STUB: Final = 1  # returns nothing, an undefined value or zero
_STUB: Final = 2
_LINK_ONCE: Final = 3
_EXPORT: Final = 4
_MAX_SUGGESTIONS: Final = 10


@final
class _Symbol:
    def __init__(self, name: str, inst: Inst, origin: Input) -> None:
        self.name = name
        self.inst = inst
        self.origin = origin
        self.function: Function | None = inst.parent.function if inst.op == op.Function else None
        self.kind = "variable" if self.function is None else "function"
        self.rank = _rank(inst, self.function, origin)

    def place(self) -> str:
        return f"the {'import' if self.rank == _IMPORT else 'definition'} in {self.origin.label}"


def _rank(inst: Inst, function: Function | None, origin: Input) -> int:
    if inst.linkage == LinkageType.Import:
        return _IMPORT
    if function is not None and is_stub(origin.module, function):
        return _BLANK_STUB if _stub_value(function) is None else _STUB
    return _EXPORT if inst.linkage == LinkageType.Export else _LINK_ONCE


def _stub_value(function: Function) -> Inst | None:
    last = function.entry.terminator
    if last.op == op.Return:
        return None
    value = last.returned.resolved()
    is_blank = value.op == op.Undef or value.op == op.ConstantNull or (value.is_known_scalar and value.value == 0)
    return None if is_blank else value


@final
class Symbols:
    def __init__(self, joined: Joined, *, allow_pointer_mismatch: bool) -> None:
        self.joined = joined
        self.allow_pointer_mismatch = allow_pointer_mismatch
        self.by_name: dict[str, list[_Symbol]] = {}
        self.chosen: list[_Symbol] = []
        self.kept_apart: list[Function] = []
        self.needs_casts: dict[Inst, bool] = {}
        module = joined.module
        for inst in module.variables() + [function.inst for function in module.functions]:
            linkage = inst.decoration(Decoration.LinkageAttributes)
            if linkage is not None:
                name = linkage.args[0].text
                self.by_name.setdefault(name, []).append(_Symbol(name, inst, joined.origin(inst)))

    def resolve(self, *, allow_missing: bool) -> None:
        for symbols in self.by_name.values():
            best = symbols[0]
            for symbol in symbols:
                if symbol.rank > best.rank:
                    best = symbol
            self.chosen.append(best)
            for symbol in symbols:
                if symbol is not best:
                    self._replace(symbol, best)
            # An OpenCL kernel imports its built-in variables from the device.
            if best.rank == _IMPORT and not allow_missing and not best.inst.has_decoration(Decoration.BuiltIn):
                self._report_missing(best)
        self.joined.stop_if_wrong()
        self._detach_debug_info()

    def _replace(self, symbol: _Symbol, best: _Symbol) -> None:
        if _are_rivals(symbol, best):
            message = f"`{best.name}` is exported by both {best.origin.label} and {symbol.origin.label}"
            help = "keep one of them, or make them LinkOnceODR if they are the same"
            self.joined.report("link-duplicate-export", message, symbol.inst, help)
            return
        if symbol.kind != best.kind:
            difference = f"a {symbol.kind} against a {best.kind}"
        elif symbol.function is not None and best.function is not None:
            difference = self._match_functions(symbol.function, best.function)
        else:
            difference = self._match_variables(symbol.inst, best.inst)
        if difference:
            message = f"{symbol.kind} `{best.name}` differs between {symbol.place()} and {best.place()}: {difference}"
            self.joined.report("link-mismatch", message, symbol.inst, "declare it the same way in both")
        else:
            merge(symbol.inst, best.inst)

    def _match_functions(self, mine: Function, theirs: Function) -> str:
        if len(mine.parameters) != len(theirs.parameters):
            return f"the number of parameters is {len(mine.parameters)} against {len(theirs.parameters)}"
        match = Match(self.joined)
        if not match.types(mine.return_type, theirs.return_type):
            return f"the return type has {match.difference}"
        match.commit()
        for index, parameter in enumerate(mine.parameters):
            given, wanted = parameter.type, theirs.parameters[index]
            match = Match(self.joined)
            difference = join_declarations(wanted, parameter)
            if match.types(given, wanted.type):
                match.commit()
            elif self.allow_pointer_mismatch and _differ_only_in_pointee(given, wanted.type):
                self.needs_casts[theirs.inst] = True
            else:
                difference = match.difference
            if difference:
                name = f" ({quoted(wanted)})" if wanted.name else ""
                return f"parameter {index + 1}{name} has {difference}"
        self._join_controls(mine, theirs)
        difference = join_declarations(theirs.inst, mine.inst)
        return f"it has {difference}" if difference else ""

    def _join_controls(self, mine: Function, theirs: Function) -> None:
        theirs.inst.args[0] = literal(joined_effects(theirs.control, mine.control))
        # A stub's DontInline is about the stub. An import's is about the function.
        if not mine.blocks and mine.control & FunctionControl.DontInline:
            self.kept_apart.append(theirs)

    def _match_variables(self, mine: Inst, theirs: Inst) -> str:
        match = Match(self.joined)
        if not match.types(mine.type, theirs.type) or not match.types(mine.data_type, theirs.data_type):
            return f"its type has {match.difference}"
        # Stage variables that both sides have placed must be interpolated and captured alike.
        if _is_placed(mine) and _is_placed(theirs) and not match.decorations(mine, theirs):
            return f"it has {match.difference}"
        access = shared_access(mine, theirs)
        match.commit()
        difference = join_declarations(theirs, mine)
        restore_access(theirs, access)
        return f"it has {difference}" if difference else ""

    def _report_missing(self, symbol: _Symbol) -> None:
        from difflib import get_close_matches

        help = "add the module that exports it, or pass --allow-partial-linkage"
        if len(self.joined.problems) < _MAX_SUGGESTIONS:
            defined = [name for name, symbols in self.by_name.items() if any(s.rank != _IMPORT for s in symbols)]
            close = get_close_matches(symbol.name, defined, 1, 0.8)
            help = f"did you mean `{close[0]}`? If not, {help}" if close else help
        message = f"{symbol.origin.label} imports the {symbol.kind} `{symbol.name}`, and no module exports it"
        self.joined.report("link-unresolved", message, symbol.inst, help)

    def _detach_debug_info(self) -> None:
        """OpenCL.DebugInfo.100 names the function that it describes. A replaced body's description must name none."""
        declarations = self.joined.module.globals
        for inst in declarations[:]:
            if is_older_debug(inst) and debug_kind(inst) == debug.DebugFunction:
                for index, arg in enumerate(inst.args):
                    if arg.op == op.Function and arg.is_dead:
                        inst.args[index] = Inst(same_set(inst, debug.DebugInfoNone), inst.type, [])
                        declarations.append(inst.args[index])

    def cast_mismatched_pointers(self) -> None:
        """After a sweep: convert the arguments that `allow_pointer_mismatch` let through."""
        for function in self.joined.module.functions if self.needs_casts else []:
            for block in function.blocks:
                insts = block.take()
                for inst in insts:
                    if inst.op == op.FunctionCall and inst.args[0] in self.needs_casts:
                        for index, parameter in enumerate(inst.callee.parameters):
                            if inst.args[index + 1].type is not parameter.type:
                                cast = block.append(Inst(op.Bitcast, parameter.type, [inst.args[index + 1]]))
                                cast.loc = inst.loc
                                inst.args[index + 1] = cast
                    block.append(inst)

    def drop_linkage(self, *, create_library: bool, keep_stubs: bool) -> None:
        """Remove the decorations, capability and extension that only a later link would need."""
        module = self.joined.module
        for symbol in self.chosen:
            is_open = symbol.rank == _IMPORT or (keep_stubs and symbol.rank <= _STUB)
            if not create_library and not is_open:
                symbol.inst.undecorate(Decoration.LinkageAttributes)
        left = [symbol.inst.linkage for symbol in self.chosen if symbol.inst.linkage >= 0]
        if LinkageType.LinkOnceODR not in left:
            module.extensions = [inst for inst in module.extensions if inst.extension_name != "SPV_KHR_linkonce_odr"]
        if LinkageType.WeakAMD not in left:
            module.extensions = [inst for inst in module.extensions if inst.extension_name != "SPV_AMD_weak_linkage"]
            for inst in module.capabilities:
                if inst.capability == Capability.WeakLinkageAMD:
                    inst.args[-1] = literal(Capability.Linkage)  # which it implied
        if not create_library and not left:
            module.capabilities = [inst for inst in module.capabilities if inst.capability != Capability.Linkage]

    def forbid_inlining(self) -> None:
        """Call this after `drop_linkage`. In a library, DontInline would turn a body that only returns into a stub."""
        module = self.joined.module
        for function in self.kept_apart:
            control = function.inst.args[0]
            function.inst.args[0] = literal(function.control & ~FunctionControl.Inline | FunctionControl.DontInline)
            if is_stub(module, function):
                function.inst.args[0] = control


def _is_placed(variable: Inst) -> bool:
    return variable.has_decoration(Decoration.Location)


def _are_rivals(symbol: _Symbol, best: _Symbol) -> bool:
    """Whether the two are different definitions, and neither gives way."""
    if symbol.rank == _STUB and best.rank == _STUB and symbol.function is not None and best.function is not None:
        return _stub_value(symbol.function) is not _stub_value(best.function)
    return symbol.rank == _EXPORT


def _differ_only_in_pointee(first: Inst, second: Inst) -> bool:
    return first.is_pointer and second.is_pointer and first.storage_class == second.storage_class
