"""Making every logical pointer and handle legal: find the instances, write a function for each, drop what is left."""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, op
from spirula._core.hints import Callable
from spirula._core.ir.blocks import Block, Function
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.legalize.emit.bodies import BodyWriter
from spirula._core.legalize.emit.calls import result_type
from spirula._core.legalize.emit.debugging import Descriptions
from spirula._core.legalize.emit.frame import Frame, Output
from spirula._core.legalize.emit.leftovers import drop_leftovers
from spirula._core.legalize.emit.qualifiers import qualify_variables
from spirula._core.legalize.emit.references import Tokens
from spirula._core.legalize.options import Change, Options
from spirula._core.legalize.refusals import place_name, plain_refusal
from spirula._core.legalize.trace.carriers import MAX_CELLS, CarrierTypes, is_aggregate
from spirula._core.legalize.trace.instances import Instance
from spirula._core.legalize.trace.knowledge import Knowledge
from spirula._core.legalize.trace.places import GLOBAL, Fact, TracedPlace
from spirula._core.legalize.trace.solver import Solver
from spirula._core.rewrite.clone import set_return_type
from spirula._core.rewrite.interfaces import update_interfaces


def legalize_pointers(
    module: Module, survey: Callable[[], Knowledge], options: Options, changes: list[Change]
) -> dict[Block, list[Inst]]:
    """Returns `Output.switches`. `survey` is called again whenever the module has had to change."""
    solver = _solve(survey, options, changes)
    carriers = solver.known.carriers
    known, instances = solver.known, solver.live_instances()
    _keep_tokens_exact(module, carriers)
    qualify_variables(known, instances, changes)
    first_new = len(module.globals)
    output = Output(known, Tokens(known, _most_slots(known, instances)), options, changes)
    by_function = _declare_functions(output, instances)
    _renew_variables(output, instances)
    descriptions = Descriptions(module)
    for instance in instances:
        BodyWriter(Frame(output, instance), descriptions).write()
    functions: list[Function] = []
    for function in module.functions:
        functions += [output.functions[instance] for instance in by_function.get(function, [])]
        if function not in by_function:
            output.renewed[function.inst] = NOTHING
            changes.append(Change("unused-function", f"dropped {quoted(function.inst)}", "nothing calls it"))
    module.set_functions(functions)
    drop_leftovers(module, carriers, output.renewed, first_new)
    update_interfaces(module)
    return output.switches


def check_sizes(carriers: CarrierTypes) -> None:
    """Each cell is traced on its own, and structs that share members can double their cells at every level."""
    for aggregate in carriers.aggregates:
        if carriers.cells(aggregate) > MAX_CELLS:
            message = f"the members of {quoted(aggregate)} hold more than {MAX_CELLS:,} pointers and handles"
            raise plain_refusal(aggregate, "too-many-places", message, "keep them in arrays, which have no such limit")


def _solve(survey: Callable[[], Knowledge], options: Options, changes: list[Change]) -> Solver:
    prefers_copies = False
    while True:
        solver = Solver(survey(), options.limits, allow_copies=options.allow_copies, prefers_copies=prefers_copies)
        solver.solve()
        if solver.wants_copies:
            prefers_copies = True
        elif solver.flow.promotions:
            _make_private(solver.known.module, list(solver.flow.promotions), changes)
        else:
            return solver


def _make_private(module: Module, variables: list[Inst], changes: list[Change]) -> None:
    """The access chains on them keep saying Function, which the rewriting corrects like any other wrong class."""
    stores: dict[Function, list[Inst]] = {}
    for variable in variables:
        reason = "a pointer to it goes where it can't be passed along"
        changes.append(Change("private-variable", f"made {quoted(variable)} a Private variable", reason, variable))
        initializing = stores.setdefault(variable.parent.function, [])
        if variable.initializer is not None:
            initializing.append(Inst(op.Store, NOTHING, [variable, variable.initializer]))
        variable.args = [literal(StorageClass.Private)]
        variable.type = module.types.pointer(StorageClass.Private, variable.data_type)
        variable.block = variable.loc = None
        module.globals.append(variable)
    for function, initializing in stores.items():
        entry = function.entry
        entry.insts = [inst for inst in entry.insts if inst.block is not None]
        entry.insert(0, initializing)


def _keep_tokens_exact(module: Module, carriers: CarrierTypes) -> None:
    """Tags and indices need all their bits, so what will hold them can't have relaxed precision."""
    for inst in module.instructions():
        if inst.annotations and inst.has_decoration(Decoration.RelaxedPrecision):
            is_held = inst.op == op.Load and carriers.is_holder(inst.pointer.type)
            if is_held or carriers.is_holder(inst.type) or (is_aggregate(inst.type) and carriers.cells(inst.type)):
                inst.undecorate(Decoration.RelaxedPrecision)
    for aggregate in carriers.aggregates:
        aggregate.undecorate(Decoration.RelaxedPrecision)


def _most_slots(known: Knowledge, instances: list[Instance]) -> int:
    """The most indices that any reference in memory or in an aggregate has."""
    facts: list[Fact] = list(known.global_contents.values())
    for instance in instances:
        facts.extend(instance.contents.values())
        facts.extend(instance.texel_images.values())
        for inst, fact in instance.facts.items():
            is_held = inst.op == op.Load and any(
                each.root.cells for each in known.fact(instance, inst.pointer)[0].places
            )
            if is_aggregate(inst.type) or is_held or inst.op == op.CopyMemory:
                facts.append(fact)
    return max([targets.slots for fact in facts for targets in fact], default=0)


def _declare_functions(output: Output, instances: list[Instance]) -> dict[Function, list[Instance]]:
    by_function: dict[Function, list[Instance]] = {}
    for instance in instances:
        source = instance.function
        siblings = by_function.setdefault(source, [])
        clone = output.functions[instance] = Function(source.inst.copy())
        set_return_type(clone, result_type(output, instance))
        if not siblings:
            clone.inst.id = source.inst.id
            output.renewed[source.inst] = clone.inst
        else:
            clone.inst.undecorate(Decoration.LinkageAttributes)
            if source.name:
                clone.inst.rename(f"{source.name}.{len(siblings)}")
        siblings.append(instance)
        if not instance.is_fixed:
            _report_instance(output, instance, clone)
    return by_function


def _report_instance(output: Output, instance: Instance, clone: Function) -> None:
    bound: list[str] = []
    for parameter in instance.function.parameters:
        for targets in instance.facts.get(parameter, [])[:1]:
            place = targets.only
            if is_aggregate(parameter.type):
                bound.append(f"{quoted(parameter)} has pointers or handles inside")
            elif place is None:
                bound.append(f"{quoted(parameter)} may refer to {len(targets.places)} places")
            elif place.root.cells:
                bound.append(f"{quoted(parameter)} points to pointers or handles")
            elif place.parent is not None or place.root.kind == GLOBAL or place.root.type is not parameter.type:
                bound.append(f"{quoted(parameter)} refers to {place_name(instance, place)}")
    if instance.returned:
        bound.append("it returns a pointer or a handle")
    if bound:
        name, original = quoted(clone.inst), quoted(instance.function.inst)
        is_first = output.renewed[instance.function.inst] is clone.inst
        message = (
            f"specialized {original}" if is_first else f"cloned {original}" + (f" as {name}" if clone.name else "")
        )
        output.changes.append(Change("clone", message, " and ".join(bound), instance.first_call))


def _keep_members(output: Output, whole: TracedPlace) -> None:
    """Give every resource in a struct its variable, used or not, and list it wherever the struct is listed."""
    places = output.known.places
    members: list[Inst] = []
    pending = [whole]
    while pending:
        place = pending.pop()
        if places.is_split(place):
            pending += [places.child(place, part) for part in range(place.type.part_count - 1, -1, -1)]
        elif places.carriers.cells(place.type):
            members.append(output.resources.variable(place))
    for entry in output.known.module.entry_points:
        if whole.root.value in entry.interface:
            entry.set_interface(entry.interface + members)


def _renew_variables(output: Output, instances: list[Instance]) -> None:
    """Module-scope holders get their lowered types, or go if they always hold the same. Structs of resources go."""
    known = output.known
    domains = list({instance.domain: instance for instance in instances}.values())
    for variable in known.module.variables():
        if variable.op != op.Variable or not known.carriers.cells(variable.data_type):
            continue
        root = known.places.root(variable)
        if known.places.is_split(known.places.whole(root)):
            output.renewed[variable] = NOTHING
            if output.options.preserves_resources:
                _keep_members(output, known.places.whole(root))
        elif root.cells:
            is_erased = all(known.is_erased(instance, root) for instance in domains)
            output.report_holder(variable, is_erased=is_erased)
            new = output.renewed[variable] = NOTHING if is_erased else variable.copy()
            if not is_erased:
                new.type = known.module.types.pointer(root.storage_class, output.tokens.lowered(variable.data_type))
                new.args = [output.tokens.constant(arg) for arg in variable.args]
                known.module.globals.append(new)
