"""The pass table: the whole optimizer, in the order in which it runs. The flags and the manual are made from it.

DECLARATIONS, then PROGRAM
if any function pass is wanted:
    PREPARATION
    up to 3 times:
        for each function, callees first:
            INLINING
            if the function has changed:   BEFORE_ROUNDS, up to 8 times ROUND, AFTER_ROUNDS
            PARAMETERS
        WHOLE_PROGRAM, which says which functions have changed
REWRITES, then FINISH
"""

from __future__ import annotations

from spirula._core.hints import Callable, Final
from spirula._core.optimize.calls import (
    dead_values,
    endings,
    guards,
    inline_policy,
    members,
    parameters,
    signatures,
    variants,
)
from spirula._core.optimize.control import (
    block_joining,
    common_arms,
    dead_branches,
    dead_code,
    flag_tests,
    jump_threading,
    nested_breaks,
    selects,
    sinking,
)
from spirula._core.optimize.loops import filled_arrays, invariant_code, unroll_policy
from spirula._core.optimize.memory import copies, dead_stores, gathering, privates, promotion, splitting
from spirula._core.optimize.module import constants, dead_globals, marks, stripping
from spirula._core.optimize.options import (
    CAPABILITIES,
    CONSTANTS,
    CONTROL,
    DEAD_CODE,
    GLOBALS,
    INLINE,
    INTERFACES,
    LOOP_INVARIANTS,
    MEMORY,
    SIGNATURES,
    SPLIT_ARRAYS,
    SPLIT_STRUCTS,
    SWITCH_ON_INDICES,
    UNROLL,
    VALUES,
    Options,
)
from spirula._core.optimize.pass_kinds import FIRST_ROUND, MEMORY_ROUNDS, FunctionPass, ModulePass, Pass
from spirula._core.optimize.translators import bounds, references, selections, spirv_cross, struct_results
from spirula._core.optimize.values import disguise, loop_constants, matrix_chains, numbering, regrouping, struct_phis
from spirula._core.optimize.work import (
    CFG,
    CONSTRUCTS,
    CONTROL_FLOW,
    DOMINATORS,
    EDITOR,
    LOOPS,
    UNIFORMITY,
    USES,
    ModuleWork,
)
from spirula._core.rewrite.capabilities.trimming import trim_capabilities
from spirula._core.rewrite.values import forget_local_operands


def _always(_: Options) -> bool:
    return True


def _moves_bindings(options: Options) -> bool:
    renumbers = SPLIT_ARRAYS in options.sweeps or "resolve-binding-conflicts" in options.sweeps
    return renumbers or len(options.rebind) > 0 or len(options.switch_descriptorset) > 0


def _rewrite(file: str, function: str) -> Callable[[ModuleWork], None]:
    """A function in `rewrites`, imported when it is needed, since most runs ask for none."""

    def run(work: ModuleWork) -> None:
        from importlib import import_module

        getattr(import_module(f"spirula._core.optimize.rewrites.{file}"), function)(work)

    return run


def _lent(name: str) -> Callable[[ModuleWork], None]:
    """A function of the legalizer, which is a layer above. It must come before any pass that asks for an analysis."""
    return lambda work: work.options.lent[name](work.module)


# fmt: off
DECLARATIONS: Final[list[ModulePass]] = [
    ModulePass("notes", lambda work: forget_local_operands(work.module),
        "Detach non-semantic instructions from labels and other things that no pass keeps track of.",
        when=_always),
    ModulePass("entry", dead_globals.keep_entry_point,
        "With --entry, remove the other entry points.",
        when=lambda options: options.entry is not None),
    ModulePass("strip-nonsemantic", lambda work: stripping.strip_non_semantic(work.module),
        "With --strip-nonsemantic, remove what is only there for other tools.",
        when=lambda options: options.strip_nonsemantic),
    ModulePass("specialize", lambda work: constants.specialize(work.module, work.options),
        "Specialization: freeze the constants that were given values, and set new defaults.",
        when=lambda options: options.specializes),
    ModulePass("fold-constants", lambda work: constants.fold_fixed_expressions(work.module),
        "Constant folding, of the specialization expressions whose operands are fixed.",
        sweeps=[CONSTANTS], when=lambda options: options.specializes, flags="fold-spec-const-op-composite"),
    ModulePass("merge-constants", lambda work: constants.merge_constants(work.module),
        "Constant pooling: equal constants become one.",
        sweeps=[CONSTANTS], when=lambda options: options.specializes, flags="unify-const remove-duplicates"),
    ModulePass("remove-dont-inline", _rewrite("hints", "remove_dont_inline"),
        "Take DontInline off every function.",
        rewrite_flags="remove-dont-inline"),
    ModulePass("rebind", _rewrite("bindings", "move_resources"),
        "With --rebind or --switch-descriptorset, move resources to other bindings.",
        when=lambda options: len(options.rebind) > 0 or len(options.switch_descriptorset) > 0),
    ModulePass(SPLIT_STRUCTS, _lent(SPLIT_STRUCTS),
        "Give each member of a struct of resources a variable and a binding of its own.",
        rewrite_flags=SPLIT_STRUCTS),
    ModulePass("fold-indices", _lent("fold-indices"),
        "Before arrays of descriptors are split, unroll and clone what their indices depend on.",
        when=lambda options: SPLIT_ARRAYS in options.sweeps),
    ModulePass(SWITCH_ON_INDICES, _lent(SWITCH_ON_INDICES),
        "Put each access to an array of descriptors at a run-time index under a switch over its elements.",
        rewrite_flags=SWITCH_ON_INDICES),
    ModulePass("unread-outputs", _rewrite("unread_outputs", "remove_unread_outputs"),
        "With `build --pipeline`, remove the outputs that the next stage doesn't read.",
        when=lambda options: options.keep_outputs is not None),
    ModulePass("strip-debug", lambda work: stripping.strip_debug(work.module, keep_declared=work.options.keeps_names),
        "With --strip-debug, remove names, lines, sources and debug info.",
        when=lambda options: options.strip_debug),
]

PROGRAM: Final[list[ModulePass]] = [
    ModulePass("dead-functions", lambda work: work.program.remove_unused_functions(),
        "Dead function elimination: remove the functions that no entry point or export calls.",
        sweeps=[GLOBALS], when=lambda options: options.entry is not None, own_flags="eliminate-dead-functions"),
]

PREPARATION: Final[list[ModulePass]] = [
    ModulePass("pin-invariants", marks.pin_invariants,
        "Backward slicing: mark what feeds an Invariant output or a precise value, which is then left as written.",
        when=_always),
    ModulePass("non-uniform", marks.mark_non_uniform_accesses,
        "Taint propagation: carry NonUniform from an index to the accesses that it chooses.",
        when=lambda options: not options.is_non_uniform_spread),
    ModulePass("unreachable", dead_branches.remove_idle_code,
        "Unreachable code elimination, which also puts the blocks in structural order.",
        when=_always),
    ModulePass("pass-members", members.pass_members,
        "Argument promotion: pass the members that a function uses, and not the variable that they are in.",
        sweeps=[SIGNATURES]),
    ModulePass("by-value", parameters.pass_by_value,
        "Argument promotion: pass values where a front end passed pointers to them.",
        sweeps=[SIGNATURES]),
]

INLINING: Final[list[FunctionPass]] = [
    FunctionPass("inliner", inline_policy.inline_chosen_calls,
        "Inlining, of a function's only call and of calls that cost more than their callee.",
        sweeps=[INLINE], flags="inline-entry-points-opaque"),
]

BEFORE_ROUNDS: Final[list[FunctionPass]] = [
    FunctionPass("expand-copies", splitting.expand_local_copies,
        "Copy lowering: a copy to or from a local variable becomes a load and a store.",
        sweeps=[MEMORY], keeps=CONTROL_FLOW),
]

ROUND: Final[list[FunctionPass]] = [
    FunctionPass("sroa", splitting.split_aggregates,
        "Scalar replacement of aggregates: the members and elements of a local get variables of their own.",
        sweeps=[MEMORY], keeps=CONTROL_FLOW, rounds=MEMORY_ROUNDS, flags="scalar-replacement eliminate-dead-members"),
    FunctionPass("mem2reg", promotion.promote_locals,
        "SSA construction: local variables become values and phis.",
        sweeps=[MEMORY], needs=DOMINATORS, keeps=CONTROL_FLOW, rounds=MEMORY_ROUNDS,
        flags="ssa-rewrite convert-local-access-chains eliminate-local-single-block eliminate-local-single-store "
        "eliminate-local-multi-store"),
    FunctionPass("struct-phis", struct_phis.split_struct_phis,
        "Scalar replacement of the structs that pass through phis.",
        sweeps=[VALUES], needs=USES, keeps=CONTROL_FLOW),
    FunctionPass("sccp", loop_constants.propagate_loop_constants,
        "Sparse conditional constant propagation, for the constants that go round a loop.",
        sweeps=[VALUES], keeps=CONTROL_FLOW, rounds=FIRST_ROUND, flags="ccp"),
    FunctionPass("gvn", numbering.number_values,
        "Global value numbering, with constant folding, the rewrite rules and store-to-load forwarding.",
        sweeps=[VALUES], needs=DOMINATORS | LOOPS | CONSTRUCTS, keeps=CONTROL_FLOW, is_complete=False,
        flags="simplify-instructions redundancy-elimination local-redundancy-elimination combine-access-chains "
        "eliminate-insert-extract reduce-load-size strength-reduction"),
    FunctionPass("dead-branches", dead_branches.remove_dead_branches,
        "Branch folding: remove the edges that are never taken, and the constructs that make no choice.",
        sweeps=[CONTROL, VALUES], when=lambda options: "gvn" in options.sweeps, needs=CFG,
        flags="eliminate-dead-branches cfg-cleanup"),
    FunctionPass("gather-copies", gathering.gather_copies,
        "Store merging: one store for an array that is copied part by part.",
        sweeps=[MEMORY], keeps=CONTROL_FLOW, rounds=MEMORY_ROUNDS),
    FunctionPass("array-copies", copies.propagate_copies,
        "Copy propagation: read the original where a local array or struct is only a copy.",
        sweeps=[MEMORY], needs=DOMINATORS | LOOPS | UNIFORMITY, keeps=CONTROL_FLOW, rounds=MEMORY_ROUNDS,
        flags="copy-propagate-arrays"),
    FunctionPass("filled-arrays", filled_arrays.compute_elements_in_place,
        "Rematerialization: compute an element where it is read, if a loop fills a large array from its counter.",
        sweeps=[MEMORY], needs=DOMINATORS | LOOPS | UNIFORMITY, keeps=CONTROL_FLOW, rounds=MEMORY_ROUNDS),
    FunctionPass("dse", dead_stores.remove_dead_stores,
        "Dead store elimination: remove a store that is overwritten before anything can see it.",
        sweeps=[DEAD_CODE], keeps=CONTROL_FLOW),
    FunctionPass("adce", dead_code.remove_dead_code,
        "Aggressive dead code elimination, of instructions, components, selections and loops.",
        sweeps=[DEAD_CODE], needs=CONSTRUCTS, flags="eliminate-dead-code-aggressive vector-dce eliminate-dead-inserts"),
    FunctionPass("matrix-chains", matrix_chains.regroup_matrix_chains,
        "Reassociation: with --fast-math, apply matrices to a vector one after the other.",
        sweeps=[VALUES], needs=USES | LOOPS, keeps=CONTROL_FLOW),
    FunctionPass("regroup", regrouping.regroup_integers,
        "Reassociation, of integer sums and products: the operands that vary least meet first.",
        sweeps=[VALUES], needs=LOOPS, keeps=CONTROL_FLOW, rounds=FIRST_ROUND),
    FunctionPass("two-way-switches", flag_tests.branch_on_selectors,
        "Branch folding, of a switch on a select of two constants.",
        sweeps=[CONTROL], needs=CFG | CONSTRUCTS),
    FunctionPass("thread-jumps", jump_threading.thread_jumps,
        "Jump threading: leave a loop or a switch where a flag for that is set.",
        sweeps=[CONTROL], needs=CONSTRUCTS | DOMINATORS | USES),
    FunctionPass("thread-arms", flag_tests.move_arms_to_flags,
        "Jump threading: run an arm of an `if` on the one edge that sets its flag.",
        sweeps=[CONTROL], needs=CONSTRUCTS | DOMINATORS),
    FunctionPass("common-arms", common_arms.hoist_from_both_arms,
        "Code hoisting: compute before an `if` what both arms start by computing.",
        sweeps=[VALUES], needs=CFG, keeps=CONTROL_FLOW, rounds=FIRST_ROUND),
    FunctionPass("selects", selects.convert_branches,
        "If-conversion: a small `if` without effects becomes selects.",
        sweeps=[CONTROL], needs=EDITOR, flags="if-conversion"),
    FunctionPass("join-blocks", block_joining.straighten,
        "Block merging: join blocks that always run together, and skip empty ones.",
        sweeps=[CONTROL], needs=EDITOR, flags="merge-blocks"),
    FunctionPass("early-returns", guards.merge_early_returns,
        "Return merging, where an `else` can stand for an early return in a function that stays.",
        sweeps=[CONTROL], needs=CONSTRUCTS, rounds=FIRST_ROUND),
    FunctionPass("nested-breaks", nested_breaks.lift_nested_breaks,
        "Flag insertion: a break from inside nested `if`s no longer needs its switch, if that has only a default.",
        sweeps=[CONTROL], needs=CFG | CONSTRUCTS),
    FunctionPass("call-variants", variants.inline_what_frees,
        "Function specialization: inline a call that its constants make small, or that keeps an array copied.",
        sweeps=[INLINE]),
    FunctionPass("unroller", unroll_policy.unroll_loops,
        "Full unrolling, of loops with a known trip count, or that can't go round twice.",
        sweeps=[UNROLL], needs=LOOPS | CONSTRUCTS | USES,
        flags="loop-unroll loop-unroll-partial loop-peeling loop-peeling-threshold"),
    FunctionPass("licm", invariant_code.hoist_invariants,
        "Loop-invariant code motion, of arithmetic, loads and fetches.",
        sweeps=[LOOP_INVARIANTS], needs=LOOPS,
        flags="loop-invariant-code-motion loop-unswitch loop-fission loop-fusion"),
]

AFTER_ROUNDS: Final[list[FunctionPass]] = [
    FunctionPass("short-selections", selections.shorten_selections,
        "For SPIRV-Cross, end an `if` where the only arm that goes on begins.",
        sweeps=[CONTROL], needs=DOMINATORS),
    FunctionPass("sink", sinking.sink_into_branches,
        "Code sinking: compute a value in the only branch that uses it.",
        sweeps=[VALUES], needs=DOMINATORS | LOOPS, keeps=CONTROL_FLOW, flags="code-sink"),
    FunctionPass("stray-accesses", bounds.remove_stray_accesses,
        "For translators, remove a load or store whose constant index is past the end of a local array.",
        sweeps=[VALUES], needs=USES, keeps=CONTROL_FLOW),
    FunctionPass("disguise", disguise.disguise_in_function,
        "Put a copy in place of a constant operand, such as an index past the end, that a validator would refuse.",
        when=_always, keeps=CONTROL_FLOW),
]

PARAMETERS: Final[list[FunctionPass]] = [
    FunctionPass("dead-parameters", signatures.drop_unused_parameters,
        "Dead argument elimination.",
        sweeps=[SIGNATURES], keeps=CONTROL_FLOW),
]

WHOLE_PROGRAM: Final[list[ModulePass]] = [
    ModulePass("privates", privates.simplify_privates,
        "Global variable optimization: a Private variable becomes a local or a constant, and an unread one goes.",
        sweeps=[MEMORY], flags="private-to-local"),
    ModulePass("dead-values", dead_values.remove_dead_values,
        "Interprocedural dead code elimination, of what only feeds itself through calls or shared memory.",
        sweeps=[SIGNATURES]),
    ModulePass("dead-results", signatures.drop_unused_results,
        "Dead return value elimination, of whole results and of members.",
        sweeps=[SIGNATURES]),
    ModulePass("constant-arguments", signatures.propagate_constant_arguments,
        "Interprocedural constant propagation, for a parameter that every call gives the same constant.",
        sweeps=[SIGNATURES]),
]

REWRITES: Final[list[ModulePass]] = [
    ModulePass(SPLIT_ARRAYS, _rewrite("descriptor_arrays", "split_descriptor_arrays"),
        "Give each element of an array of descriptors a binding of its own, counting up from the array's.",
        rewrite_flags=SPLIT_ARRAYS),
    ModulePass("combine-samplers", _rewrite("combine_samplers", "combine_requested"),
        "With --convert-to-sampled-image, make an image and a sampler one combined image sampler.",
        when=lambda options: len(options.convert_to_sampled_image) > 0),
    ModulePass("split-combined-image-sampler", _rewrite("split_samplers", "split_combined"),
        "Replace each combined image sampler by an image and a sampler at its binding.",
        rewrite_flags="split-combined-image-sampler"),
    ModulePass("resolve-binding-conflicts", _rewrite("bindings", "resolve_conflicts"),
        "Move a sampler that shares its binding to the next one, and push later bindings on to make room.",
        rewrite_flags="resolve-binding-conflicts"),
    ModulePass("eliminate-dead-input-components", _rewrite("input_arrays", "shorten_input_arrays"),
        "Shorten a vertex shader's input arrays to the last element that it reads.",
        rewrite_flags="eliminate-dead-input-components"),
    ModulePass("relax-float-ops", _rewrite("precision", "relax_float_operations"),
        "Mark 32-bit float operations RelaxedPrecision, except precise and invariant ones.",
        rewrite_flags="relax-float-ops"),
    ModulePass("convert-relaxed-to-half", _rewrite("precision", "convert_relaxed_to_half"),
        "Do RelaxedPrecision arithmetic in 16-bit floats.",
        rewrite_flags="convert-relaxed-to-half"),
]

FINISH: Final[list[ModulePass]] = [
    ModulePass("unpin-invariants", marks.unpin_invariants,
        "Take away the marks of `pin-invariants`.",
        when=_always),
    ModulePass("undefined-stores", dead_stores.remove_undefined_stores,
        "Dead store elimination, of the undefined values that are stored in a local which has stayed in memory.",
        sweeps=[VALUES]),
    ModulePass("wrap-kills", lambda work: endings.wrap_kills(work.context, work.open_functions()),
        "Outlining, of each OpKill or OpTerminateInvocation that a continue construct can reach.",
        own_flags="wrap-opkill"),
    ModulePass("merge-returns", lambda work: endings.merge_returns(work.context, work.open_functions()),
        "Return merging: leave each function one return.",
        own_flags="merge-return"),
    ModulePass("struct-results", struct_results.return_through_pointers,
        "For SPIRV-Cross and glslang, return a struct through a pointer if a caller computes precise values.",
        sweeps=[SIGNATURES]),
    ModulePass("local-references", references.localize_references,
        "Rematerialization, for naga, of a pointer or handle that is used outside the construct that makes it.",
        sweeps=[VALUES, MEMORY, CONTROL, INLINE]),
    ModulePass("copy-parameters", spirv_cross.copy_converted_parameters,
        "For SPIRV-Cross, copy a parameter that is used in another precision than its own.",
        sweeps=[VALUES, MEMORY, SIGNATURES]),
    ModulePass("defined-results", spirv_cross.define_results,
        "For SPIRV-Cross, return zero in place of an undefined value.",
        sweeps=[VALUES, MEMORY, SIGNATURES]),
    ModulePass("repeated-names", spirv_cross.drop_repeated_names,
        "For SPIRV-Cross, take a name that is used twice from a value, or from a struct that isn't the block.",
        sweeps=[INLINE, UNROLL]),
    ModulePass("dead-variables", dead_globals.remove_dead_globals,
        "Dead variable elimination, of the module-scope variables that nothing uses or lists.",
        own_flags="eliminate-dead-variables"),
    ModulePass("dead-constants", dead_globals.remove_dead_globals,
        "Dead constant elimination, of specialization constants too.",
        own_flags="eliminate-dead-const"),
    ModulePass("dead-globals", dead_globals.remove_dead_globals,
        "Global dead code elimination, of variables, types, constants and strings.",
        sweeps=[GLOBALS], when=lambda options: options.entry is not None, flags="eliminate-dead-code-aggressive"),
    ModulePass("interface-lists", dead_globals.unlist_unused_variables,
        "Unlist the variables that an entry point doesn't use. Outputs stay, so stages still match.",
        sweeps=[INTERFACES],
        flags="eliminate-dead-code-aggressive remove-unused-interface-variables "
        "remove-unused-interface-variables-pass"),
    ModulePass("collisions", _rewrite("bindings", "warn_of_collisions"),
        "Warn if a rewrite has moved two resources of one entry point to one binding.",
        when=_moves_bindings),
    ModulePass("trim-capabilities", lambda work: trim_capabilities(work.module),
        "Remove unused capabilities, extensions and imports.",
        sweeps=[CAPABILITIES], flags="trim-capabilities"),
    ModulePass("canonicalize-ids", _rewrite("canonical_ids", "choose_ids"),
        "Choose ids by content, so that a set of variants compresses well.",
        rewrite_flags="canonicalize-ids"),
]
# fmt: on


def all_passes() -> list[Pass]:
    return [
        *DECLARATIONS,
        *PROGRAM,
        *PREPARATION,
        *INLINING,
        *BEFORE_ROUNDS,
        *ROUND,
        *AFTER_ROUNDS,
        *PARAMETERS,
        *WHOLE_PROGRAM,
        *REWRITES,
        *FINISH,
    ]
