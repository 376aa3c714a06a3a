"""The shared corpus: agreement with SPIRV-Reflect's YAML, and the JSON's schema."""

import json
import math
from importlib import resources

import jsonschema
import yaml

import spirula
from spirula._core.reflect import views
from support import corpus

SCHEMA = json.loads(resources.files("spirula").joinpath("reflection.schema.json").read_text())
NO_LOCATION = 0xFFFFFFFF
BUILT_IN_FLAG = 0x10
DESCRIPTOR_TYPES = {
    0: "SAMPLER",
    1: "COMBINED_IMAGE_SAMPLER",
    2: "SAMPLED_IMAGE",
    3: "STORAGE_IMAGE",
    4: "UNIFORM_TEXEL_BUFFER",
    5: "STORAGE_TEXEL_BUFFER",
    6: "UNIFORM_BUFFER",
    7: "STORAGE_BUFFER",
    10: "INPUT_ATTACHMENT",
    1000150000: "ACCELERATION_STRUCTURE_KHR",
}
# Each of these, and each exception below, is listed in docs/reflection.md.
MORE_EXACT_TYPES = {
    "ACCELERATION_STRUCTURE_NV": "ACCELERATION_STRUCTURE_KHR",
    "SAMPLE_WEIGHT_IMAGE_QCOM": "SAMPLED_IMAGE",
}
UNREADABLE = {"null_node.spv"}


def innermost(data_type):
    while data_type.kind in ("array", "runtime_array", "pointer"):
        data_type = data_type.element
    return data_type


def compare_members(theirs, data_type):
    """Returns how many members were compared."""
    count = 0
    for their, our in zip(theirs["members"] or [], innermost(data_type).members, strict=bool(theirs["members"])):
        if their == ["recursive"]:
            continue
        kind = our.data_type.kind
        assert (their["name"], their["offset"]) == (our.name, our.offset)
        if kind == "struct":
            assert their["size"] in (our.size, -(-our.size // 16) * 16)
        elif kind == "runtime_array":
            assert our.size == 0
            assert their["size"] in (0, innermost(our.data_type).size)
        elif kind == "array" and our.data_type.element.kind == "pointer":
            assert (their["size"], our.size) == (0, our.data_type.length * our.data_type.stride)
        else:
            assert their["size"] == our.size
        count += 1 + compare_members(their, our.data_type)
    return count


def compare_bindings(module, reflection):
    used = [row for entry in reflection.entry_points for row in entry.bindings]
    ours = {
        (row.set, row.binding, variable.name): (variable, is_used)
        for rows, is_used in [(reflection.unused_bindings, False), (used, True)]
        for row in rows
        for variable in row.variables
    }
    theirs = module["descriptor_bindings"] or []
    assert set(ours) == {(row["set"], row["binding"], row["name"] or None) for row in theirs}
    members = 0
    for row in theirs:
        variable, is_used = ours[row["set"], row["binding"], row["name"] or None]
        assert MORE_EXACT_TYPES.get(variable.type, variable.type) == DESCRIPTOR_TYPES[row["descriptor_type"]]
        assert (variable.count or 0) == math.prod(row["array"]["dims"])
        assert is_used == bool(row["accessed"])
        assert (variable.input_attachment_index or 0) == row["input_attachment_index"]
        counter = row["uav_counter_binding"]
        assert (variable.counter_buffer and variable.counter_buffer.binding) == (counter and counter["binding"])
        members += compare_members(row["block"], variable.data_type) if variable.data_type else 0
    return len(theirs), members


def compare_locations(theirs, ours):
    count = 0
    for variable in theirs or []:
        for part in (variable["members"] or []) if variable["location"] == NO_LOCATION else [variable]:
            # The members of an arrayed block of built-ins aren't flagged there.
            if not part["decoration_flags"] & BUILT_IN_FLAG and variable["name"] != "gl_in":
                names = [row.name or "" for row in ours if row.location == part["location"]]
                assert any((part["name"] or "") in name for name in names), part["name"]
                count += 1
    return count


def test_agrees_with_spirv_reflect(shared):
    bindings = members = locations = 0
    for path in sorted((shared / "corpus" / "spirv-reflect").rglob("*.spv")):
        if path.name in UNREADABLE:
            continue
        print(path)
        module = yaml.load(path.with_suffix(".spv.yaml").read_text(), yaml.CSafeLoader)["module"]
        reflection = spirula.reflect(path)
        entry = reflection.entry_points[0]
        counts = compare_bindings(module, reflection)
        bindings, members = bindings + counts[0], members + counts[1]
        locations += compare_locations(module["input_variables"], entry.inputs)
        locations += compare_locations(module["output_variables"], entry.outputs)
        if push := entry.push_constants:
            (block,) = [block for block in module["push_constants"] if (block["name"] or push.name) == push.name]
            assert block["offset"] == push.offset
            assert block["size"] in (0, push.offset + push.size)
            members += compare_members(block, push.data_type)
    print(bindings, "bindings,", members, "members,", locations, "locations")
    assert bindings > 200 and members > 800 and locations > 90


def closed(schema):
    """The shipped schema allows new keys; today's output must have none that it doesn't describe."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    return {**copy, "additionalProperties": False} if "required" in schema else copy


def test_every_module_fits_the_schema(shared):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft202012Validator(closed(SCHEMA))
    modules = corpus.valid_modules(shared)
    assert len(modules) > 700
    for name, binary in modules:
        reflection = spirula.reflect(binary)
        validator.validate(json.loads(reflection.to_json()))
        assert str(reflection).startswith("SPIR-V"), name
    validator.validate(json.loads(spirula.reflect_pipeline([binary for _, binary in modules[:100]]).to_json()))


def test_the_python_results_have_the_schemas_keys():
    for name, definition in SCHEMA["$defs"].items():
        keys = {key for shape in definition.get("anyOf", [definition]) for key in shape.get("properties", ())}
        if keys:
            assert set(getattr(views, name.title().replace("_", "")).__annotations__) == keys
