"""What is newer than the grammar JSON, written from the extensions' specifications, for `generate_grammar.py`.

An entry that the JSON has is skipped, so a newer JSON needs no change here.
"""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]

_MAINTENANCE = "SPV_EXT_cooperative_matrix_maintenance1"
_MICROSCALING = "SPV_EXT_ocp_microscaling_types"
_RESULT: list[Json] = [{"kind": "IdResultType"}, {"kind": "IdResult"}]


def _capability(name: str, value: int, extension: str, *implied: str) -> Json:
    return {"enumerant": name, "value": value, "capabilities": [*implied], "extensions": [extension], "version": "None"}


def _ids(*names: str) -> list[Json]:
    return [{"kind": "IdRef", "name": name} for name in names]


def _optional(kind: str) -> Json:
    return {"kind": kind, "quantifier": "?"}


def _enumerant(name: str, value: int, capability: str, *parameters: Json) -> Json:
    return {
        "enumerant": name,
        "value": value,
        "capabilities": [capability],
        "parameters": [*parameters],
        "version": "None",
    }


def _instruction(name: str, opcode: int, group: str, capabilities: str, operands: list[Json]) -> Json:
    return {
        "opname": name,
        "opcode": opcode,
        "class": group,
        "operands": operands,
        "capabilities": capabilities.split(),
        "version": "None",
    }


def _extended(name: str, number: int, operands: list[Json]) -> Json:
    return {"opname": name, "opcode": number, "operands": operands}


NEWER_LANGUAGES = {14: "Pred", 15: "ApilaJai"}
# The JSON's name stays as an alias. All the NEWER_ tables go by it.
NEWER_NAMES = {
    "CooperativeMatrixPerElementOperationsNV": "CooperativeMatrixPerElementOperationsEXT",
    "CooperativeMatrixReductionsNV": "CooperativeMatrixReductionsEXT",
    "OpControlBarrierArriveINTEL": "OpControlBarrierArriveEXT",
    "OpControlBarrierWaitINTEL": "OpControlBarrierWaitEXT",
    "OpCooperativeMatrixConvertNV": "OpCooperativeMatrixConvertUseEXT",
    "OpCooperativeMatrixPerElementOpNV": "OpCooperativeMatrixPerElementOpEXT",
    "OpCooperativeMatrixReduceNV": "OpCooperativeMatrixReduceEXT",
    "RayTracingOpacityMicromapEXT": "RayTracingOpacityMicromapKHR",
    "SplitBarrierINTEL": "SplitBarrierEXT",
}
NEWER_EXTENSIONS = {
    "CooperativeMatrixPerElementOperationsNV": _MAINTENANCE,
    "CooperativeMatrixReductionsNV": _MAINTENANCE,
    "SplitBarrierINTEL": "SPV_EXT_split_barrier",
    "RayTracingOpacityMicromapEXT": "SPV_KHR_opacity_micromap",
}
# These add no instruction or enumerant that names them.
UNLISTED_EXTENSIONS = [
    "SPV_AMD_gcn_shader",
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_AMD_shader_trinary_minmax",
    "SPV_EXT_image_raw10_raw12",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_KHR_non_semantic_info",
    "SPV_VALIDATOR_ignore_type_decl_unique",
]
NEWER_IMPLIED = {"Int64ImageEXT": ["Int64"]}
NEWER_ENABLING = {"OpCooperativeMatrixConvertNV": "CooperativeMatrixConversionsEXT"}
NEWER_OPERANDS = {
    "OpHitObjectRecordFromQueryEXT": [
        *_ids("Hit Object", "Ray Query", "SBT Record Index", "Hit Object Attributes"),
        {"kind": "IdRef", "quantifier": "?", "name": "Hit Kind"},
    ],
    "OpReadPipeBlockingALTERA": _ids("Pipe", "Pointer", "Packet Size", "Packet Alignment"),
    "OpWritePipeBlockingALTERA": _ids("Pipe", "Pointer", "Packet Size", "Packet Alignment"),
    "OpCompositeConstructContinuedINTEL": [{"kind": "IdRef", "quantifier": "*", "name": "Constituents"}],
}
# fmt: off
NEWER_INSTRUCTIONS = [
    _instruction("OpBitcastExtractEXT", 4195, "Conversion", "BitcastExtractEXT", _RESULT + _ids("Base", "Offset")),
    _instruction("OpBFloat16MulAddQCOM", 4505, "Arithmetic", "BFloat16MulAddQCOM",
                 _RESULT + _ids("Operand 1", "Operand 2", "Operand 3")),
    _instruction("OpImageGatherQCOM", 4545, "Image", "ImageGatherLinearQCOM ImageGatherExtendedModesQCOM",
                 [*_RESULT, *_ids("Sampled Image", "Coordinate", "Component", "Mode"), _optional("ImageOperands")]),
    _instruction("OpCooperativeMatrixGetCoordinateEXT", 5363, "Miscellaneous", "CooperativeMatrixGetCoordinateEXT",
                 _RESULT + _ids("Matrix", "Index")),
    _instruction("OpPredicatedLoadINTEL", 6258, "Memory", "PredicatedIOINTEL",
                 [*_RESULT, *_ids("Pointer", "Predicate", "Default Value"), _optional("MemoryAccess")]),
    _instruction("OpPredicatedStoreINTEL", 6259, "Memory", "PredicatedIOINTEL",
                 [*_ids("Pointer", "Object", "Predicate"), _optional("MemoryAccess")]),
]
# Whole instruction sets, by the stem that their files would have.
NEWER_SETS = {
    "arm.experimental-ml-operations": [
        _extended("CALL", 0, [{"kind": "LiteralInteger", "name": "Opcode"},
                              {"kind": "IdRef", "quantifier": "*", "name": "Parameters"}]),
    ],
    "nonsemantic.graph.debuginfo": [
        _extended("DebugGraph", 1, _ids("Graph", "Name")),
        _extended("DebugOperation", 2, [*_ids("DebugGraph", "Name"),
                                        {"kind": "IdRef", "quantifier": "*", "name": "Instructions"}]),
        _extended("DebugTensor", 3, [*_ids("Tensor", "Name"), {"kind": "IdRef", "quantifier": "?", "name": "Index"}]),
    ],
}
# fmt: on
NEWER_ENUMERANTS: dict[str, list[Json]] = {
    "SourceLanguage": [{"enumerant": name, "value": value} for value, name in NEWER_LANGUAGES.items()],
    "Capability": [
        _capability("Float6EXT", 4228, _MICROSCALING),
        _capability("Float4EXT", 4229, _MICROSCALING),
        _capability("Float8UnsignedE8M0EXT", 4230, _MICROSCALING),
        _capability("MXInt8EXT", 4231, _MICROSCALING),
        _capability("BitcastExtractEXT", 4232, _MICROSCALING),
        _capability("BFloat16MulAddQCOM", 4504, "SPV_QCOM_bfloat16_muladd"),
        _capability("SubgroupSizeQCOM", 4506, "SPV_QCOM_subgroup_size"),
        _capability("MultipleWaitQueuesQCOM", 4539, "SPV_QCOM_multiple_wait_queues"),
        _capability("ImageGatherLinearQCOM", 4543, "SPV_QCOM_image_processing3"),
        _capability("ImageGatherExtendedModesQCOM", 4544, "SPV_QCOM_image_processing3"),
        _capability("WeakLinkageAMD", 5181, "SPV_AMD_weak_linkage", "Linkage"),
        _capability("CooperativeMatrixConversionsEXT", 5429, _MAINTENANCE),
        _capability("CooperativeMatrixGetCoordinateEXT", 5438, _MAINTENANCE),
        _capability(
            "CooperativeMatrixDecodeVectorNV",
            5447,
            "SPV_NV_cooperative_matrix_decode_vector",
            "CooperativeMatrixBlockLoadsNV",
        ),
        _capability("RayTracingOpacityMicromapExecutionModeKHR", 6032, "SPV_KHR_opacity_micromap", "Shader"),
        _capability("PredicatedIOINTEL", 6257, "SPV_INTEL_predicated_io"),
        _capability("RoundedDivideSqrtINTEL", 6265, "SPV_INTEL_rounded_divide_sqrt"),
        _capability("IntrinsicSAMSUNG", 7041, "SPV_SAMSUNG_intrinsic"),
    ],
    "Decoration": [
        _enumerant("CooperativeMatrixTransposeEXT", 5440, "CooperativeMatrixConversionsEXT"),
        _enumerant("IntrinsicSAMSUNG", 7040, "IntrinsicSAMSUNG", {"kind": "LiteralInteger", "name": "Intrinsic ID"}),
    ],
    "LinkageType": [_enumerant("WeakAMD", 3, "WeakLinkageAMD")],
    "ExecutionMode": [
        _enumerant("SubgroupSizeHalfQCOM", 4507, "SubgroupSizeQCOM"),
        _enumerant("SubgroupSizeFullQCOM", 4508, "SubgroupSizeQCOM"),
        _enumerant(
            "OpacityMicromapIdKHR",
            6031,
            "RayTracingOpacityMicromapExecutionModeKHR",
            {"kind": "IdRef", "name": "Enable"},
        ),
    ],
    "FPEncoding": [
        _enumerant("Float6E2M3EXT", 4223, "Float6EXT"),
        _enumerant("Float6E3M2EXT", 4224, "Float6EXT"),
        _enumerant("Float4E2M1EXT", 4225, "Float4EXT"),
        _enumerant("Float8UnsignedE8M0EXT", 4226, "Float8UnsignedE8M0EXT"),
        _enumerant("MXInt8EXT", 4227, "MXInt8EXT"),
    ],
    "LoopControl": [
        # The specification asks for the capability of this name, but spirv-val doesn't.
        {"enumerant": "MultipleWaitQueuesQCOM", "value": 0x10000000, "parameters": [{"kind": "LiteralInteger"}]},
    ],
    "TensorAddressingOperands": [
        _enumerant("DecodeVectorFunc", 0x4, "CooperativeMatrixDecodeVectorNV", {"kind": "IdRef"}),
    ],
}


def bring_up_to_date(core: Json) -> None:
    """Add the NEWER_ entries that the grammar lacks."""
    for kind in core["operand_kinds"]:
        enumerants = kind.get("enumerants", [])
        _add_missing(enumerants, NEWER_ENUMERANTS.get(kind["kind"], []), "value")
        for entry in enumerants:
            extension = NEWER_EXTENSIONS.get(entry["enumerant"])
            if extension and extension not in entry["extensions"]:
                entry["extensions"].append(extension)
            if kind["kind"] == "Capability" and entry["enumerant"] in NEWER_IMPLIED:
                entry["capabilities"] = NEWER_IMPLIED[entry["enumerant"]]
            _rename(entry, "enumerant")
    _add_missing(core["instructions"], NEWER_INSTRUCTIONS, "opcode")
    for entry in core["instructions"]:
        if entry["opname"] in NEWER_OPERANDS:
            entry["operands"] = NEWER_OPERANDS[entry["opname"]]
        capability = NEWER_ENABLING.get(entry["opname"])
        if capability and capability not in entry["capabilities"]:
            entry["capabilities"].append(capability)
        _rename(entry, "opname")


def _add_missing(entries: list[Json], newer: list[Json], key: str) -> None:
    known = {int(str(entry[key]), 0) for entry in entries}
    entries += [entry for entry in newer if entry[key] not in known]


def _rename(entry: Json, key: str) -> None:
    if entry[key] in NEWER_NAMES:
        entry["aliases"] = [entry[key], *entry.get("aliases", [])]
        entry[key] = NEWER_NAMES[entry[key]]
