"""From a module to its reflection."""

from __future__ import annotations

from spirula._core.analysis.layout import BASE, SCALAR, UNKNOWN, Layout, round_up
from spirula._core.analysis.locations import Locations
from spirula._core.grammar import AddressingModel, Decoration, ExecutionModel, StorageClass, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final, final
from spirula._core.ir.module import EntryPoint, Module
from spirula._core.ir.nodes import Inst
from spirula._core.reflect.access.origins import entry_point_usage
from spirula._core.reflect.access.trees import Accesses, byte_range
from spirula._core.reflect.access.usage import Usage
from spirula._core.reflect.bindings import Bindings, is_resource
from spirula._core.reflect.constants import Constants
from spirula._core.reflect.document import VERSION, Row, known, named
from spirula._core.reflect.stage_io import StageIo
from spirula._core.reflect.type_table import TypeTable
from spirula._core.semantics.accesses import ATOMIC, READ, WRITTEN

STAGES: Final = {
    ExecutionModel.Vertex: "vertex",
    ExecutionModel.TessellationControl: "tessellation_control",
    ExecutionModel.TessellationEvaluation: "tessellation_evaluation",
    ExecutionModel.Geometry: "geometry",
    ExecutionModel.TaskNV: "task",
    ExecutionModel.TaskEXT: "task",
    ExecutionModel.MeshNV: "mesh",
    ExecutionModel.MeshEXT: "mesh",
    ExecutionModel.Fragment: "fragment",
    ExecutionModel.GLCompute: "compute",
    ExecutionModel.RayGenerationKHR: "raygen",
    ExecutionModel.AnyHitKHR: "any_hit",
    ExecutionModel.ClosestHitKHR: "closest_hit",
    ExecutionModel.MissKHR: "miss",
    ExecutionModel.IntersectionKHR: "intersection",
    ExecutionModel.CallableKHR: "callable",
    ExecutionModel.Kernel: "kernel",
}
_STAGES_WITH_WORKGROUPS: Final = ["compute", "task", "mesh", "kernel"]
_PAYLOADS: Final = {
    StorageClass.RayPayloadKHR: "ray_payload",
    StorageClass.IncomingRayPayloadKHR: "incoming_ray_payload",
    StorageClass.HitAttributeKHR: "hit_attribute",
    StorageClass.CallableDataKHR: "callable_data",
    StorageClass.IncomingCallableDataKHR: "incoming_callable_data",
    StorageClass.HitObjectAttributeNV: "hit_object_attribute",
    StorageClass.HitObjectAttributeEXT: "hit_object_attribute",
    StorageClass.TaskPayloadWorkgroupEXT: "task_payload",
}


def reflect_module(module: Module, overrides: dict[int, int] | None = None) -> Row:
    """`overrides` are the bits of specialization constants, by SpecId."""
    return _Reflector(module, overrides or {}).document()


@final
class _Reflector:
    def __init__(self, module: Module, overrides: dict[int, int]) -> None:
        addressing = module.addressing_model
        self._module = module
        self._constants = Constants(module, overrides)
        self._layout = Layout(self._constants.value_of, 4 if addressing == AddressingModel.Physical32 else 8)
        self._locations = Locations(self._layout)
        self._types = TypeTable(self._layout)
        self._variables = module.variables()
        self._order = {variable: index for index, variable in enumerate(self._variables)}
        # A kernel's UniformConstant variables are its constant tables.
        is_kernel = addressing == AddressingModel.Physical32 or addressing == AddressingModel.Physical64
        resources = [] if is_kernel else [variable for variable in self._variables if is_resource(variable)]
        self._is_used = dict.fromkeys(resources, False)
        self._bindings = Bindings(module, resources, self._layout, self._types)

    def document(self) -> Row:
        module = self._module
        usages, modes = entry_point_usage(module), module.modes_by_function()
        entries = [
            self._entry_point(entry, usages[entry.function], modes.get(entry.target, []))
            for entry in module.entry_points
        ]
        unused = [variable for variable, is_used in self._is_used.items() if not is_used]
        return {
            "version": VERSION,
            "spirv_version": f"{module.version >> 16 & 0xFF}.{module.version >> 8 & 0xFF}",
            "capabilities": sorted({spell("Capability", inst.capability) for inst in module.capabilities}),
            "extensions": sorted(set(module.extension_names())),
            "entry_points": entries,
            "unused_bindings": self._bindings.rows(unused, Accesses(Usage(), self._layout)) if unused else [],
            "spec_constants": self._constants.specialization_rows(self._types),
            "data_types": self._types.rows(),
        }

    def _static_use(self, entry: EntryPoint, usage: Usage) -> list[Inst]:
        """In the order of their declarations."""
        order, seen = self._order, self._module.fresh_mark()
        indices: list[int] = []
        for variable in entry.interface + list(usage.variables):
            if variable.mark != seen and variable in order:
                variable.mark = seen
                indices.append(order[variable])
        indices.sort()
        return [self._variables[index] for index in indices]

    def _entry_point(self, entry: EntryPoint, usage: Usage, modes: list[Inst]) -> Row:
        accesses, stage = Accesses(usage, self._layout), STAGES.get(entry.model) or str(entry.model)
        inputs = StageIo(self._layout, self._locations, self._types)
        outputs = StageIo(self._layout, self._locations, self._types)
        resources: list[Inst] = []
        shared: list[Inst] = []
        payloads: list[Row] = []
        banks: list[Row] = []
        heaps: list[str] = []
        push_constants: Row | None = None
        shader_record: Row | None = None
        caveats = [] if usage.is_exact else ["access_assumed"]
        for variable in self._static_use(entry, usage):
            storage = variable.storage_class
            if variable in self._is_used:
                self._is_used[variable] = True
                resources.append(variable)
            elif storage == StorageClass.Input:
                inputs.add(entry.model, variable, accesses)
            elif storage == StorageClass.Output:
                outputs.add(entry.model, variable, accesses)
            elif storage == StorageClass.Workgroup:
                shared.append(variable)
            elif storage == StorageClass.PushConstant and variable.decoration_value(Decoration.BankNV) > 0:
                banks.append(self._constant_block(variable, accesses))
            elif storage == StorageClass.PushConstant:
                block = self._constant_block(variable, accesses)
                if push_constants is not None and "several_push_blocks" not in caveats:
                    caveats.append("several_push_blocks")
                push_constants = block if push_constants is None else _covering_both(push_constants, block)
            elif storage == StorageClass.ShaderRecordBufferKHR:
                shader_record = self._constant_block(variable, accesses)
            elif storage in _PAYLOADS:
                payloads.append(self._payload(variable))
            elif storage == StorageClass.UniformConstant and variable.has_decoration(Decoration.BuiltIn):
                heaps.append(spell("BuiltIn", variable.decoration_value(Decoration.BuiltIn)))
        if not inputs.is_complete or not outputs.is_complete:
            caveats.append("locations_cut_short")
        local_size, local_size_ids = self._constants.local_size(modes)
        has_workgroups = stage in _STAGES_WITH_WORKGROUPS
        return {
            "name": entry.name,
            "stage": stage,
            "local_size": local_size if has_workgroups else None,
            "local_size_spec_ids": local_size_ids if has_workgroups else None,
            "shared_memory_size": known(self._shared_memory_size(shared)),
            "execution_modes": [self._constants.mode_row(mode) for mode in modes],
            "push_constants": push_constants,
            "push_constant_banks": banks,
            "arguments": [self._argument(parameter) for parameter in entry.function.parameters],
            "bindings": self._bindings.rows(resources, accesses),
            "descriptor_heaps": sorted(set(heaps)) if heaps else heaps,
            "heap_descriptors": self._heap_descriptors(entry) if heaps else [],
            "buffer_references": [self._referenced(pointee, accesses) for pointee in accesses.referenced_types()],
            "inputs": inputs.rows(),
            "outputs": outputs.rows(),
            "built_in_inputs": inputs.built_ins,
            "built_in_outputs": outputs.built_ins,
            "payloads": payloads,
            "shader_record": shader_record,
            "caveats": caveats,
        }

    def _constant_block(self, variable: Inst, accesses: Accesses) -> Row:
        block, used = variable.data_type, accesses.used_members(variable)
        is_struct = block.op == op.TypeStruct
        every = [[index] for index in range(len(block.members))] if is_struct else []
        offset, size = self._word_range(block, every)
        accessed_offset, accessed_size = self._word_range(block, used if is_struct else [])
        return {
            "name": named(variable.name or block.name),
            "offset": known(offset),
            "size": known(size),
            "accessed": None if accessed_size == UNKNOWN else {"offset": accessed_offset, "size": accessed_size},
            "data_type": self._types.index(block),
            "used_members": used,
            "bank": known(variable.decoration_value(Decoration.BankNV)),
            "member_offset": known(variable.decoration_value(Decoration.MemberOffsetNV)),
        }

    def _heap_descriptors(self, entry: EntryPoint) -> list[Row]:
        from spirula._core.reflect.heaps import heap_descriptors

        return heap_descriptors(self._module, entry.function, self._bindings, self._types)

    def _argument(self, parameter: Inst) -> Row:
        return {"name": named(parameter.name), "data_type": self._types.index(parameter.type)}

    def _word_range(self, block: Inst, paths: list[list[int]]) -> tuple[int, int]:
        """Offset and size, both multiples of 4 as Vulkan demands."""
        start, end = byte_range(self._layout, block, paths)
        return (UNKNOWN, UNKNOWN) if end == UNKNOWN else (start // 4 * 4, round_up(end, 4) - start // 4 * 4)

    def _referenced(self, pointee: Inst, accesses: Accesses) -> Row:
        access = accesses.of(pointee).access
        return {
            "data_type": self._types.index(pointee),
            "read": access & READ != 0,
            "written": access & WRITTEN != 0,
            "atomic": access & ATOMIC != 0,
            "used_members": accesses.used_members(pointee),
        }

    def _payload(self, variable: Inst) -> Row:
        storage = variable.storage_class
        rule = BASE if storage == StorageClass.TaskPayloadWorkgroupEXT else SCALAR
        return {
            "kind": _PAYLOADS[storage],
            "name": named(variable.name),
            "location": known(variable.decoration_value(Decoration.Location)),
            "size": known(self._layout.implicit_size(variable.data_type, rule)),
            "data_type": self._types.index(variable.data_type),
        }

    def _shared_memory_size(self, variables: list[Inst]) -> int:
        """Blocks all lie over each other; other variables follow one another, under std430."""
        layout = self._layout
        overlaid = total = 0
        for variable in variables:
            data_type = variable.data_type
            is_block = data_type.has_decoration(Decoration.Block)
            size = layout.extent(data_type) if is_block else layout.implicit_size(data_type)
            if size == UNKNOWN:
                return UNKNOWN
            if is_block:
                overlaid = max(overlaid, size)
            else:
                total = round_up(total, layout.alignment(data_type, BASE)) + size
        return overlaid + total


def _covering_both(first: Row, second: Row) -> Row:
    """Where an entry point has several push constant blocks, the first is described, with a range for them all."""
    for ours, theirs in [(first, second), (first["accessed"], second["accessed"])]:
        if ours is not None and theirs is not None and ours["size"] is not None and theirs["size"] is not None:
            end = max(ours["offset"] + ours["size"], theirs["offset"] + theirs["size"])
            ours["offset"] = min(ours["offset"], theirs["offset"])
            ours["size"] = end - ours["offset"]
    first["accessed"] = first["accessed"] or second["accessed"]
    return first
