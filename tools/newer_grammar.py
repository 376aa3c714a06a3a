"""What is newer than the grammar JSON, written from the extensions' specifications, for `generate_grammar.py`.

An entry that the JSON has is skipped, so a newer JSON needs no change here.
"""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]

_MAINTENANCE = "SPV_EXT_cooperative_matrix_maintenance1"
_MICROSCALING = "SPV_EXT_ocp_microscaling_types"


def _capability(name: str, value: int, extension: str, *implied: str) -> Json:
    return {"enumerant": name, "value": value, "capabilities": [*implied], "extensions": [extension], "version": "None"}


def _enumerant(name: str, value: int, capability: str, *parameters: Json) -> Json:
    return {
        "enumerant": name,
        "value": value,
        "capabilities": [capability],
        "parameters": [*parameters],
        "version": "None",
    }


def _instruction(name: str, opcode: int, group: str, capability: str, *ids: str) -> Json:
    operands = [{"kind": "IdResultType"}, {"kind": "IdResult"}, *({"kind": "IdRef", "name": each} for each in ids)]
    return {
        "opname": name,
        "opcode": opcode,
        "class": group,
        "operands": operands,
        "capabilities": [capability],
        "version": "None",
    }


# Only debug information names a language, so one that we lack needn't make a module unreadable.
NEWER_LANGUAGES = {14: "Pred", 15: "ApilaJai"}
# The JSON's name stays as an alias. All the NEWER_ tables go by it.
NEWER_NAMES = {
    "CooperativeMatrixPerElementOperationsNV": "CooperativeMatrixPerElementOperationsEXT",
    "CooperativeMatrixReductionsNV": "CooperativeMatrixReductionsEXT",
    "OpCooperativeMatrixConvertNV": "OpCooperativeMatrixConvertUseEXT",
    "OpCooperativeMatrixPerElementOpNV": "OpCooperativeMatrixPerElementOpEXT",
    "OpCooperativeMatrixReduceNV": "OpCooperativeMatrixReduceEXT",
}
NEWER_EXTENSIONS = {
    "CooperativeMatrixPerElementOperationsNV": _MAINTENANCE,
    "CooperativeMatrixReductionsNV": _MAINTENANCE,
    "SplitBarrierINTEL": "SPV_EXT_split_barrier",
    "RayTracingOpacityMicromapEXT": "SPV_KHR_opacity_micromap",
}
NEWER_IMPLIED = {"Int64ImageEXT": ["Int64"]}
NEWER_ENABLING = {"OpCooperativeMatrixConvertNV": "CooperativeMatrixConversionsEXT"}
NEWER_OPERANDS = {"OpHitObjectRecordFromQueryEXT": {"kind": "IdRef", "quantifier": "?", "name": "Hit Kind"}}
NEWER_INSTRUCTIONS = [
    _instruction("OpBitcastExtractEXT", 4195, "Conversion", "BitcastExtractEXT", "Base", "Offset"),
    _instruction(
        "OpBFloat16MulAddQCOM", 4505, "Arithmetic", "BFloat16MulAddQCOM", "Operand 1", "Operand 2", "Operand 3"
    ),
    _instruction(
        "OpCooperativeMatrixGetCoordinateEXT",
        5363,
        "Miscellaneous",
        "CooperativeMatrixGetCoordinateEXT",
        "Matrix",
        "Index",
    ),
]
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
        _capability("CooperativeMatrixConversionsEXT", 5429, _MAINTENANCE),
        _capability("CooperativeMatrixGetCoordinateEXT", 5438, _MAINTENANCE),
        _capability(
            "CooperativeMatrixDecodeVectorNV",
            5447,
            "SPV_NV_cooperative_matrix_decode_vector",
            "CooperativeMatrixBlockLoadsNV",
        ),
        _capability("RayTracingOpacityMicromapExecutionModeKHR", 6032, "SPV_KHR_opacity_micromap", "Shader"),
    ],
    "Decoration": [_enumerant("CooperativeMatrixTransposeEXT", 5440, "CooperativeMatrixConversionsEXT")],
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
        operand = NEWER_OPERANDS.get(entry["opname"])
        if operand and "quantifier" not in entry["operands"][-1]:
            entry["operands"].append(operand)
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
