"""The steps of a proof: compare the interfaces, run both modules on terms, pair the loops, then compare the effects and
cover the hazards."""

from __future__ import annotations

from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Function
from spirula._core.ir.describe import format_inst
from spirula._core.ir.module import Module
from spirula._core.semantics.traits import MAY_FAIL
from spirula._core.verify.proof.budget import Budget, GiveUpError
from spirula._core.verify.proof.execution import trace
from spirula._core.verify.proof.execution.entry import run_entry
from spirula._core.verify.proof.execution.state import State
from spirula._core.verify.proof.execution.trace import Hazard, Trace
from spirula._core.verify.proof.execution.unrolling import BY_GUARD, Unrolling
from spirula._core.verify.proof.execution.values import ALL_WIDTHS, Values, careful_widths
from spirula._core.verify.proof.execution.variables import Roots, Subject
from spirula._core.verify.proof.interface import compare_interfaces
from spirula._core.verify.proof.matching.differences import Differences
from spirula._core.verify.proof.matching.hazards import Coverage
from spirula._core.verify.proof.matching.leads import add_leads, descent, what_differs
from spirula._core.verify.proof.matching.outlines import depends_on_precise_value, outlines_differ
from spirula._core.verify.proof.matching.pairing import Pairing
from spirula._core.verify.proof.matching.translation import Translation
from spirula._core.verify.proof.outcome import Proof
from spirula._core.verify.proof.terms.algebra import Algebra
from spirula._core.verify.proof.terms.memory import Memory
from spirula._core.verify.proof.terms.shapes import Shape
from spirula._core.verify.proof.terms.table import TRUE, Table, Term

_HAZARDS: Final = {
    trace.IN_BOUNDS: "AFTER may go out of bounds",
    trace.ACCESSIBLE: "AFTER may touch a descriptor or an address that BEFORE doesn't",
    trace.ALIGNED: "AFTER assumes an alignment that BEFORE doesn't",
    trace.COMPUTABLE: "AFTER may divide by zero, or compute something else that isn't defined",
    trace.NO_OVERFLOW: "AFTER rules out an overflow that BEFORE allows",
    trace.AGREED: "AFTER needs a value to be uniform, or marked NonUniform",
    trace.DECORATED: "AFTER has a decoration that promises more",
}
# What the prover may trip over in a module that isn't valid.
_ILL_TYPED: Final = (AssertionError, IndexError, KeyError, TypeError, ValueError, OverflowError)


def prove(before: Module, after: Module, old: Function, new: Function, model: int, pinned: dict[int, int]) -> Proof:
    """`old` and `new` are an entry point's functions, or with a `model` of -1 an export's. `pinned` is by SpecId."""
    try:
        return prove_well_typed(Subject(before, old, model), Subject(after, new, model), pinned)
    except _ILL_TYPED:
        return Proof("a module uses values against their types")


def prove_well_typed(before: Subject, after: Subject, pinned: dict[int, int]) -> Proof:
    budget = Budget()
    careful = careful_widths(before.modes)
    failure: Proof | None = None
    attempt: Attempt | None = None
    ran: Attempt | None = None  # the latest that followed both modules to their ends
    unrolling: Unrolling | None = Unrolling(BY_GUARD, set())
    is_second_try = False
    try:
        while unrolling is not None:
            attempt = Attempt(before, after, pinned, careful, budget)
            if is_second_try:
                attempt.spell_otherwise()
            proof = attempt.prove(unrolling)
            ran = attempt
            failure = None if proof.is_proved else proof
            following = None if proof.is_proved else unrolling.next_to_try(attempt.before.loops, attempt.after.loops)
            if following is None and not proof.is_proved and not is_second_try and attempt.has_other_spelling():
                following, is_second_try = Unrolling(BY_GUARD, set()), True
            if following is None and attempt.before.invariants:
                invariance = Attempt(before, after, pinned, ALL_WIDTHS, budget).prove_invariance(unrolling)
                proof = invariance if proof.is_proved else proof
                proof.is_beyond_testing = proof.is_beyond_testing or invariance.is_beyond_testing
            unrolling = following
    except GiveUpError as error:
        proof = failure or Proof(str(error))
        ran = attempt if attempt is not None and attempt.before.live else ran
    if ran is not None and ran.before.live:
        proof.live = ran.before.live
        if not proof.is_proved and not proof.is_beyond_testing:
            proof.is_beyond_testing = outlines_differ(ran.before, ran.after, ran.algebra.choices)
            proof.needs_precise = depends_on_precise_value(ran.before)
    return proof


@final
class Attempt:
    """Both modules in one table of terms. Floats of the `careful` widths are folded only where all devices agree."""

    def __init__(self, before: Subject, after: Subject, pinned: dict[int, int], careful: list[int], budget: Budget):
        self.algebra = Algebra(Table(budget))
        self.memory = Memory(self.algebra.composites)
        # AFTER's pointers have the right types. BEFORE's writes count as they are met.
        self.memory.buffers_may_change = after.may_change_buffers()
        self.memory.may_be_unaligned = before.may_have_unaligned_access()
        shapes: dict[Term, Shape] = {}
        self.pinned = pinned
        self.old_values = Values(self.algebra, shapes, pinned, careful)
        self.new_values = Values(self.algebra, shapes, pinned, careful)
        self.new_roots = Roots(after, self.new_values, None)
        self.old_roots = Roots(before, self.old_values, self.new_roots)
        self.before = Trace()
        self.after = Trace()

    def has_other_spelling(self) -> bool:
        """Invariant outputs need what is left of the budget for an attempt of their own."""
        return (self.algebra.has_met_flag or len(self.old_roots.presets) > 0) and not self.before.invariants

    def spell_otherwise(self) -> None:
        """AFTER may have folded arithmetic on a flag, or may carry a static round its loops in a local."""
        self.algebra.folds_flags = True
        self.old_roots.presets.clear()

    def _run_both(self, unrolling: Unrolling) -> Translation:
        """AFTER goes first, since BEFORE must unroll what it has unrolled, and its undefined values must suit it."""
        state = State(self.new_values, self.memory)
        state.is_after = True
        self.after = run_entry(state, self.new_roots, unrolling)
        differences = Differences(self.algebra, self.after, self.algebra.table.count)
        self.algebra.precision.is_sparing = True
        self.before = run_entry(State(self.old_values, self.memory), self.old_roots, unrolling.following(self.after))
        self.algebra.precision.stop_sparing()
        return Translation(differences, self.after)

    def prove(self, unrolling: Unrolling) -> Proof:
        unlike = compare_interfaces(self.old_roots, self.new_roots, self.old_values, self.new_values, self.pinned)
        if unlike is not None:
            return unlike
        translation = self._run_both(unrolling)
        pairing = Pairing(self.before, self.after, translation)
        unpaired = pairing.pair_within(None, None)
        if unpaired is not None:
            proof = self._parting("a loop has no twin", pairing.failures.get(unpaired), pairing)
            proof.after.unproved.append(unpaired.header.terminator)
            return proof
        world = translation.of(self.before.world)
        if not translation.differences.agree(world, self.after.world, TRUE, self.after.facts):
            return self._parting("the effects may differ", (world, self.after.world, TRUE), pairing)
        uncovered = Coverage(self.before, self.after, translation, pairing.twins).first_uncovered()
        if uncovered is not None:
            return self._uncovered(uncovered)
        if self.after.missing_volatile is not None:
            proof = Proof(f"a built-in that can change isn't Volatile, at `{format_inst(self.after.missing_volatile)}`")
            proof.is_beyond_testing = True
            return proof
        return Proof("")

    def prove_invariance(self, unrolling: Unrolling) -> Proof:
        """Another module that computes an Invariant output alike must get the same bits, so no rewrite will do."""
        translation = self._run_both(unrolling)
        pairing = Pairing(self.before, self.after, translation)
        pairing.pair_all_that_can_be()
        for old, new in zip(self.before.invariants, self.after.invariants, strict=True):
            if not translation.differences.agree(translation.of(old), new, self.after.returns, self.after.facts):
                proof = Proof("an Invariant output is computed in another way")
                proof.is_beyond_testing = True
                return proof
        return Proof("")

    def _parting(self, reason: str, terms: tuple[Term, Term, Term] | None, pairing: Pairing) -> Proof:
        proof, differences = Proof(reason), pairing.differences
        if terms is not None:
            pairs = descent(terms[0], terms[1], terms[2], differences)
            while pairs[-1][0] in pairing.refusals:
                old, new, path = pairing.refusals.pop(pairs[-1][0])
                pairs += descent(old, new, path, differences)
            add_leads(proof, pairs, self.old_roots, self.new_roots)
            proof.is_beyond_testing = what_differs(pairs) != ""
            proof.reason = what_differs(pairs) or reason
            nearest = proof.after.unproved or proof.before.unproved
            proof.reason += f", at `{format_inst(nearest[0])}`" if nearest else ""
        return proof

    def _uncovered(self, hazard: Hazard) -> Proof:
        kind = hazard.subject.head.opcode
        proof = Proof(f"{_HAZARDS[kind]}, at `{format_inst(hazard.inst)}`")
        proof.is_beyond_testing = kind not in trace.TESTABLE or (
            kind == trace.COMPUTABLE and hazard.inst.op not in MAY_FAIL
        )
        both = self.algebra.composites.pack([hazard.subject, hazard.path])
        add_leads(proof, [(both, both)], self.old_roots, self.new_roots)
        proof.before.unproved, proof.after.unproved = [], [hazard.inst]
        return proof
