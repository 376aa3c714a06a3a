"""Mistakes that a pass could make with the IR are impossible, or loud."""

import pytest

import spirula
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.grammar import Decoration, op
from spirula._core.ir.nodes import NOTHING, Inst, literal


def test_what_instructions_share_cannot_be_appended_to(module):
    block = module.functions[0].blocks[1]
    load, product, _ = block.insts
    entry = module.functions[0].entry
    for shared in (product.annotations, product.names, load.annotations, load.annotations[0].args, entry.successors):
        with pytest.raises(AttributeError):
            shared.append(load)


def test_a_copy_is_decorated_and_named_alone(module):
    load = module.functions[0].blocks[1].insts[0]
    twin = load.copy()
    twin.decorate(Decoration.NonUniform)
    twin.rename("twin")
    assert twin.has_decoration(Decoration.RelaxedPrecision) and twin.name == "twin"
    assert not load.has_decoration(Decoration.NonUniform) and load.name == ""


def test_a_second_value_for_a_decoration():
    variable = Inst(op.Variable, NOTHING, [])
    variable.decorate(Decoration.Binding, 1)
    variable.decorate(Decoration.Binding, 1)
    assert len(variable.annotations) == 1
    with pytest.raises(AssertionError, match="another value"):
        variable.decorate(Decoration.Binding, 2)


@pytest.mark.parametrize("node", [NOTHING, literal(3)], ids=repr)
def test_shared_nodes_refuse_edits(node):
    edits = [node.delete, lambda: node.rename("x"), lambda: node.decorate(Decoration.Flat)]
    for edit in [*edits, lambda: node.replace_with(literal(4))]:
        with pytest.raises(AssertionError):
            edit()


def test_nothing_is_written_once_a_literal_has_changed(module):
    width = module.globals[0].args[0]
    width.value = 64
    try:
        with pytest.raises(AssertionError, match="changed a literal"):
            write_module(module)
    finally:
        width.value = 32


def test_nothing_is_written_once_the_shared_operands_have_changed(module):
    label = module.functions[0].entry.label
    label.args.append(label)
    try:
        with pytest.raises(AssertionError, match="empty list"):
            write_module(module)
    finally:
        label.args.clear()


def test_many_names_and_decorations_keep_their_order():
    members = range(100)
    lines = ["OpCapability Shader", "OpCapability Linkage", "OpMemoryModel Logical GLSL450"]
    lines += [f'OpMemberName %1 {n} "m{n}"' for n in members]
    lines += [f"OpMemberDecorate %1 {n} Offset {4 * n}" for n in members]
    lines += ["%2 = OpTypeFloat 32", "%1 = OpTypeStruct" + " %2" * len(members)]
    struct = read_module(spirula.assemble("\n".join(lines))).globals[1]
    assert [name.text for name in struct.names] == [f"m{n}" for n in members]
    assert [annotation.value for annotation in struct.annotations] == [4 * n for n in members]


OPERAND_NAMES = {
    op.Store: {"pointer", "stored"},
    op.Load: {"pointer"},
    op.Branch: {"target"},
    op.ReturnValue: {"returned"},
    op.Variable: {"storage_class", "initializer"},
    op.TypePointer: {"storage_class"},
    op.TypeFloat: {"width"},
    op.TypeFunction: {"return_type", "parameter_types"},
    op.Capability: {"capability"},
    op.FMul: set(),
}
OTHER_NAMES = """element length members source base indices composite inserted callee arguments condition if_true
    if_false true_target false_target default_target control merge_block continue_block extension_name mode_target
    mode_kind mode_operands"""


@pytest.mark.parametrize("opcode", OPERAND_NAMES)
def test_an_instruction_has_only_its_own_operands(module, opcode):
    inst = next(inst for inst in module.instructions() if inst.op == opcode)
    for name in OPERAND_NAMES[opcode]:
        getattr(inst, name)
    for name in set(OTHER_NAMES.split()).union(*OPERAND_NAMES.values()) - OPERAND_NAMES[opcode]:
        with pytest.raises(AssertionError, match="Op"):
            getattr(inst, name)
