"""Following two terms that should be equal down to where they part, to tell the user and to aim the test."""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.opset import ENDS_INVOCATION
from spirula._core.hints import Final
from spirula._core.ir.nodes import Inst
from spirula._core.verify.proof.execution.variables import Roots
from spirula._core.verify.proof.matching.differences import Differences, is_refined
from spirula._core.verify.proof.outcome import Leads, Proof
from spirula._core.verify.proof.terms.choices import Choices, if_true
from spirula._core.verify.proof.terms.memory import are_disjoint, root_of
from spirula._core.verify.proof.terms.table import (
    CHOICE,
    COMMUTES,
    CONSTANT,
    EVENT,
    FALSE,
    NEEDS_GROUP,
    NEEDS_QUAD,
    OPERATION,
    ORDERED,
    PACK,
    PART,
    READ,
    ROUNDED,
    SUM,
    TRUE,
    WRITE,
    Term,
)

_SEEN_BY_TESTS: Final = ENDS_INVOCATION.plus(
    op.Return, op.DemoteToHelperInvocation, op.EmitVertex, op.EndPrimitive, op.EmitStreamVertex, op.EndStreamPrimitive,
    op.SetMeshOutputsEXT, op.TraceRayKHR, op.ExecuteCallableKHR, op.ReportIntersectionKHR, op.FunctionCall,
)  # fmt: skip
_MAX_STEPS: Final = 20_000
_MAX_TERMS: Final = 400
_MAX_ATOMS: Final = 8
_MAX_EARLIER_WRITES: Final = 16


def descent(old: Term, new: Term, care: Term, differences: Differences) -> list[tuple[Term, Term]]:
    """Pairs that may differ where `care` holds, each inside the one before. The last is where the terms part."""
    choices, pack = differences.choices, differences.algebra.composites.pack
    care = _one_way(choices.both(care, differences.between(old, new)), choices)
    pairs = [(old, new)]
    while len(pairs) < _MAX_STEPS:
        old, new = pairs[-1]
        if _depends_on_others(old, new):
            # The operands may differ in another invocation, which is on another way.
            operands = differences.between(pack(old.args[:-1]), pack(new.args[:-1]))
            operands = choices.both(operands, old.args[-1].args[0])
            if operands is FALSE:
                return pairs + _twin_atoms(old.args[-1].args[0], new.args[-1].args[0], choices)[:1]
            care = _one_way(operands, choices)
        inner = _choice_pairs(old, new, care, choices) if CHOICE in (old.kind, new.kind) else _operand_pairs(old, new)
        inner = [pair for pair in inner if choices.both(differences.between(pair[0], pair[1]), care) is not FALSE]
        if not inner:
            break
        alike = [pair for pair in inner if pair[0].head.family == pair[1].head.family]
        pairs.append((alike or inner)[0])
    return pairs


def _one_way(condition: Term, choices: Choices) -> Term:
    """One set of outcomes that makes it true."""
    way = TRUE
    while condition.kind == CHOICE:
        holds = choices.like(condition, TRUE, FALSE)
        way = choices.without(way, holds) if condition.args[1] is FALSE else choices.both(way, holds)
        condition = condition.args[2 if condition.args[1] is FALSE else 1]
    return way


def _choice_pairs(old: Term, new: Term, care: Term, choices: Choices) -> list[tuple[Term, Term]]:
    """Conditions that only one side asks about are the likelier cause; failing those, the arms that are taken."""
    arms = choices.restrict(old, care), choices.restrict(new, care)
    if arms[0].kind == CHOICE or arms[1].kind == CHOICE:
        top = arms[0] if arms[0].rank.level >= arms[1].rank.level else arms[1]
        return [(if_true(arms[0], top.rank), if_true(arms[1], top.rank))]
    is_alike = arms[0].args and arms[0].head.family == arms[1].head.family and arms[0].sketch == arms[1].sketch
    return [arms] if is_alike else _twin_atoms(old, new, choices) or ([] if old.is_bool else [arms])


def _twin_atoms(old: Term, new: Term, choices: Choices) -> list[tuple[Term, Term]]:
    """Conditions that only one side asks about, those of one kind first."""
    olds, news = _atoms(old, choices), _atoms(new, choices)
    only_old, only_new = [each for each in olds if each not in news], [each for each in news if each not in olds]
    pairs = [(a, b) for a in only_old[:_MAX_ATOMS] for b in only_new[:_MAX_ATOMS]]
    return [(a, b) for a, b in pairs if a.head.family == b.head.family] or pairs


def _depends_on_others(old: Term, new: Term) -> bool:
    return old.head.family == new.head.family and old.head.traits & (NEEDS_GROUP | NEEDS_QUAD) != 0


def _operand_pairs(old: Term, new: Term) -> list[tuple[Term, Term]]:
    if old.kind == ROUNDED and not is_refined(old.head, new.head):
        return [(old.args[0], new)]
    if len(old.args) != len(new.args) or not is_refined(old.head, new.head):
        return []
    if old.head.traits & COMMUTES or old.kind == SUM:
        olds, news = [a for a in old.args if a not in new.args], [a for a in new.args if a not in old.args]
        return list(zip(sorted(olds, key=_sketch), sorted(news, key=_sketch), strict=False))
    if old.kind == READ and old.args[1] is not new.args[1]:
        return [(old.args[1], new.args[1])]
    count = len(old.args) - (1 if old.head.traits & (NEEDS_GROUP | NEEDS_QUAD) else 0)
    return list(zip(old.args[:count], new.args[:count], strict=True))


def _sketch(term: Term) -> int:
    return term.sketch


def _atoms(term: Term, choices: Choices) -> dict[Term, None]:
    return dict.fromkeys([node.args[0] for node in choices.nodes(term) if node.kind == CHOICE])


def what_differs(pairs: list[tuple[Term, Term]]) -> str:
    """A phrase for a difference that one invocation's values can't show; or nothing."""
    old, new = pairs[-1]
    whole = new
    while whole.kind == PART:
        whole = whole.args[0]
    if whole.kind == ROUNDED:
        return "a value may be held at less precision"
    if old.head.family == new.head.family and not is_refined(old.head, new.head):
        return "an operation may be less precise"
    if any(_has_other_company(pairs, number) for number in range(len(pairs))):
        return "an operation that depends on other invocations may be run by different ones"
    if is_ordered(old) or is_ordered(new):
        return "atomic, volatile or barrier events may differ"
    if any(_crosses_alias(pair[0], pair[1]) or _crosses_alias(pair[1], pair[0]) for pair in pairs):
        return "accesses that may overlap are in another order"
    return ""


def _crosses_alias(access: Term, other: Term) -> bool:
    """Whether it follows a write through another name, and its counterpart doesn't. In a test those seldom overlap."""
    if access.head is other.head and access.kind == OPERATION and access.head.opcode == op.ImageRead:
        return access.args[:-1] == other.args[:-1] and _last_image(access.args[-1]) not in (None, access.args[0])
    if access.kind != other.kind or access.kind not in (READ, WRITE):
        return False
    pointer = access.args[1]
    earlier, others = _last_written(access.args[0]), _last_written(other.args[0])
    if access.kind == READ:
        crossed = [each for each in earlier if root_of(each) not in map(root_of, others) and pointer is other.args[1]]
    else:
        crossed = [other.args[1]] if other.args[1] in earlier and pointer in others else []
    return any(root_of(each) is not root_of(pointer) and not are_disjoint(pointer, each, 0) for each in crossed)


def _last_image(world: Term) -> Term | None:
    """The image of the write with which it ends."""
    is_to_image = world.kind == WRITE and world.args[2].kind == OPERATION and world.args[2].head.opcode == op.ImageWrite
    return world.args[2].args[0] if is_to_image else None


def _last_written(world: Term) -> list[Term]:
    """The pointers of the writes with which it may end, as far back as an event or a loop."""
    worlds = [world]
    for each in worlds:
        if len(worlds) < _MAX_EARLIER_WRITES:
            worlds += each.args[1:] if each.kind == CHOICE else each.args[:1] if each.kind == WRITE else []
    return [each.args[1] for each in worlds if each.kind == WRITE]


def _has_other_company(pairs: list[tuple[Term, Term]], number: int) -> bool:
    """Whether this pair differs in who runs it, by more than a condition that a test can aim at."""
    old, new = pairs[number]
    if not _depends_on_others(old, new) or old.head.opcode in _SEEN_BY_TESTS:
        return False
    if number + 1 == len(pairs) or old.args[-1].args[1:] != new.args[-1].args[1:]:
        return True
    return old.head.traits & NEEDS_GROUP != 0 and pairs[number + 1][0] is old.args[-2]


def is_ordered(term: Term) -> bool:
    if term.head.opcode == op.Load and term.kind != EVENT and term.args:
        term = term.args[0]
    if term.kind == WRITE:
        return term.head.traits & ORDERED != 0 and term.args[1].head.shape is not None
    return term.kind == EVENT and term.head.opcode not in _SEEN_BY_TESTS


def add_leads(proof: Proof, pairs: list[tuple[Term, Term]], before: Roots, after: Roots) -> None:
    olds, news = [pair[0] for pair in reversed(pairs)], [pair[1] for pair in reversed(pairs)]
    proof.before.unproved += _distinct([term.in_before for term in _nearest(olds)])
    proof.after.unproved += _distinct([term.in_after for term in _nearest(news)])
    old_terms, new_terms = _around(olds), _around(news)
    _add_sources(proof.before, old_terms, [term.in_before for term in old_terms], before)
    _add_sources(proof.after, new_terms, [term.in_after for term in new_terms], after)
    both = [term for pair in zip(new_terms, old_terms, strict=False) for term in pair] + new_terms + old_terms
    constants = [(term.head.width, term.value) for term in both if term.kind == CONSTANT and not term.is_bool]
    proof.constants = list(dict.fromkeys(constants))


def _nearest(chain: list[Term]) -> list[Term]:
    """Up to the first effect that the difference reaches. A choice counts as its condition and its arms."""
    found: list[Term] = []
    for term in chain[:_MAX_TERMS]:
        found += [term, *term.args] if not found and (term.kind == CHOICE or term.kind == PACK) else [term]
        if term.kind == WRITE or term.kind == EVENT:
            break
    return found


def _around(chain: list[Term]) -> list[Term]:
    """Breadth first, from where the terms part."""
    found = chain[:1]
    seen = set(found)
    outer = iter(chain[1:])
    for term in found:
        if len(found) < _MAX_TERMS:
            following = next(outer, term)
            fresh = [each for each in dict.fromkeys([*term.args[:_MAX_TERMS], following]) if each not in seen]
            seen.update(fresh)
            found += fresh
    return found


def _add_sources(leads: Leads, terms: list[Term], insts: list[Inst | None], roots: Roots) -> None:
    leads.conditions = [inst for inst in _distinct(insts) if inst.type.scalar.op == op.TypeBool]
    variables = {root: variable for variable, root in roots.of.items()}
    leads.inputs = [variables[term] for term in terms if term in variables]


def _distinct(insts: list[Inst | None]) -> list[Inst]:
    return list(dict.fromkeys([inst for inst in insts if inst is not None and inst.op != op.Function]))
