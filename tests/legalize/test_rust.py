"""rust-gpu's modules from before its inliner. They are built from its format; none is a real dump."""

import re

import pytest

import spirula
from support import oracles
from support.generators import rust

ENV = "vulkan1.2"


def legalized(sketch, env=ENV, model="GLCompute", command=spirula.legalize):
    result = command(rust.assemble(sketch, env, model), target_env=env)
    binary = getattr(result, "binary", result)
    assert oracles.validate(binary, env) is None
    return binary


def refusal(sketch):
    with pytest.raises(spirula.InputError) as caught:
        legalized(sketch)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize("command", [spirula.legalize, spirula.build])
@pytest.mark.parametrize("failing", [0, 5, 10, 15, 99])
def test_stores_before_a_panic_stay_and_none_follow(runner, command, failing):
    words = runner.run(legalized(rust.call_tree(4), command=command), buffers={"0.0": [failing] + [0] * 16})["0.0"]
    assert words[1:] == [n + 1 if n <= failing else 0 for n in range(16)]


def test_deep_tree_is_not_inlined():
    binary = legalized(rust.call_tree(12))
    assert len(binary) <= 2 * len(rust.assemble(rust.call_tree(12)))
    assert oracles.disassemble(binary).count("OpFunctionEnd") == 14


CHECKED = """%plain = function %uint DontInline (%a: %uint)
    %twice = OpIAdd %uint %a %a
    OpReturnValue %twice
    end
    %checked = function %uint DontInline (%i: %uint)
    %fits = OpULessThan %bool %i %u3
    OpBranchConditional %fits %fine %panic
    %panic = OpLabel
    abort %i
    %fine = OpLabel
    %value = OpFunctionCall %uint %plain %i
    OpReturnValue %value
    end
    %main = function %void ()
    OpBranch %loop
    %loop = OpLabel
    %n = OpPhi %uint %u0 %main_entry %next %loop
    %got = OpFunctionCall %uint %checked %n
    write 0 %got
    %next = OpIAdd %uint %n %u1
    %again = OpULessThan %bool %next %u9
    MERGE
    OpBranchConditional %again %loop %done
    %done = OpLabel
    write 1 %u7
    OpReturn
    end"""


@pytest.mark.parametrize("merge", ["", "OpLoopMerge %done %loop DontUnroll"])
def test_panic_leaves_a_loop_and_costs_other_functions_nothing(runner, merge):
    binary = legalized(CHECKED.replace("MERGE", merge))
    assert runner.run(binary, buffers={"0.0": [0, 0]})["0.0"] == [4, 0]
    text = oracles.disassemble(binary)
    assert re.findall(r"Op\w+", text[text.index("%plain = ") :])[3:6] == ["OpIAdd", "OpReturnValue", "OpFunctionEnd"]
    assert ("DontUnroll" in text) == bool(merge)


@pytest.mark.parametrize(("model", "env"), [("Vertex", ENV), ("Fragment", ENV), ("GLCompute", "vulkan1.3")])
def test_panic_needs_nothing_of_the_stage(model, env):
    assert "OpKill" not in oracles.disassemble(legalized(CHECKED.replace("MERGE", ""), env, model))


def test_locations_become_lines():
    text = oracles.disassemble(
        legalized("""%main = function %void ()
        at 3 4
        %v = OpVariable %Function_uint Function
        push
        OpStore %v %u1
        at 20 8
        OpStore %v %u2
        pop
        OpStore %v %u3
        nowhere
        OpReturn
        end""")
    )
    lines = re.findall(r"OpLine %\w+ (\d+ \d+)|Op(NoLine)|OpStore %v %uint_(\d)", text)
    assert ["".join(each) for each in lines] == ["3 4", "NoLine", "1", "20 8", "2", "3 4", "3", "NoLine"]
    assert "Rust." not in text


DEFERRED = """OpDecorateString %u128 UserTypeGOOGLE "Z`u128` is not supported"
    OpDecorateString %u128 UserTypeGOOGLE "LC:\\\\my-crate\\\\lib.rs:7:2-7:9"
    OpDecorateString %cast UserTypeGOOGLE "Zcannot cast between pointer types"
    %u128 = OpTypeInt 128 0
    %wide = function %void ()
    %big = OpUndef %u128
    OpReturn
    end
    %main = function %void ()
    %v = OpVariable %Function_uint Function
    REACHED
    %dead = OpLabel
    at 12 5
    %cast = OpBitcast %Function_float %v
    OpReturn
    end"""


def test_deferred_errors_that_nothing_reaches_are_dropped():
    text = oracles.disassemble(legalized(DEFERRED.replace("REACHED", "OpReturn")))
    assert "128" not in text and "UserType" not in text


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("OpBranch %dead", ("cannot cast between pointer types", "src/lib.rs", 12)),
        ("%r = OpFunctionCall %void %wide\nOpReturn", ("`u128` is not supported", "C:\\my-crate\\lib.rs", 7)),
    ],
)
def test_reached_error_is_told_in_its_own_words(code, told):
    error = refusal(DEFERRED.replace("REACHED", code))
    assert (error.message, error.file, error.line) == told


@pytest.mark.parametrize("operands", ["5", "0 %file", "4 %kind"])
def test_another_format_is_refused(operands):
    sketch = f"%main = function %void ()\n%odd = OpExtInst %void %rust {operands}\nOpReturn\nend"
    assert refusal(sketch).rule == "rust-instruction"
