"""Make the plan of an ubershader. This is the only step that reads it into IR, and its time is linear."""

from __future__ import annotations

from spirula._core.analysis.float_modes import needs_pins
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import Decoration, op, specs
from spirula._core.hints import Final, final
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.debuginfo import is_non_semantic
from spirula._core.ir.module import Module, declares_unknown
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.ir.phis import edges_of
from spirula._core.optimize import passes
from spirula._core.optimize.calls.program import Program
from spirula._core.optimize.context import Context
from spirula._core.optimize.control.dead_code import OBSERVABLE
from spirula._core.optimize.driver import has_continuations
from spirula._core.optimize.module import marks
from spirula._core.optimize.module.dead_globals import needed_without_code
from spirula._core.optimize.options import Options
from spirula._core.optimize.values.disguise import disguise_future_constants
from spirula._core.optimize.work import ModuleWork
from spirula._core.semantics.values import mask
from spirula._core.variants.choices import Choices
from spirula._core.variants.constraints import Constraints
from spirula._core.variants.cutting import Cutter
from spirula._core.variants.grouping import Grouping, markers_of, operands_of
from spirula._core.variants.nodes import Nodes
from spirula._core.variants.plan import Edge, Entry, Group, Phi, Plan, Routine, Stretch
from spirula._core.variants.stretches import Extent, continued_loop, find_extents


def prepare(binary: bytes, options: Options) -> Plan | None:
    """None for a module with parts whose ties to each other we don't know."""
    module = read_module(binary)
    has_unknown_set = any(specs.is_unknown_set(imported.text) for imported in module.imports)
    if has_unknown_set or declares_unknown(module) or has_continuations(module):
        return None
    is_opaque = _tidy(module, options)
    tidied = write_module(module)
    module.release()
    module = read_module(tidied)
    program = Program(module, {function for index, function in enumerate(module.functions) if is_opaque[index]})
    plan = _Planner(tidied, Context(module, options), program).run()
    module.release()
    return plan


def _tidy(module: Module, options: Options) -> list[bool]:
    """Run the passes that all others count on. Returns which functions are opaque, since their names may go."""
    least = Options("O0", opaque=options.opaque)
    least.strip_debug, least.illegal_pointers = options.strip_debug, options.illegal_pointers
    work = ModuleWork(module, least)
    for row in passes.DECLARATIONS + passes.PREPARATION:
        if row.is_wanted(least):
            row.run(work)
    marks.unpin_invariants(work)
    for function in module.functions:
        choices = Choices(work.context, function, is_opaque=function in work.program.opaque)
        disguise_future_constants(module, function, choices.may_become_known)
    return [function in work.program.opaque for function in module.functions]


@final
class _Planner:
    def __init__(self, binary: bytes, context: Context, program: Program) -> None:
        module = context.module
        self.module: Final = module
        self.context: Final = context
        self.program: Final = program
        self.plan: Final = Plan(context.floats, module.bound, freezes_all=context.options.freeze_spec_constants)
        self.insts: Final = _with_markers(module.instructions())
        self.has_markers: Final = any(inst.loc is not None for inst in self.insts)
        self.cutter: Final = Cutter(binary, self.insts)
        self.groups: Final = Grouping(self.cutter.count)
        self.nodes: Final = Nodes(self.plan, self.groups)
        self.stretch_of: Final[dict[Block, Stretch]] = {}

    def run(self) -> Plan:
        module, plan, groups = self.module, self.plan, self.groups
        for function in self.program.graph.bottom_up:
            if function not in self.program.opaque and function not in self.program.recursive:
                self.context.summarize(function)
        self.group_declarations()
        outlines = [self.outline(function) for function in module.functions]
        if needs_pins(module):
            from spirula._core.analysis.invariance import pin_invariants

            open_functions = [function for function in module.functions if function not in self.program.opaque]
            pin_invariants(module, self.context.regions, open_functions)
        self.nodes.add_all(self.insts)
        for index, function in enumerate(module.functions):
            plan.routines.append(self.routine(function, outlines[index][0], outlines[index][1]))
        self.link_groups()
        self.cut_declarations()
        constraints = Constraints(module, self.nodes.kinds)
        plan.sizes = [self.nodes.of(inst) for inst in constraints.sizes]
        plan.constrained = [self.nodes.of(inst) for inst in constraints.constrained]
        plan.computed = [self.nodes.of(inst) for inst in constraints.computed]
        plan.roots, plan.group_count = groups.roots, groups.count
        return plan

    # Groups

    def group_declarations(self) -> None:
        module, groups = self.module, self.groups
        for inst in [inst for inst in module.sources if inst.op == op.String] + module.globals:
            groups.put(inst, groups.new())
        for inst in module.globals:
            if inst.op == op.TypeForwardPointer:
                groups.put(inst, groups.of(inst.args[0]))
            spec_id = inst.decoration(Decoration.SpecId)
            if spec_id is not None:
                groups.owners[spec_id.position] = groups.new()

    def outline(self, function: Function) -> tuple[Choices, list[Extent]]:
        """Find the function's stretches, and give each of its instructions a group."""
        groups = self.groups
        own = groups.new()
        for inst in _with_markers([function.inst, *function.parameters]):
            groups.put(inst, own)
        choices = Choices(self.context, function, is_opaque=function in self.program.opaque)
        self.nodes.kinds.update(choices.kinds)
        for block in function.blocks:
            for inst in block.insts:
                if inst.op == op.Phi or inst in choices.kinds:
                    groups.keep_operands_apart(inst)
        extents = find_extents(function.blocks, choices)
        for extent in extents:
            stretch = Stretch(self.plan.stretch_count, extent.blocks[0].label.id, groups.new(), groups.new())
            self.plan.stretch_count += 1
            for block in extent.blocks:
                self.stretch_of[block] = stretch
        for extent in reversed(extents):
            self.group_stretch(extent, choices, keeps_all=function in self.program.opaque)
        return choices, extents

    def group_stretch(self, extent: Extent, choices: Choices, *, keeps_all: bool) -> None:
        groups, first, last = self.groups, extent.blocks[0], extent.blocks[-1]
        stretch = self.stretch_of[first]
        insts = _with_markers([inst for block in extent.blocks for inst in [block.label, *block.insts]])
        given: dict[Inst, Group] = {}
        for inst in insts:
            if inst in choices.kinds or (inst.op == op.Phi and inst.block is first):
                given[inst] = groups.new()
            elif keeps_all or _is_control(inst) or self.has_effects(inst):
                given[inst] = stretch.roots
        start = insts[0].position
        for header, merge in extent.sealed:
            inside = insts[_ending_of(header).position - start : _last_phi(merge).position - start + 1]
            # Without the markers inside, what follows would have the wrong line.
            is_needed = self.has_markers or any(not _is_control(inst) and self.has_effects(inst) for inst in inside)
            group = stretch.roots if is_needed else groups.new()
            for inst in inside:
                given[inst] = group
        given[first.label] = stretch.label_group
        if last.successors and not choices.is_left_alone(last):
            given[last.terminator] = groups.new()
        groups.divide(insts, given, stretch.roots)

    def has_effects(self, inst: Inst) -> bool:
        return inst.id == 0 or self.context.effects(inst) & OBSERVABLE != 0 or is_non_semantic(inst)

    def link_groups(self) -> None:
        groups, nodes = self.groups, self.nodes
        needed = needed_without_code(self.module, self.context.options)
        needed += [function.inst for function in self.program.pinned]
        if self.context.options.opaque:  # The optimizer will look for their names, even if they are only declared.
            needed += [function.inst for function in self.program.opaque]
        wants: dict[Group, dict[Inst, None]] = {groups.roots: dict.fromkeys(needed)}
        for inst in self.insts:
            group, operands = groups.of(inst), operands_of(inst)
            if group.phi is not None or group.spec is not None:  # A variant decides which of its `args` it needs.
                operands = [inst.type] + [arg for each in inst.annotations for arg in each.args if arg.id]
            elif inst.op == op.Label:  # Only writing shows whether it stays, which is too late for what decorates it.
                group = self.stretch_of[inst.parent].roots
            if inst.op != op.EntryPoint and inst.op != op.ConditionalEntryPointINTEL:
                wants.setdefault(group, {}).update(dict.fromkeys(operands))
        for group, wanted in wants.items():
            group.choices = [nodes.of(inst) for inst in wanted if inst in nodes.kinds]
            needs = dict.fromkeys([groups.of(inst) for inst in wanted if inst not in nodes.kinds])
            group.needs = [other for other in needs if other is not group]

    # Bytes

    def cut_declarations(self) -> None:
        module, plan, cutter = self.module, self.plan, self.cutter
        after = max([inst.position for inst in module.memory_model]) + 1
        plan.opening = cutter.before(after)
        for entry in module.entry_points:
            data, interface = cutter.between(after, after + 1), [self.nodes.of(each) for each in entry.interface]
            plan.entries.append(Entry(entry.inst.op, data[4 : len(data) - 4 * len(interface)], interface))
            after += 1
        sections = plan.declarations
        for index, function in enumerate(module.functions):
            sections += cutter.spans(after, _start_of(function.inst), self.nodes, {})
            sections, after = plan.routines[index].trailing, function.end.position + 1
        sections += cutter.spans(after, cutter.count + 1, self.nodes, {})

    def routine(self, function: Function, choices: Choices, extents: list[Extent]) -> Routine:
        end = [function.inst, *function.parameters][-1].position + 1
        routine = Routine(self.groups.of(function.inst), self.cutter.between(_start_of(function.inst), end))
        routine.group.routine = routine
        for extent in extents:
            stretch = self.stretch_of[extent.blocks[0]]
            self.fill(stretch, extent, choices)
            if choices.is_regular:
                self.connect(stretch, extent, choices)
            routine.stretches.append(stretch)
        return routine

    def fill(self, stretch: Stretch, extent: Extent, choices: Choices) -> None:
        cutter, nodes, first, last = self.cutter, self.nodes, extent.blocks[0], extent.blocks[-1]
        stretch.opening = cutter.between(_start_of(first.label), first.label.position + 1)
        for inst in first.phis():
            edges = [
                Edge(nodes.of(value), self.stretch_of[source], source.label.id, is_back=source.index >= first.index)
                for value, source in edges_of(inst)
            ]
            self.groups.of(inst).phi = Phi(nodes.of(inst), stretch, edges)
        stretch.choices = [nodes.of(inst) for block in extent.blocks for inst in block.insts if inst in choices.kinds]
        stays_apart = self.has_markers or first.is_loop_header
        stretch.may_join = not stays_apart and all(inst in choices.kinds for inst in first.phis())
        end = last.terminator.position + 1
        if last.successors and not choices.is_left_alone(last):
            stretch.branch = cutter.spans(end - 1, end, nodes, {})[0]
            stretch.declaration = cutter.between(_ending_of(last).position, end - 1)
            end = _ending_of(last).position
        seams = {_ending_of(header).position: header.label for header, _ in extent.sealed}
        stretch.spans = cutter.spans(first.label.position + 1, end, nodes, seams)

    def connect(self, stretch: Stretch, extent: Extent, choices: Choices) -> None:
        stretch_of, first, last = self.stretch_of, extent.blocks[0], extent.blocks[-1]
        branch = last.terminator
        stretch.targets = [stretch_of[target] for target in last.successors if target.index > last.index]
        if first.is_loop_header and continued_loop(first, choices) is None:
            stretch.merge, stretch.continuation = stretch_of[first.merge_block], stretch_of[first.continue_block]
            stretch_of[first.continue_block].loop = stretch
        elif last.merge is not None:
            stretch.merge = stretch_of[last.merge_block]
            stretch.is_switch = stretch_of[last.merge_block].ends_switch = branch.op == op.Switch
        elif (header := choices.constructs.around(last).header) is not None:
            if header.is_if_header and header.merge_block in last.successors:
                stretch.leaves = stretch_of[header]
        if stretch.is_switch or last in choices.branches:
            stretch.selector = self.nodes.of(branch.condition)
        if last in choices.branches and branch.op == op.Switch:
            stretch.default = stretch_of[branch.default_target]
            for value, target in branch.cases():
                stretch.cases.setdefault(value & mask(branch.condition.type.width), stretch_of[target])
        elif last in choices.branches:
            stretch.default, stretch.cases = stretch_of[branch.true_target], {0: stretch_of[branch.false_target]}


def _with_markers(insts: list[Inst]) -> list[Inst]:
    return [each for inst in insts for each in (*markers_of(inst), inst)]


def _start_of(inst: Inst) -> int:
    return inst.position - len(markers_of(inst))


def _ending_of(block: Block) -> Inst:
    return block.merge or block.terminator


def _last_phi(block: Block) -> Inst:
    """Or the label, if there is none."""
    return [block.label, *block.phis()][-1]


def _is_control(inst: Inst) -> bool:
    """A label, a merge instruction, a branch or OpUnreachable."""
    return inst.type is NOTHING and (op.LoopMerge <= inst.op <= op.Switch or inst.op == op.Unreachable)
