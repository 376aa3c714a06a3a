from spirula._core.formats.writer import write_module
from spirula._core.grammar import op
from spirula._core.ir.builder import Builder
from spirula._core.ir.describe import format_inst
from spirula._core.ir.nodes import NOTHING, Inst, literal
from spirula._core.ir.printing import Printer

LISTING = """\
%halve.3 = OpFunction %float None %2
    %4 = OpFunctionParameter %float
%5 = OpLabel
    %x.6 = OpVariable %_ptr_Function_float Function
    OpStore %x.6 %4
    OpBranch %9
%9 = OpLabel
    %7 = OpLoad %float %x.6  ; RelaxedPrecision
    %8 = OpFMul %float %7 %float_0.5
    OpReturnValue %8
OpFunctionEnd"""


def test_everything_prints_as_assembly(module):
    (function,) = module.functions
    assert str(function) == LISTING
    assert str(function.entry).splitlines() == LISTING.splitlines()[2:6]
    assert str(module).startswith("OpCapability Shader\n") and str(module).endswith(LISTING)
    assert repr(function.entry.insts[1:]) == "[OpStore %x.6 %4, OpBranch %9]"
    assert repr([function, function.entry, literal(3), NOTHING]) == "[<Function %halve.3>, <Block %5>, 3, NOTHING]"


def test_new_instructions_keep_distinct_numbers(module):
    load = module.functions[0].blocks[1].insts[0]
    first, second = load.copy(), load.copy()
    second.id = load.id  # as the legalizer does, for its messages
    total = Inst(op.FAdd, load.type, [first, second])
    printer = Printer()
    assert printer.line(total) == "%new1 = OpFAdd %float %new2 %new3"
    assert printer.line(second).startswith("%new3 = OpLoad")
    assert repr(total) == repr(total) and len(set(repr(total).split())) == 6


def test_code_that_is_half_built(module):
    function = module.functions[0]
    load, product, _ = function.blocks[1].insts
    product.replace_with(load)
    load.delete()
    block = function.new_block()
    Builder(module, block).emit(op.Phi, load.type, [NOTHING])
    printer = Printer()
    assert printer.block(block) == "%new1 = OpLabel\n    %new2 = OpPhi %float NOTHING"
    assert printer.line(product).endswith("; replaced by %7") and printer.line(load).endswith("deleted")


def test_printing_changes_neither_messages_nor_output(module):
    new = module.functions[0].blocks[1].insts[0].copy()
    before = write_module(module)
    print(new, module)
    assert format_inst(new) == "%new = OpLoad %float %x"
    assert write_module(module) == before
