"""Bounds on clones, functions whose signatures stay, recursion, and input that can't be legalized."""

import re

import pytest

import spirula
from spirula._core.legalize.options import CloneLimits
from spirula._core.pipeline.legalization import Legalization
from support import cases, oracles, sketches
from support.commands import spirula as command

LINKAGE = "OpCapability Linkage"


def legalize_within(binary, env, **limits):
    legalization = Legalization({"target_env": env})
    legalization.options.limits = CloneLimits(**limits)
    return legalization.run(binary).binary


def member_tree(depth, storage="Function"):
    """Each level passes `.left` and `.right` down, with a number that ends up in the leaf."""
    types = ["%T0 = OpTypeStruct %uint"] + [f"%T{n} = OpTypeStruct %T{n - 1} %T{n - 1}" for n in range(1, depth + 1)]
    functions = [
        """%visit0 = function %void (%node0: %Function_T0, %n0: %uint)
        %leaf = OpAccessChain %Function_uint %node0 %u0
        OpStore %leaf %n0
        OpReturn
        end"""
    ]
    for n in range(1, depth + 1):
        functions.append(f"%visit{n} = function %void (%node{n}: %Function_T{n}, %n{n}: %uint)")
        functions.append(f"%twice{n} = OpIAdd %uint %n{n} %n{n}")
        for side in (0, 1):
            functions.append(f"""%side{n}_{side} = OpAccessChain %Function_T{n - 1} %node{n} %u{side}
                %number{n}_{side} = OpIAdd %uint %twice{n} %u{side}
                %call{n}_{side} = OpFunctionCall %void %visit{n - 1} %side{n}_{side} %number{n}_{side}""")
        functions.append("OpReturn\nend")
    variable = f"%tree = OpVariable %{storage}_T{depth} {storage}"
    path = " ".join(f"%u{level % 2}" for level in range(1, depth + 1))
    main = f"""%main = function %void ()
        {variable if storage == "Function" else ""}
        %call = OpFunctionCall %void %visit{depth} %tree %u0
        %at = OpAccessChain %{storage}_uint %tree {path} %u0
        %value = OpLoad %uint %at
        write 0 %value
        OpReturn
        end"""
    return "\n".join([*types, variable if storage != "Function" else "", *functions, main])


def test_call_tree_needs_no_more_than_one_clone_a_level():
    case = cases.tree(12, dont_inline=0)
    output = spirula.legalize(case.module, target_env=case.env)
    assert oracles.validate(output, case.env) is None
    assert len(output) <= 2 * len(case.module)


@pytest.mark.parametrize("storage", ["Function", "Private"])
def test_member_tree_is_copied_instead_of_cloned(legalized, storage):
    deep = legalized(member_tree(12, storage))
    assert len(deep.binary) <= 4 * len(deep.before)
    assert legalized(member_tree(6, storage)).run([0]) == [0b101010]


def test_member_tree_in_shared_memory_falls_back_to_tags(runner):
    output = legalize_within(sketches.assemble(member_tree(5, "Workgroup")), "vulkan1.2", free=2, beyond_calls=-100)
    assert oracles.validate(output, "vulkan1.2") is None
    assert oracles.disassemble(output).count("= OpFunction ") <= 1 + 3 * 6
    assert runner.run(output, buffers={"0.0": [0]}) == {"0.0": [0b10101]}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "limits", [{"free": 1, "beyond_calls": -10_000}, {"before_copying": 0}], ids=["tags", "copies"]
)
def test_fallbacks_keep_the_results_of_random_programs(runner, limits, seed):
    case = cases.generated(3, seed)
    case.check(lambda module: legalize_within(module, case.env, **limits), runner)


def test_long_chain_of_calls_needs_no_recursion():
    depth = 1500
    functions = [
        f"%f{n}_ = function %void (%p{n}: %Function_uint)\n%c{n} = OpFunctionCall %void %f{n + 1}_ %p{n}\nOpReturn\nend"
        for n in range(depth)
    ]
    last = f"""%f{depth}_ = function %void (%last: %Function_uint)
        OpStore %last %u1
        OpReturn
        end
        %main = function %void ()
        %at = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        %call = OpFunctionCall %void %f0_ %at
        OpReturn
        end"""
    output = spirula.legalize(sketches.assemble("\n".join([*functions, last])), target_env="vulkan1.2")
    assert oracles.disassemble(output).count("= OpFunction ") == depth + 2


def calling_import(first, second, declarations=""):
    return f"""{LINKAGE}
        OpDecorate %outside LinkageAttributes "outside" Import
        %Pair = OpTypeStruct %uint %v2uint
        {declarations}
        %outside = function %void imported (%x: %Function_uint, %y: %Function_uint)
        end
        %forward = function %void (%p: %Function_uint, %q: %Function_uint)
        %inner = OpFunctionCall %void %outside %p %q
        OpReturn
        end
        %main = function %void ()
        %pair = OpVariable %Function_Pair Function
        %n = read 0
        %first = OpAccessChain {first}
        %second = OpAccessChain {second}
        %outer = OpFunctionCall %void %forward %first %second
        OpReturn
        end"""


def test_distinct_elements_are_copied_for_an_import(legalized):
    result = legalized(calling_import("%Function_uint %pair %u1 %u0", "%Function_uint %pair %u1 %u1"), "spv1.5")
    assert result.text.count("OpStore") == 4


@pytest.mark.parametrize(
    ("second", "reason"),
    [("%Function_uint %pair %u1 %n", "overlap"), ("%StorageBuffer_uint %io %u0 %u0", "StorageBuffer memory")],
)
def test_inexact_copy_needs_consent(legalized, refused, second, reason):
    sketch = calling_import("%Function_uint %pair %u1 %u0", second)
    error = refused(sketch, "spv1.5")
    assert error.rule == "inexact-copy"
    assert reason in error.message
    assert "--allow-copies" in error.help
    legalized(sketch, "spv1.5", allow_copies=True)


def test_opaque_function_keeps_its_signature(legalized):
    sketch = member_tree(2)
    result = legalized(sketch, opaque=["visit1"])
    assert re.search(r"%visit1 = OpFunction .*\s+%node1 = OpFunctionParameter %_ptr_Function_T1\s", result.text)
    assert result.run([0]) == [0b10]
    with pytest.raises(spirula.UsageError, match="vist1"):
        legalized(sketch, opaque=["vist1"])


def test_recursion_that_only_moves_a_pointer_along(legalized):
    result = legalized(
        """%Row = OpTypeArray %uint %u4
        %clear = function %void (%p: %Function_uint, %n: %uint)
        OpStore %p %u0
        %more = OpINotEqual %bool %n %u0
        OpSelectionMerge %done None
        OpBranchConditional %more %again %done
        %again = OpLabel
        %next = OpPtrAccessChain %Function_uint %p %u1
        %less = OpISub %uint %n %u1
        %inner = OpFunctionCall %void %clear %next %less
        OpBranch %done
        %done = OpLabel
        OpReturn
        end
        %main = function %void ()
        %row = OpVariable %Function_Row Function
        %first = OpAccessChain %Function_uint %row %u0
        %outer = OpFunctionCall %void %clear %first %u3
        OpReturn
        end""",
        "spv1.5",
    )
    assert result.text.count("= OpFunction ") == 2


def test_recursion_that_keeps_extending_a_pointer_is_traced(refused):
    error = refused(
        """%descend = function %void (%p: %Function_uint, %flag: %bool)
        %own = OpVariable %Function_uint Function
        %q = OpSelect %Function_uint %flag %p %own
        OpStore %q %u1
        %inner = OpFunctionCall %void %descend %q %flag
        OpReturn
        end
        %main = function %void ()
        %start = OpVariable %Function_uint Function
        %outer = OpFunctionCall %void %descend %start %true
        OpReturn
        end""",
        "spv1.5",
    )
    assert error.rule == "recursive-pointer"
    assert "`own`" in error.notes[0]


@pytest.mark.parametrize(
    "keeping",
    [
        "OpReturnValue %p",
        "OpStore %held %p\nOpReturnValue %none",
        "%pair = OpCompositeConstruct %Pair %p %p\nOpReturnValue %none",
    ],
)
def test_logical_pointer_cant_be_kept_as_an_address(refused, keeping):
    error = refused(
        f"""OpCapability PhysicalStorageBufferAddresses
        OpMemoryModel PhysicalStorageBuffer64 GLSL450
        OpDecorate %held AliasedPointer
        %Pair = OpTypeStruct %PhysicalStorageBuffer_uint %PhysicalStorageBuffer_uint
        %none = OpUndef %PhysicalStorageBuffer_uint
        %held = OpVariable %Private_PhysicalStorageBuffer_uint Private
        %keep = function %PhysicalStorageBuffer_uint (%p: %PhysicalStorageBuffer_uint)
        {keeping}
        end
        %main = function %void ()
        %word = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        %kept = OpFunctionCall %PhysicalStorageBuffer_uint %keep %word
        OpReturn
        end"""
    )
    assert error.rule == "pointer-escapes"


@pytest.mark.parametrize("use", ["OpAccessChain", "OpCopyObject"])
def test_logical_pointer_cant_be_loaded_as_an_address(refused, use):
    error = refused(
        f"""OpCapability PhysicalStorageBufferAddresses
        OpMemoryModel PhysicalStorageBuffer64 GLSL450
        %held = OpVariable %Private_StorageBuffer_uint Private
        %main = function %void ()
        %word = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        OpStore %held %word
        %address = OpLoad %PhysicalStorageBuffer_uint %held
        %same = {use} %PhysicalStorageBuffer_uint %address
        OpStore %same %u7 Aligned 4
        OpReturn
        end"""
    )
    assert error.rule == "pointee-mismatch"


def test_an_export_cant_return_a_struct_of_pointers(refused):
    error = refused(
        """OpCapability Linkage
        OpDecorate %both LinkageAttributes "both" Export
        %Pair = OpTypeStruct %StorageBuffer_uint %StorageBuffer_uint
        %both = function %Pair ()
        %word = OpAccessChain %StorageBuffer_uint %io %u0 %u0
        %pair = OpCompositeConstruct %Pair %word %word
        OpReturnValue %pair
        end
        %main = function %void ()
        OpReturn
        end""",
        env="spv1.5",
    )
    assert error.rule == "pointer-escapes" and "`both` returns pointers" in error.message


FORGED = """%poke = function %void (%where: %Function_uint)
    OpStore %where %u1
    OpReturn
    end
    %main = function %void ()
    %held = OpVariable %Function_Function_uint Function
    %address = read 0
    %forged = OpConvertUToPtr %Function_uint %address
    OpStore %held %forged
    %loaded = OpLoad %Function_uint %held
    %call = OpFunctionCall %void %poke %loaded
    OpReturn
    end"""


def test_pointer_from_an_integer_is_traced_to_its_use(refused):
    error = refused(FORGED)
    assert (error.rule, error.function) == ("forged-pointer", "poke")
    opcodes = [re.search(r"Op\w+", line)[0] for line in error.listing]
    assert opcodes == ["OpConvertUToPtr", "OpStore", "OpLoad", "OpFunctionCall", "OpFunctionParameter", "OpStore"]


@pytest.mark.parametrize(
    ("good", "bad", "rule"),
    [
        ("%twice1 = OpIAdd %uint %n1 %n1", "%twice1 = OpIAdd %uint %n1 %f1", "arithmetic-type"),
        ("OpStore %leaf %n0", "OpStore %leaf %f1", "store-type"),
        ("%leaf = OpAccessChain %Function_uint %node0 %u0", "%leaf = OpAccessChain %Function_uint %node0 %u5", None),
        ("%visit0 %side1_0 %number1_0", "%visit0 %side1_0", "call-signature"),
        ("%visit0 %side1_0 %number1_0", "%visit0 %number1_0 %side1_0", None),
        ("%visit0 %side1_0 %number1_0", "%visit0 %side1_1 %number1_0", "forward-reference"),
    ],
)
def test_other_faults_are_the_inputs(refused, good, bad, rule):
    error = refused(member_tree(1).replace(good, bad))
    assert rule in (None, error.rule)


LEGAL_ONLY_TO_VALIDATORS = ["function-returns-one-of-two-images"]


def test_legal_module_comes_back_unchanged():
    for case in [*[case for case in cases.load("opt") if case.says.all("modes")], cases.generated(0, 1)]:
        is_same = spirula.legalize(case.module, target_env=case.env) == case.module
        assert is_same != (case.name in LEGAL_ONLY_TO_VALIDATORS), case


def test_command_explains_and_refuses(tmp_path):
    source, output = tmp_path / "in.spv", tmp_path / "out.spv"
    source.write_bytes(sketches.assemble(FORGED))
    failed = command("legalize", source, "-o", output)
    assert (failed.status, output.exists()) == (1, False)
    assert "made from an integer" in failed.err
    source.write_bytes(sketches.assemble(member_tree(1)))
    done = command("legalize", source, "-o", output, "--explain")
    assert done.status == 0
    assert "in visit1: cloned `visit0` as `visit0.1`, because `node0` refers to `tree.1`" in done.err
    assert oracles.validate(output.read_bytes(), "vulkan1.2") is None
