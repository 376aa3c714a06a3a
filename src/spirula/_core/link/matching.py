"""Matching two modules' types by structure, where they meet.

    a.spv  %Ray = OpTypeStruct %v3float %v3float     import  hit(%Ray)
    b.spv  %R   = OpTypeStruct %v3float %v3float     export  hit(%R)        %R becomes %Ray

Look-alike structs and arrays that never meet stay apart. Those that match have the same parts, and the same layout
unless one has none, so one type can stand for both.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, op, specs
from spirula._core.hints import final
from spirula._core.ir.describe import format_inst, quoted
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.link.decorations import missing_from, reconcile
from spirula._core.link.joined import Joined, merge
from spirula._core.semantics.decorations import DEMANDS, LAYOUT_DECORATIONS, NOTES, PROMISES


@final
class Match:
    """Pairs of types found alike, which `commit` then merges. `difference` says why the last comparison failed.

    An `exact` match doesn't allow for differences in promises and demands, nor for a missing layout.
    """

    def __init__(self, joined: Joined, *, exact: bool = False) -> None:
        self.joined = joined
        self.exact = exact
        self.difference = ""
        # Each matched type's stand-in in later comparisons. It has the layout, so no type takes on two.
        self._stand_ins: dict[Inst, Inst] = {}

    def types(self, first: Inst, second: Inst) -> bool:
        pending = [(first, second)]
        while pending:
            pair = pending.pop()
            one, other = self._stand_in(pair[0]), self._stand_in(pair[1])
            if one is other:
                continue
            if not self._same_shape(one, other) or not self.decorations(one, other):
                return False
            # From here on the two count as one, which ends the walk around a struct that points to itself.
            if _has_layout(one):
                self._stand_ins[other] = one
            else:
                self._stand_ins[one] = other
            for index in range(len(one.args) - 1, -1, -1):
                if one.args[index].is_type:
                    pending.append((one.args[index], other.args[index]))
        return True

    def _stand_in(self, of_type: Inst) -> Inst:
        found = of_type.resolved()
        while found in self._stand_ins:
            found = self._stand_ins[found]
        return found

    def _same_shape(self, one: Inst, other: Inst) -> bool:
        is_same = one.op == other.op and len(one.args) == len(other.args)
        for index in range(len(one.args) if is_same else 0):
            mine, theirs = one.args[index].resolved(), other.args[index].resolved()
            if mine.is_literal or mine.op == op.Constant:  # An array's length is the same whatever its integer type.
                is_same = is_same and mine.op == theirs.op and mine.value == theirs.value
            else:
                is_same = is_same and (mine is theirs or (mine.is_type and theirs.is_type))
        if not is_same:
            self.difference = f"`{format_inst(one)}` against `{format_inst(other)}`"
        return is_same

    def decorations(self, one: Inst, other: Inst) -> bool:
        for having, lacking in ((one, other), (other, one)):
            takes_layout = not _has_layout(lacking)
            for annotation in missing_from(lacking, having.annotations):
                kind = annotation.kind
                is_reconcilable = kind in PROMISES or kind in DEMANDS or (takes_layout and kind in LAYOUT_DECORATIONS)
                if kind not in NOTES and kind != Decoration.LinkageAttributes and (self.exact or not is_reconcilable):
                    self.difference = f"{_decorated(one, annotation)} against {_decorated(other, annotation)}"
                    return False
        return True

    def commit(self) -> None:
        for first, second in self._stand_ins.items():
            one, other = first.resolved(), second.resolved()
            if one is not other:
                # The earlier one stays, so that it is still declared before all of its users.
                survivor, merged = (one, other) if self.joined.is_earlier(one, other) else (other, one)
                reconcile(survivor, merged)
                merge(merged, survivor)


def _has_layout(inst: Inst) -> bool:
    return any(annotation.kind in LAYOUT_DECORATIONS for annotation in inst.annotations)


def _decorated(inst: Inst, like: Annotation) -> str:
    """As in "member 1 of `Light` with Offset 16"."""
    subject = quoted(inst) if like.member == WHOLE else f"member {like.member} of {quoted(inst)}"
    name = specs.spell("Decoration", like.kind)
    found = inst.decoration(like.kind, like.member)
    if found is None:
        return f"{subject} without {name}"
    return (
        f"{subject} with {name} {found.value}" if found.args and found.args[0].is_literal else f"{subject} with {name}"
    )
