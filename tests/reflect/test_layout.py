"""Sizes, alignments and locations, against the offsets that glslang gives out."""

import pytest

from spirula._core.analysis.layout import BASE, EXTENDED, LIMIT, SCALAR, UNKNOWN, Layout, round_up
from spirula._core.analysis.locations import Locations
from spirula._core.formats.reader import read_module
from support import oracles

TYPES = ["float", "vec2", "vec3", "dvec3", "mat2", "mat2x3", "mat3x2", "vec3[3]", "float[2][3]", "S", "S[2]", "mat3[2]"]
INNER = "struct S { vec3 v; float f; vec2 w; };"


def named(binary, name):
    return next(inst for inst in read_module(binary).globals if inst.name == name)


@pytest.mark.parametrize("major", ["row_major", "column_major"])
@pytest.mark.parametrize(("packing", "rule"), [("std140", EXTENDED), ("std430", BASE), ("scalar", SCALAR)])
def test_members_start_where_glslang_puts_them(packing, rule, major):
    fields = " ".join(f"{kind} m{index}; float pad{index};" for index, kind in enumerate(TYPES))
    source = f"""#version 450
        #extension GL_EXT_scalar_block_layout : require
        {INNER} layout({packing}, {major}, binding = 0) buffer B {{ {fields} }}; void main() {{ m0 = 1; }}"""
    layout, block = Layout(), named(oracles.glslang(source), "B")
    end = 0
    for member in layout.members(block):
        alignment = layout.alignment(member.type, rule, member)
        assert member.offset == round_up(end, alignment)
        assert layout.extent(member.type, member) <= layout.size(member.type, member)
        end = member.offset + layout.size(member.type, member)
        if not member.type.scalar.is_scalar:
            end = round_up(end, alignment)
    assert layout.extent(block) == end
    if (packing, major) == ("std430", "column_major"):
        assert layout.implicit_size(block) == round_up(end, 32)


def test_locations_follow_on_as_glslang_assigns_them():
    outputs = " ".join(f"out {kind} o{index};" for index, kind in enumerate([*TYPES, "dmat3", "float"]))
    binary = oracles.glslang(f"#version 450\n{INNER} {outputs} void main() {{}}", "vert", "vulkan1.2", "--aml")
    locations, following = Locations(Layout()), 0
    for variable in [inst for inst in read_module(binary).variables() if inst.name.startswith("o")]:
        assert variable.decoration_value(30) == following
        following += locations.count(variable.data_type)
    assert following > len(TYPES)


def test_deep_and_huge_arrays():
    arrays = "".join(f"%a{depth + 1} = OpTypeArray %a{depth} %n\n" for depth in range(3000))
    text = f'OpName %a3000 "deep"\n%a0 = OpTypeInt 32 0\n%n = OpConstant %a0 4000000000\n{arrays}'
    layout, deep = Layout(), named(oracles.assemble(text), "deep")
    assert layout.extent(deep) == UNKNOWN
    assert layout.implicit_size(deep) == Locations(layout).count(deep) == LIMIT
    assert layout.alignment(deep, EXTENDED) == 16
