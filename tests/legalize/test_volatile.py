"""Built-ins that change while a shader runs. Vulkan's VUIDs 04678 and 04679 say what is right."""

import re

import pytest

import spirula
from support import oracles, sketches
from support.commands import spirula as command

ENV = "vulkan1.3"
MEMORY_MODEL = "OpCapability VulkanMemoryModel\nOpMemoryModel Logical Vulkan"


def reader(built_in, model, of_type="uint", more=""):
    sketch = f"""OpCapability RayTracingKHR
        OpCapability GroupNonUniformBallot
        OpExtension "SPV_KHR_ray_tracing"
        {more}
        OpDecorate %input BuiltIn {built_in}
        %input = OpVariable %Input_{of_type} Input
        %main = function %void ()
        %value = OpLoad %{of_type} %input
        OpReturn
        end"""
    return sketches.assemble(sketch, ENV, model)


@pytest.mark.parametrize("more", ["", MEMORY_MODEL], ids=["decoration", "load"])
@pytest.mark.parametrize(
    ("built_in", "of_type", "model", "changes"),
    [
        ("SubgroupLocalInvocationId", "uint", "RayGenerationKHR", True),
        ("SubgroupSize", "uint", "CallableKHR", True),
        ("SubgroupEqMask", "v4uint", "MissKHR", True),
        ("RayTmaxKHR", "float", "IntersectionKHR", True),
        ("RayTmaxKHR", "float", "ClosestHitKHR", False),
        ("SubgroupSize", "uint", "AnyHitKHR", False),
        ("SubgroupSize", "uint", "GLCompute", False),
        ("HelperInvocation", "bool", "Fragment", False),
    ],
)
def test_only_what_changes_is_made_volatile(built_in, of_type, model, changes, more):
    before = reader(built_in, model, of_type, more)
    after = spirula.legalize(before, target_env=ENV, strict=True)
    assert oracles.validate(after, ENV) is None
    expected = ["OpLoad" if more else "OpDecorate"] if changes else []
    assert re.findall(r"(Op\w+) .*%input Volatile", oracles.disassemble(after)) == expected
    assert changes or after == before


def test_helper_invocation_with_demotion_through_the_peers_flag():
    before = reader("HelperInvocation", "Fragment", "bool", "OpCapability DemoteToHelperInvocation")
    done = command("opt", "--spread-volatile-semantics", "--target-env", ENV, "-", "-o", "-", stdin=before)
    assert "OpDecorate %input Volatile" in oracles.disassemble(done.data)


def test_only_the_loads_that_a_ray_stage_reaches_are_volatile():
    sketch = f"""OpCapability RayTracingKHR
        OpCapability GroupNonUniformBallot
        OpExtension "SPV_KHR_ray_tracing"
        {MEMORY_MODEL}
        OpEntryPoint RayGenerationKHR %rays "rays" %mask
        OpEntryPoint GLCompute %main "main" %mask
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %mask BuiltIn SubgroupEqMask
        %mask = OpVariable %Input_v4uint Input
        %helper = function %void ()
        %copy = OpVariable %Function_v4uint Function
        %first = OpAccessChain %Input_uint %mask %u0
        %word = OpLoad %uint %first Aligned 4
        OpCopyMemory %copy %mask
        OpReturn
        end
        %rays = function %void ()
        %call = OpFunctionCall %void %helper
        OpReturn
        end
        %main = function %void ()
        %all = OpLoad %v4uint %mask
        OpReturn
        end"""
    after = spirula.legalize(sketches.assemble(sketch, ENV), target_env=ENV)
    assert oracles.validate(after, ENV) is None
    accesses = re.findall(r"Op(?:Load|CopyMemory) \S+ \S+ ?(.*)\n", oracles.disassemble(after))
    assert accesses == ["Volatile|Aligned 4", "Volatile", ""]
