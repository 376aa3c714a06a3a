from spirula._core.analysis.callgraph import CallGraph
from spirula._core.analysis.static_use import StaticUse
from spirula._core.formats.reader import read_module
from support import oracles


def test_each_function_of_a_chain_uses_the_variables_below_it():
    count = 80
    lines = ["OpCapability Shader", "OpCapability Linkage", "OpMemoryModel Logical GLSL450", "%void = OpTypeVoid"]
    lines += ["%fn = OpTypeFunction %void", "%int = OpTypeInt 32 1", "%p = OpTypePointer Private %int"]
    lines += [f"%v{n} = OpVariable %p Private" for n in range(count)]
    for n in range(count):
        lines += [f"%f{n} = OpFunction %void None %fn", f"%l{n} = OpLabel", f"%x{n} = OpLoad %int %v{n}"]
        lines += [f"%c{n} = OpFunctionCall %void %f{n - 1}"] * (n > 0) + ["OpReturn", "OpFunctionEnd"]
    module = read_module(oracles.assemble("\n".join(lines)))
    static_use = StaticUse(CallGraph(module))
    for n, function in enumerate(module.functions):
        assert set(static_use.variables(function)) == set(module.variables()[: n + 1])
