"""A stage's own inputs and outputs: their locations, components and interpolation."""

from __future__ import annotations

from spirula._core.analysis.layout import UNKNOWN, Layout
from spirula._core.analysis.locations import Locations, component_count, interface_type, member_values
from spirula._core.grammar import Capability, Decoration, StorageClass, op
from spirula._core.grammar import ExecutionModel as Model
from spirula._core.grammar.opset import VARIABLES
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.describe import quoted
from spirula._core.ir.nodes import WHOLE, Annotation, Inst
from spirula._core.semantics import contents
from spirula._core.semantics.decorations import INTERPOLATION_DECORATIONS
from spirula._core.semantics.storage import STAGE_CLASSES
from spirula._core.validate.engine import models
from spirula._core.validate.engine.context import Context, Entry
from spirula._core.validate.engine.family import Family
from spirula._core.validate.engine.rule import NO_VUID, Rule
from spirula._core.validate.instructions.shapes import is_number, lanes_of, scalar_of
from spirula._core.validate.module.overlooked import OVERLOOKED

FAMILY: Final[Family] = Family("Vulkan: inputs and outputs")
LOCATION: Final[Rule] = FAMILY.rule(
    "location-missing",
    "An input or output has a Location; a block has one on the variable or else on each member.",
    "Location-04917 Location-04916 Location-04918 Location-04919",
    spoils=False,
    help="give it one: `layout(location = N)` in GLSL, `[[vk::location(N)]]` in HLSL",
)
_BUILT_IN: Final = FAMILY.rule(
    "built-in-location",
    "A built-in has no Location or Component.",
    "Location-04915",
    help="remove the Location or Component",
)
_TYPE: Final = FAMILY.rule(
    "interface-type", "An input or output is made of numbers, with no physical pointers.", "Input-09557", spoils=False
)
_OVERLAP: Final = FAMILY.rule(
    "location-overlap",
    "No two inputs, or two outputs, share a component of a location.",
    "OpEntryPoint-08721 OpEntryPoint-08722 Output-10586 Output-10587 Input-10588",
    spoils=False,
    help="move one of them; a matrix, an array or a long 64-bit vector takes several locations",
)
_NESTED_OVERLAP: Final = FAMILY.rule(
    "location-overlap-nested", "An array of arrays takes the locations of all its elements.", spec_only=True
)
_COMPONENT: Final = FAMILY.rule(
    "component",
    "Component is on scalars and vectors, or arrays of them, that fit in the rest of the location.",
    "Component-10583 Component-04920 Component-04921 Component-04922 Component-04923 Component-07703",
    help="choose a component that leaves room for the value, or a location of its own",
)
_COMPONENT_ARRAYS: Final = FAMILY.rule(
    "component-arrays",
    "Component is on an array of arrays only if the outer one is over vertices.",
    "Execution-10584 Execution-10585",
    spec_only=True,
)
_SHARED_LOCATION: Final = FAMILY.rule(
    "location-interpolation",
    "Fragment inputs that share a location are interpolated alike.",
    "Input-10604",
    spec_only=True,
    help="interpolate them alike, or give each its own location",
)
_OFFSET: Final = FAMILY.rule(
    "interface-offset",
    "In any environment, an input's or output's members have an Offset only for transform feedback or NV meshes.",
    "VUID-StandaloneSpirv-Offset-12509 Offset-04716",
    fixable=True,
)
_INDEX: Final = FAMILY.rule("blend-index", "Index is only for fragment outputs.", spoils=False, help="remove the Index")
_BUILT_IN_INDEX: Final = FAMILY.rule("blend-index-built-in", "`blend-index` also holds for built-ins.", spec_only=True)
_INTERPOLATION: Final = FAMILY.rule(
    "interpolation",
    "Vertex inputs and fragment outputs aren't interpolated; PerVertexKHR is on arrays that a fragment shader takes.",
    "Flat-06201 Flat-06202 PerVertexKHR-06777 Input-06778",
    spoils=False,
    help="remove the qualifier, or make a per-vertex input an array of three",
)
_MESH: Final = FAMILY.rule(
    "mesh-interface",
    "A mesh shader's outputs are arrays; PerPrimitiveEXT is for them and for a fragment shader's inputs.",
    spoils=False,
    help="declare each mesh output as an array, and use PerPrimitiveEXT only there and on fragment inputs",
)
_MESH_AMONG_OTHERS: Final = FAMILY.rule(
    "mesh-interface-shared", "`mesh-interface` also holds in a module with several entry points.", spec_only=True
)
_FLAT: Final = FAMILY.rule(
    "missing-flat",
    "A fragment shader's integer and double inputs are Flat.",
    "Flat-04744",
    help="declare it `flat` in GLSL, or `nointerpolation` in HLSL and Slang",
    spoils=False,
)
_FLAT_COMPOSITE: Final = FAMILY.rule(
    "missing-flat-composite",
    "A fragment shader's double vectors, and arrays of integers, are Flat.",
    "Flat-04744",
    spec_only=True,
    help="declare it `flat` in GLSL, or `nointerpolation` in HLSL and Slang",
)

_MAX_LOCATIONS: Final = 4096  # far beyond any device; overlaps past it aren't looked for
_WHOLE_LOCATION: Final = 0b1111
_LOGICAL_POINTERS: Final = contents.BUFFER_POINTER | contents.WORKGROUP_POINTER | contents.OTHER_POINTER


@final
class _Assignment:
    """The components taken so far. Inputs, outputs, patch variables, blend sources and streams have their own."""

    def __init__(self, context: Context, entry: Entry, locations: Locations) -> None:
        self.context = context
        self.entry = entry
        self.locations = locations
        self.taken: dict[int, int] = {}
        self.owners: dict[int, Inst] = {}

    def add_variable(self, variable: Inst) -> None:
        context = self.context
        data_type = _located_type(self.entry, variable)
        location = variable.decoration_value(Decoration.Location)
        is_block = data_type.op == op.TypeStruct and data_type.has_decoration(Decoration.Block)
        if location == UNKNOWN and not is_block:
            context.report(LOCATION, variable, f"{quoted(variable)} has no Location")
        elif location == UNKNOWN:
            self.add_members(variable, data_type)
        elif _has_located_member(data_type):
            message = f"{quoted(variable)} has a Location, so its members can't"
            context.report(LOCATION, variable, message, vuid="Location-04918")
        else:
            self.take(variable, data_type, location, max(variable.decoration_value(Decoration.Component), 0))

    def add_members(self, variable: Inst, block: Inst) -> None:
        starts, components = member_values(block, Decoration.Location), member_values(block, Decoration.Component)
        for index, member_type in enumerate(block.members):
            if starts[index] == UNKNOWN:
                message = f"{quoted(variable)} has no Location, so member {index} of {quoted(block)} needs one"
                self.context.report(LOCATION, variable, message, vuid="Location-04919")
                return
            if not self.take(variable, member_type, starts[index], max(components[index], 0)):
                return

    def take(self, variable: Inst, data_type: Inst, first: int, component: int) -> bool:
        leaf = contents.without_arrays(data_type)
        is_vector = leaf.op != op.TypeStruct and leaf.op != op.TypeMatrix
        mask = ((1 << min(component_count(leaf), 8)) - 1) << min(component, 4) if is_vector else _WHOLE_LOCATION
        space = 0 if variable.storage_class == StorageClass.Input else 1
        space += 2 * (
            variable.has_decoration(Decoration.Patch) + 2 * (variable.decoration_value(Decoration.Index) == 1)
        )
        if self.entry.model == Model.Geometry and variable.storage_class == StorageClass.Output:
            space += 8 * _MAX_LOCATIONS * max(variable.decoration_value(Decoration.Stream), 0)
        for location in range(first, min(first + self.locations.count(data_type), _MAX_LOCATIONS)):
            # A wide vector fills one location and spills into the next.
            wanted = mask >> 4 if mask > _WHOLE_LOCATION and (location - first) % 2 else mask & _WHOLE_LOCATION
            slot = location * 8 + space
            taken = self.taken.get(slot, 0)
            if taken & wanted:
                self.report_overlap(variable, self.owners[slot], location)
                return False
            if taken and self.entry.model == Model.Fragment and variable.storage_class == StorageClass.Input:
                self.compare_interpolation(variable, self.owners[slot], location)
            self.taken[slot] = taken | wanted
            self.owners[slot] = variable
        return True

    def compare_interpolation(self, variable: Inst, other: Inst, location: int) -> None:
        if any(variable.has_decoration(kind) != other.has_decoration(kind) for kind in INTERPOLATION_DECORATIONS):
            message = f"{quoted(other)} and {quoted(variable)} share location {location}, but not their interpolation"
            self.context.report(_SHARED_LOCATION, variable, message).context = [other]

    def is_inside_nested_array(self, variable: Inst, location: int) -> bool:
        data_type = _located_type(self.entry, variable)
        if not data_type.is_array or not data_type.element.is_array:
            return False
        if self.locations.count(contents.without_arrays(data_type)) > 1:
            return False
        return (location - variable.decoration_value(Decoration.Location)) % self.locations.count(
            data_type.element
        ) != 0

    def report_overlap(self, variable: Inst, other: Inst, location: int) -> None:
        vuid = "OpEntryPoint-08721" if variable.storage_class == StorageClass.Input else "OpEntryPoint-08722"
        who = f"two members of {quoted(other)}" if other is variable else f"{quoted(other)} and {quoted(variable)}"
        is_hidden = self.is_inside_nested_array(variable, location) or self.is_inside_nested_array(other, location)
        problem = self.context.report(
            _NESTED_OVERLAP if is_hidden else _OVERLAP, variable, f"{who} overlap at location {location}", vuid=vuid
        )
        problem.context = [] if other is variable else [other]
        problem.notes.append(f"they are in the interface of `{self.entry.name}`")


def _located_type(entry: Entry, variable: Inst) -> Inst:
    """spirv-val takes an array for one over the vertices even if the members of its block are Patch."""
    is_input = variable.storage_class == StorageClass.Input
    may_be_arrayed = entry.model == Model.TessellationControl or (entry.model in models.TESSELLATION and is_input)
    if may_be_arrayed and variable.data_type.is_array and not variable.has_decoration(Decoration.Patch):
        return variable.data_type.element
    return interface_type(entry.model, variable)


def _has_located_member(data_type: Inst) -> bool:
    for annotation in (data_type.element if data_type.is_array else data_type).annotations:
        if annotation.kind == Decoration.Location:
            return True
    return False


def _known_length(constant: Inst) -> int:
    return constant.value if constant.is_known_scalar else 1


def _check_interfaces(context: Context) -> None:
    # A task's payload for an NV mesh shader is an output, and then an input, with offsets.
    if context.all_contents & contents.EXPLICIT_LAYOUT and not context.has(Capability.MeshShadingNV):
        for entry in context.entries:
            for variable in entry.interface:
                _check_offsets(context, variable)
    if context.has(Capability.MeshShadingEXT):
        for entry in context.entries:
            for variable in entry.interface:
                if context.is_sound(variable):
                    _check_mesh_variable(context, entry, variable)
    if not context.is_vulkan:
        return
    for inst in context.decorated:
        for annotation in inst.annotations:
            if annotation.kind == Decoration.Component and context.is_sound(inst):
                _check_component(context, inst, annotation)
    for variable in context.variables if context.all_contents & contents.PHYSICAL_POINTER else []:
        if variable.storage_class in STAGE_CLASSES and context.contents(variable.data_type) & contents.PHYSICAL_POINTER:
            remedy = "pass the address as two 32-bit integers"
            context.report(_TYPE, variable, f"{quoted(variable)} holds a physical pointer", help=remedy)
    locations = Locations(Layout(_known_length))
    for entry in context.entries:
        assignment = _Assignment(context, entry, locations)
        seen = context.module.fresh_mark()
        for variable in entry.interface:
            is_shared = variable.storage_class == StorageClass.Input or variable.storage_class == StorageClass.Output
            if is_shared and variable.mark != seen and context.is_sound(variable):
                variable.mark = seen
                _check_variable(context, entry, variable, assignment)


def _check_variable(context: Context, entry: Entry, variable: Inst, assignment: _Assignment) -> None:
    held = context.contents(variable.data_type)
    _check_interpolation(context, entry, variable)
    is_built_in = variable.has_decoration(Decoration.BuiltIn)
    if is_built_in or (held & contents.BUILT_IN and contents.has_built_in_members(_located_type(entry, variable))):
        for annotation in variable.annotations:
            is_placing = annotation.kind == Decoration.Location or annotation.kind == Decoration.Component
            if is_placing and (is_built_in or not variable.data_type.is_array):
                message = f"{quoted(variable)} is built in, so it takes no {spell('Decoration', annotation.kind)}"
                is_overlooked = is_built_in and variable.data_type.op == op.TypeStruct
                context.report(OVERLOOKED if is_overlooked else _BUILT_IN, variable, message, annotation=annotation)
    elif entry.model in models.RASTER_PIPELINE and not held & contents.PHYSICAL_POINTER:
        if held & (contents.OPAQUE | contents.NO_NULL | _LOGICAL_POINTERS):
            context.report(_TYPE, variable, f"{quoted(variable)} has a type that can't have a location", vuid=NO_VUID)
        else:
            assignment.add_variable(variable)
            _check_component_arrays(context, entry, variable)


def _check_offsets(context: Context, variable: Inst) -> None:
    is_input = variable.storage_class == StorageClass.Input
    is_uncaptured = variable.storage_class == StorageClass.Output and not context.has(Capability.TransformFeedback)
    if (is_input or is_uncaptured) and context.is_sound(variable) and variable.data_type.op == op.TypeStruct:
        for annotation in variable.data_type.annotations:
            if annotation.kind == Decoration.Offset:
                role = "an input" if is_input else "an output without transform feedback"
                message = f"{quoted(variable)} is {role}, so its members have no Offset"
                vuid = "" if is_input else "Offset-04716"
                problem = context.report(_OFFSET, variable.data_type, message, annotation=annotation, vuid=vuid)
                problem.context = [variable]
                return


def _check_component_arrays(context: Context, entry: Entry, variable: Inst) -> None:
    data_type = _located_type(entry, variable)
    if data_type.is_array and data_type.element.is_array and variable.has_decoration(Decoration.Component):
        vuid = "Execution-10584" if variable.storage_class == StorageClass.Input else "Execution-10585"
        context.report(
            _COMPONENT_ARRAYS, variable, f"{quoted(variable)} has a Component, but is an array of arrays", vuid=vuid
        )


def _is_built_in(variable: Inst) -> bool:
    held = contents.without_arrays(variable.data_type)
    return variable.has_decoration(Decoration.BuiltIn) or contents.has_built_in_members(held)


def _check_mesh_variable(context: Context, entry: Entry, variable: Inst) -> None:
    if entry.model != Model.MeshEXT and entry.model != Model.Fragment:
        return
    rule = _MESH if len(context.module.entry_points) == 1 else _MESH_AMONG_OTHERS
    rule = rule if variable.op == op.Variable else OVERLOOKED
    is_mesh = entry.model == Model.MeshEXT
    if variable.storage_class != (StorageClass.Output if is_mesh else StorageClass.Input):
        for annotation in variable.annotations:
            if annotation.kind == Decoration.PerPrimitiveEXT:
                message = "PerPrimitiveEXT is only for mesh outputs and fragment inputs"
                context.report(rule, variable, message, annotation=annotation)
    elif is_mesh and not variable.has_decoration(Decoration.BuiltIn) and variable.data_type.op != op.TypeArray:
        context.report(rule, variable, f"{quoted(variable)} must be an array over the vertices or primitives")


def _check_interpolation(context: Context, entry: Entry, variable: Inst) -> None:
    is_input = variable.storage_class == StorageClass.Input
    is_fragment = entry.model == Model.Fragment
    is_flat = False
    for annotation in variable.annotations:
        kind = annotation.kind
        is_flat = is_flat or kind == Decoration.Flat
        if kind in INTERPOLATION_DECORATIONS and (entry.model == Model.Vertex if is_input else is_fragment):
            message = f"a {'vertex input' if is_input else 'fragment output'} can't be {spell('Decoration', kind)}"
            vuid = "Flat-06202" if is_input else "Flat-06201"
            context.report(_INTERPOLATION, variable, message, annotation=annotation, vuid=vuid)
        elif kind == Decoration.Index and not is_input and not is_fragment and entry.model in models.RASTER_PIPELINE:
            rule = _BUILT_IN_INDEX if _is_built_in(variable) else _INDEX
            context.report(rule, variable, "only a fragment output has an Index", annotation=annotation)
        elif kind == Decoration.PerVertexKHR and is_input and not (is_fragment and variable.data_type.is_array):
            vuid = "Input-06778" if is_fragment else "PerVertexKHR-06777"
            message = "PerVertexKHR is only for arrays that a fragment shader takes"
            is_overlooked = _is_built_in(variable) or entry.model not in models.RASTER_PIPELINE
            rule = OVERLOOKED if is_overlooked else _INTERPOLATION
            context.report(rule, variable, message, annotation=annotation, vuid=vuid)
    if is_fragment and is_input and not is_flat and context.contents(variable.data_type) & contents.NOT_INTERPOLATED:
        _report_not_flat(context, variable)


def _report_not_flat(context: Context, variable: Inst) -> None:
    data_type = variable.data_type
    message = f"{quoted(variable)} can't be interpolated, so it must be Flat"
    if data_type.is_scalar or data_type.scalar.op == op.TypeInt:
        context.report(_FLAT, variable, message)
    elif contents.without_arrays(data_type).op != op.TypeStruct and not any(
        variable.has_decoration(kind) for kind in (Decoration.BuiltIn, Decoration.PerVertexKHR)
    ):
        context.report(_FLAT_COMPOSITE, variable, message)


def _check_component(context: Context, inst: Inst, annotation: Annotation) -> None:
    if annotation.member != WHOLE and inst.op == op.TypeStruct and annotation.member < len(inst.members):
        leaf = contents.without_arrays(inst.members[annotation.member])
    elif inst.op in VARIABLES:
        leaf = contents.without_arrays(inst.data_type)
    else:
        return
    first, scalar, lanes = annotation.value, scalar_of(leaf), lanes_of(leaf)
    rule = _COMPONENT
    if not is_number(scalar):
        vuid, message = "10583", f"Component is for scalars and vectors, not a {quoted(leaf)}"
    elif first > 3:
        vuid, message = "04920", "a location has only components 0 to 3"
    elif scalar.width == 64 and (lanes > 2 or first % 2):
        vuid, message = "07703" if lanes > 2 else "04923", f"a {quoted(leaf)} can't start at component {first}"
    elif first + lanes * (2 if scalar.width == 64 else 1) > 4:
        rule = OVERLOOKED if scalar.width < 16 else _COMPONENT
        vuid, message = "04922" if scalar.width == 64 else "04921", f"a {quoted(leaf)} doesn't fit from {first} on"
    else:
        return
    context.report(rule, inst, message, annotation=annotation, vuid="Component-" + vuid)


FAMILY.after(_check_interfaces)
