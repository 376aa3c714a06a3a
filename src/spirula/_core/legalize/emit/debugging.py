"""Keeping debug info true: a description for each clone, and the right memory for each source variable.

DebugDeclare takes only a variable or a parameter, and its indices select within the source variable, not the pointer.
So a parameter that became a root and indices gets a DebugValue of the loaded value, at first and after each write. A
buffer may be unbound, so it is only read after a write through that parameter. On request, a DebugValue of the access
chain with a Deref is used instead, where there is a single chain.
"""

from __future__ import annotations

from spirula._core.analysis.alias import root_of
from spirula._core.grammar import debug, op
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.debuginfo import debug_kind, is_debug, is_older_debug, same_set
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import Inst, Location, literal
from spirula._core.legalize.emit.accesses import read
from spirula._core.legalize.emit.frame import Frame
from spirula._core.legalize.trace.carriers import is_loadable
from spirula._core.legalize.trace.places import FORGED, GLOBAL, Root
from spirula._core.semantics.effects import WRITES, effects_of_opcode
from spirula._core.semantics.storage import BUFFER_CLASSES

_DEREF: Final = 0
_INSIDE_FUNCTION: Final = [
    debug.DebugLexicalBlock,
    debug.DebugLexicalBlockDiscriminator,
    debug.DebugLocalVariable,
    debug.DebugInlinedAt,
    debug.DebugInlinedVariable,
]


@final
class Descriptions:
    """The module-scope debug instructions that belong to each function."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._parts: dict[Inst, list[Inst]] = {}
        self._of_function: dict[Inst, Inst] = {}
        self._dereferences: dict[Inst, Inst] = {}
        owners: dict[Inst, Inst] = {}
        for inst in module.globals:
            kind = debug_kind(inst)
            if kind == debug.DebugFunction:
                owners[inst] = inst
                self._parts[inst] = [inst]
                self._of_function.update({arg: inst for arg in inst.args if arg.op == op.Function})
            elif kind in _INSIDE_FUNCTION:
                for owner in [owners[arg] for arg in inst.args if arg in owners][-1:]:
                    owners[inst] = owner
                    self._parts[owner].append(inst)

    def copy_for(self, source: Function, clone: Function) -> dict[Inst, Inst]:
        """Give a clone a description of its own. Returns the copy of each part."""
        description = self._of_function.get(source.inst)
        for block in source.blocks if self._parts else []:
            for inst in block.insts:
                if debug_kind(inst) == debug.DebugFunctionDefinition:
                    description = inst.args[0]
        copies = {part: part.copy() for part in self._parts.get(description or source.inst, [])}
        for copy in copies.values():
            copy.args = [clone.inst if arg is source.inst else copies.get(arg, arg) for arg in copy.args]
            self._module.globals.append(copy)
        return copies

    def dereferenced(self, expression: Inst) -> Inst:
        found = self._dereferences.get(expression)
        if found is None:
            code = literal(_DEREF) if is_older_debug(expression) else self._module.constants.uint(_DEREF)
            deref = Inst(same_set(expression, debug.DebugOperation), expression.type, [code])
            found = self._dereferences[expression] = Inst(expression.op, expression.type, [deref, *expression.args])
            self._module.globals.extend([deref, found])
        return found


@final
class Describer:
    """Rewrites the debug instructions and scopes of one instance."""

    def __init__(self, frame: Frame, descriptions: Descriptions) -> None:
        self._frame = frame
        self._descriptions = descriptions
        self._locations: dict[Location, Location] = {}
        self._watched: list[tuple[Inst, list[Root]]] = []
        source, clone = frame.instance.function, frame.cursor.function
        if frame.output.renewed[source.inst] is not clone.inst:
            frame.values.update(descriptions.copy_for(source, clone))

    def location(self, old: Location | None) -> Location | None:
        if old is None or old.scope is None:
            return old
        found = self._locations.get(old)
        if found is None:
            found = self._locations[old] = relocated(old, self._frame.values)
        return found

    def describe(self, inst: Inst) -> None:
        """A DebugDeclare or DebugValue. It is left out where nothing true can be said."""
        frame, subject = self._frame, inst.args[1]
        if not frame.is_reference(subject):
            if not frame.carriers.cells(subject.type):
                self._emit(inst, debug_kind(inst), frame.value(subject), is_address=False)
            return
        direct = frame.direct(subject)
        if frame.carriers.cells(subject.type.pointee) and debug_kind(inst) == debug.DebugDeclare:
            self._describe_holder(inst, subject)
        elif direct is not None and (debug_kind(inst) == debug.DebugValue or _can_be_declared(direct)):
            self._emit(inst, debug_kind(inst), direct, is_address=False)
        elif direct is not None and not frame.output.options.debug_values:
            self._emit(inst, debug.DebugValue, direct, is_address=True)
        elif debug_kind(inst) == debug.DebugDeclare and is_loadable(subject.type.pointee):
            roots = [place.root for place in frame.fact(subject)[0].places]
            if roots and all(root.kind != FORGED for root in roots):
                if not _has_buffer(roots):
                    self._emit_value(inst)
                if inst.block is frame.instance.function.entry:
                    self._watched.append((inst, roots))

    def after_write(self, inst: Inst) -> None:
        if not self._watched or not effects_of_opcode(inst.op) & WRITES:
            return
        frame = self._frame
        pointers = [arg for arg in inst.args if arg.type.is_pointer and frame.is_reference(arg)]
        written = [place.root for pointer in pointers for place in frame.fact(pointer)[0].places]
        for declaration, roots in self._watched:
            if _has_buffer(roots):
                is_changed = inst.op == op.Store and root_of(inst.pointer) is declaration.args[1]
            else:
                is_changed = inst.op == op.FunctionCall or any(root in roots for root in written)
            if is_changed:
                self._emit_value(declaration)

    def _describe_holder(self, declaration: Inst, pointer: Inst) -> None:
        """A variable that always holds one resource is that resource."""
        frame = self._frame
        place = frame.fact(pointer)[0].only
        if place is not None and not place.root.cells:
            direct = frame.direct(pointer)
            if direct is not None and (_can_be_declared(direct) or not frame.output.options.debug_values):
                is_whole = _can_be_declared(direct)
                self._emit(
                    declaration, debug.DebugDeclare if is_whole else debug.DebugValue, direct, is_address=not is_whole
                )
        elif place is not None and frame.known.is_erased(frame.instance, place.root):
            held = frame.known.contents(frame.instance, place.root)[0].only
            if held is not None and held.parent is None and held.root.kind == GLOBAL and not held.root.cells:
                kind = debug.DebugValue if held.type is not place.type and place.type.is_pointer else debug.DebugDeclare
                if not frame.places.is_split(held):
                    self._emit(declaration, kind, held.root.value, is_address=False)

    def _emit_value(self, declaration: Inst) -> None:
        value = read(self._frame, declaration, 1, declaration.args[1].type.pointee, [])
        self._emit(declaration, debug.DebugValue, value, is_address=False)

    def _emit(self, old: Inst, kind: int, subject: Inst, *, is_address: bool) -> None:
        frame = self._frame
        args = [subject if position == 1 else frame.value(arg) for position, arg in enumerate(old.args)]
        if is_address and is_debug(args[2]):
            args[2] = self._descriptions.dereferenced(args[2])
        frame.copy(old, args).op = same_set(old, kind)


def relocated(old: Location, copies: dict[Inst, Inst]) -> Location:
    """The same position in a clone's copy of the scope."""
    scope = old.scope
    if scope is None or not any(arg in copies for arg in scope.args):
        return old
    return Location(old.line, old.debug_line, Inst(scope.op, scope.type, [copies.get(arg, arg) for arg in scope.args]))


def _has_buffer(roots: list[Root]) -> bool:
    return any(root.storage_class in BUFFER_CLASSES for root in roots)


def _can_be_declared(pointer: Inst) -> bool:
    return pointer.op == op.Variable or pointer.op == op.FunctionParameter
