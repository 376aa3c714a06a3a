"""The limits of docs/limits.md, and whose fault a failure is."""

import re
import struct
import subprocess
import textwrap
import tracemalloc

import pytest

import spirula
from spirula._core.optimize.calls import inline_policy as inlining
from spirula._core.optimize.loops import unroll_policy as loops
from spirula._core.pipeline import optimization as optimizing
from support import oracles, sketches
from support.commands import PROGRAM
from support.commands import spirula as command
from support.generators import extremes

ENV = extremes.ENV
SMALL = extremes.module("calls", 2)


def with_ids_near(bound):
    text = oracles.disassemble(SMALL, raw_id=True)
    shifted = re.sub(r"%(\d+)", lambda match: f"%{bound - 1 - int(match[1])}", text)
    binary = oracles.assemble(shifted, ENV, preserve_numeric_ids=True)
    return binary[:12] + struct.pack("<I", bound) + binary[16:]


def every_command(path, out):
    reading = [["val"], ["reflect"], ["dis"], ["cfg"], ["run", "--buffer", "0.0=0,7"], ["verify", path]]
    writing = [
        ["build", "-o", out / "built"],
        *[[name, "-o", out / "out.spv"] for name in ("opt", "legalize", "link", "as")],
    ]
    return {name: command(name, path, *flags) for name, *flags in reading + writing}


@pytest.mark.parametrize("bound", [0x3FFFFF, 0xFFFFFFFE])
def test_huge_ids_allocate_nothing_in_proportion(tmp_path, bound):
    path = tmp_path / "in.spv"
    path.write_bytes(SMALL)
    every_command(path, tmp_path)  # so that imports aren't measured
    path.write_bytes(with_ids_near(bound))
    tracemalloc.start()
    try:
        results = every_command(path, tmp_path)
        spirula.assemble(spirula.disassemble(path, raw_id=True), preserve_numeric_ids=True)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 3 << 20
    for name, result in results.items():
        is_refused = bound > 0x3FFFFF and name not in ("reflect", "dis", "cfg", "as")
        assert result.status == int(is_refused), (name, result.err)
        assert ("the limit is 4194303" in result.err + result.out) == is_refused


def test_every_command_refuses_a_huge_file_unread(tmp_path):
    path = tmp_path / "in.spv"
    with path.open("wb") as file:
        file.write(SMALL)
        file.truncate(1 << 36)
    for name, result in every_command(path, tmp_path).items():
        assert result.status == 1 and "limit of 256 MiB" in result.err + result.out, name


def test_inlining_everything_is_refused_past_its_limit(monkeypatch):
    monkeypatch.setattr(inlining, "MAX_COPIED_INSTRUCTIONS", 1000)  # The compiled build keeps the real one.
    with pytest.raises(spirula.InputError, match="leave out --inline=all"):
        spirula.optimize(extremes.module("call_tree", 40), inline="all")


def test_unrolling_has_one_budget_for_the_module(monkeypatch):
    binary = extremes.module("unrolled_loops", 8)
    whole = len(spirula.optimize(binary))
    monkeypatch.setattr(loops, "_MAX_MODULE_GROWTH", 100)
    assert len(spirula.optimize(binary)) < whole / 4


def test_output_past_a_limit_is_no_bug():
    binary = extremes.module("unrolled_loops", 8)
    bound = struct.unpack_from("<I", binary, 12)[0]
    with pytest.raises(spirula.InputError, match=r"(?s)id-bound-limit.*the output would pass a limit"):
        spirula.build(binary, limits={"id-bound": bound})


def test_legalizing_past_a_limit_is_no_bug():
    sketch = """
        %Row = OpTypeArray %uint %u4
        %Grid = OpTypeArray %Row %u4
        %grid = OpVariable %Workgroup_Grid Workgroup
        %set = function %void (%p: %Workgroup_uint)
        OpStore %p %u7
        OpReturn
        end
        %main = function %void ()
        %x = read 0
        %y = read 1
        %cell = OpAccessChain %Workgroup_uint %grid %x %y
        %r = OpFunctionCall %void %set %cell
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match=r"(?s)parameter-limit.*the output would pass a limit"):
        spirula.legalize(sketches.assemble(sketch), target_env=ENV, limits={"function-args": 1})


BROKEN = oracles.assemble(oracles.disassemble(SMALL).replace('%main "main"', '%io "main"'), ENV)


@pytest.mark.parametrize("name", ["opt", "build", "link", "legalize", "run"])
def test_skipped_validation_blames_the_input(tmp_path, name):
    (tmp_path / "in.spv").write_bytes(BROKEN)
    output = [] if name == "run" else ["-o", tmp_path / "out"]
    result = command(name, tmp_path / "in.spv", "--skip-validation", *output)
    assert result.status in (0, 1) and "bug" not in result.err
    assert name not in ("opt", "build") or "`io` is a variable, not a function" in result.err
    assert name != "opt" or "too broken to skip validation" in result.err


def test_skipped_validation_blames_what_legalizing_left(monkeypatch):
    text = """OpCapability Shader
        OpCapability Linkage
        OpCapability PhysicalStorageBufferAddresses
        OpMemoryModel PhysicalStorageBuffer64 GLSL450
        %uint = OpTypeInt 32 0
        %float = OpTypeFloat 32
        %to_uint = OpTypePointer PhysicalStorageBuffer %uint
        %to_float = OpTypePointer PhysicalStorageBuffer %float
        %signature = OpTypeFunction %to_float
        %address = OpUndef %to_uint
        %f = OpFunction %to_float None %signature
        %entry = OpLabel
        OpReturnValue %address
        OpFunctionEnd"""
    assert "spirula legalize" in spirula.validate(text).errors[0].help
    monkeypatch.setattr(optimizing, "optimize_module", lambda *_: 1 / 0)
    with pytest.raises(spirula.InputError, match="too broken to skip validation"):
        spirula.build(text, skip_validation=True)


def test_an_error_that_legalizing_leaves_also_explains_a_failure_to_write():
    sketch = """%Pair = OpTypeArray %uint %u2
        %pair = OpVariable %Private_Pair Private
        %zeros = OpConstantNull %Pair
        %main = function %void ()
        OpStore %pair %zeros
        %mistyped = OpAccessChain %Output_uint %pair %u1
        %value = OpLoad %uint %mistyped
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match="too broken to skip validation"):
        spirula.build(sketches.assemble(sketch), level="O0", passes=["privates"], skip_validation=True)


def test_returning_a_holder_for_an_address_is_the_fault_of_the_input():
    sketch = """OpCapability PhysicalStorageBufferAddresses
        OpMemoryModel PhysicalStorageBuffer64 GLSL450
        %f = function %PhysicalStorageBuffer_uint ()
        %holder = OpVariable %Function_Private_uint Function
        OpReturnValue %holder
        end
        %main = function %void ()
        %address = OpFunctionCall %PhysicalStorageBuffer_uint %f
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match="must return a"):
        spirula.legalize(sketches.assemble(sketch))


def test_skipped_validation_hides_no_bug_of_ours(monkeypatch):
    monkeypatch.setattr(optimizing, "optimize_module", lambda *_: 1 / 0)
    with pytest.raises(spirula.InternalError):
        spirula.optimize(SMALL, skip_validation=True)


@pytest.mark.parametrize(
    ("declaration", "code"),
    [("%Loop = OpTypeArray %Loop %u1", "%v = OpVariable %Function_Loop Function"), ("", "%x = OpCopyObject %uint %x")],
)
@pytest.mark.parametrize("function", [spirula.optimize, spirula.legalize, spirula.build, spirula.run])
def test_skipped_validation_refuses_circular_definitions(function, declaration, code):
    binary = sketches.assemble(f"{declaration}\n%main = function %void ()\n{code}\nOpReturn\nend")
    with pytest.raises(spirula.InputError, match="too broken to skip validation"):
        function(binary, skip_validation=True)


@pytest.mark.parametrize("arguments", ["", "%part %u1"])
@pytest.mark.parametrize("function", [spirula.legalize, spirula.build, spirula.run])
def test_raw_hlsl_is_no_excuse_for_a_call_with_the_wrong_number_of_arguments(function, arguments):
    sketch = f"""OpSource HLSL 600
        %f = function %void (%p: %StorageBuffer_uint)
        OpReturn
        end
        %main = function %void ()
        %part = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        %legalizable = OpFunctionCall %void %f %part
        %wrong = OpFunctionCall %void %f {arguments}
        OpReturn
        end"""
    with pytest.raises(spirula.InputError, match="takes 1 arguments"):
        function(sketches.assemble(sketch))


def test_skipped_validation_refuses_a_phi_with_a_false_edge():
    code = "OpBranch %a\n%a = OpLabel\nOpBranch %b\n%b = OpLabel\n%x = OpPhi %uint %u1 %c %y %b\n"
    code += "%y = OpCopyObject %uint %x\nOpBranch %b\n%c = OpLabel\nOpReturn"
    with pytest.raises(spirula.InputError, match="too broken to skip validation"):
        spirula.optimize(sketches.assemble(f"%main = function %void ()\n{code}\nend"), skip_validation=True)


def test_skipped_validation_ends_on_a_block_that_merges_at_itself():
    sketch = """
        %Shared = OpTypePointer Workgroup %uint
        %v = OpVariable %Shared Workgroup
        %main = function %void ()
        %x = OpLoad %uint %v
        %c = OpIEqual %bool %x %u1
        OpBranch %first
        %first = OpLabel
        OpStore %v %x
        OpSelectionMerge %first None
        OpBranch %second
        %second = OpLabel
        OpStore %v %x
        OpSelectionMerge %first None
        OpBranchConditional %c %last %second
        %last = OpLabel
        OpStore %v %x
        OpReturn
        end
    """
    with pytest.raises(spirula.InputError, match="too broken to skip validation"):
        spirula.optimize(sketches.assemble(textwrap.dedent(sketch)), skip_validation=True)


def test_decoration_groups_multiply_only_up_to_a_limit():
    lines = [f'OpDecorateString %group UserSemantic "{n}"' for n in range(1001)]
    lines += ["%group = OpDecorationGroup", "OpGroupDecorate %group " + " ".join(f"%t{n}" for n in range(1000))]
    with pytest.raises(spirula.InputError, match="limit of 1,000,000 decorations"):
        spirula.build("\n".join(lines + [f"%t{n} = OpTypeStruct" for n in range(1000)]))


def test_standard_input_is_read_only_up_to_the_limit(tmp_path):
    with (tmp_path / "endless").open("w+b") as file:
        file.truncate(1 << 36)
        done = subprocess.run([*PROGRAM, "dis", "-"], stdin=file, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "limit of 256 MiB" in done.stderr


def long_vector(length):
    return sketches.assemble(
        f"""OpCapability LongVectorEXT
        OpExtension "SPV_EXT_long_vector"
        %Long = OpTypeVector %uint {length}
        %zeros = OpConstantNull %Long
        %main = function %void ()
        %x = read 0
        %one = OpCompositeInsert %Long %x %zeros 3
        %sum = OpIAdd %Long %one %one
        %y = OpCompositeExtract %uint %sum 3
        write 0 %y
        OpReturn
        end""",
        "spv1.6",
    )


def test_longest_vector_is_built():
    assert oracles.validate(spirula.build(long_vector(16_384)).binary, "spv1.6") is None


def test_longer_vector_is_refused(tmp_path):
    path = tmp_path / "in.spv"
    path.write_bytes(long_vector(4_000_000_000))
    for name, result in every_command(path, tmp_path).items():
        assert ("4,000,000,000 components; the limit is 16,384" in result.err) == (name not in ("as", "dis")), name


@pytest.mark.parametrize("name", ["as", "dis", "link", "cfg", "reflect", "opt"])
def test_empty_output_name_is_refused(name):
    result = command(name, "-", "-o", "", stdin=SMALL)
    assert result.status == 2 and not result.data


def test_stored_entry_that_is_no_name_is_refused(tmp_path):
    path = tmp_path / "inputs.json"
    path.write_text('{"version": 1, "entry": 5}')
    result = command("run", "-", "--inputs", path, stdin=SMALL)
    assert result.status == 2 and "entry takes a name" in result.err


def test_unvalidated_member_index_allocates_nothing_in_proportion():
    binary = sketches.assemble(
        """%Pair = OpTypeStruct %uint %uint
        %make = function %Pair DontInline ()
        %x = read 0
        %pair = OpCompositeConstruct %Pair %x %x
        OpReturnValue %pair
        end
        %main = function %void ()
        %made = OpFunctionCall %Pair %make
        %member = OpCompositeExtract %uint %made 2147483647
        write 0 %member
        OpReturn
        end"""
    )
    spirula.optimize(SMALL, skip_validation=True)  # so that imports aren't measured
    tracemalloc.start()
    try:
        spirula.optimize(binary, skip_validation=True)
        assert tracemalloc.get_traced_memory()[1] < 16 << 20
    finally:
        tracemalloc.stop()
