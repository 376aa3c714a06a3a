"""Modules that are very deep, or tiny with enormous types. Each stores 7 in word 0 of the buffer at binding 0.

`python -m support.generators.extremes NAME SIZE COMMAND...` puts one through the commands, and prints what each did
as JSON. It is a process of its own, with little memory and a small stack, so that running out of either is certain and
ends only that.
"""

import gc
import json
import re
import resource
import sys
import tempfile
from pathlib import Path

import spirula
from support import commands, sketches

ENV = "vulkan1.2"
_MEMORY = 1 << 30
_STACK = 512 << 10  # what a thread gets on macOS
_CPU_SECONDS = 120


def _main(*lines):
    return ["%main = function %void ()", *lines, "OpReturn", "end"]


def _through(of_type, path, storage="Function"):
    """Word 1 goes into a variable, the variable is copied whole, and the word comes out of the copy."""
    variables = [f"%{name} = OpVariable %{storage}_{of_type} {storage}" for name in "ab"]
    code = [
        "%x = read 1",
        f"%in = OpAccessChain %{storage}_uint %a {path}",
        "OpStore %in %x",
        f"%whole = OpLoad %{of_type} %a",
        "OpStore %b %whole",
        f"%out = OpAccessChain %{storage}_uint %b {path}",
        "%y = OpLoad %uint %out",
        "write 0 %y",
    ]
    return _main(*variables, *code) if storage == "Function" else variables + _main(*code)


def _nested(depth, declaration):
    return [f"%t{n} = " + declaration.format(f"%t{n - 1}" if n > 1 else "%uint") for n in range(1, depth + 1)]


def _in_buffer(of_type):
    return [
        f"%Block = OpTypeStruct %{of_type}",
        "OpDecorate %Block Block",
        "OpMemberDecorate %Block 0 Offset 0",
        "%data = OpVariable %StorageBuffer_Block StorageBuffer",
        sketches.bound("%data"),
    ]


def nested_structs(depth):
    return _nested(depth, "OpTypeStruct {}") + _through(f"t{depth}", "%u0 " * depth)


def nested_arrays(depth):
    """An access chain has at most 255 indices, so deeper parts are only copied."""
    variables = [f"%{name} = OpVariable %Workgroup_t{depth} Workgroup" for name in "ab"]
    copy = _main(f"%whole = OpLoad %t{depth} %a", "OpStore %b %whole", "write 0 %u7")
    return _nested(depth, "OpTypeArray {} %u1") + (
        variables + copy if depth > 255 else _through(f"t{depth}", "%u0 " * depth)
    )


def nested_constants(depth):
    values = [f"%c{n} = OpConstantComposite %t{n} {f'%c{n - 1}' if n > 1 else '%u7'}" for n in range(1, depth + 1)]
    parts = [f"%p{n} = OpCompositeExtract %t{n} %p{n + 1} 0" for n in range(depth - 1, 0, -1)]
    code = [f"%v = OpVariable %Function_t{depth} Function %c{depth}", f"%p{depth} = OpLoad %t{depth} %v", *parts]
    last = ["%y = OpCompositeExtract %uint %p1 0", "write 0 %y"]
    return _nested(depth, "OpTypeArray {} %u1") + values + _main(*code, *last)


def laid_out_structs(depth):
    """A buffer's struct is passed to a function that takes its plain twin."""
    plain = [line.replace("%t", "%plain") for line in _nested(depth - 1, "OpTypeStruct {}")]
    top, twin = f"t{depth - 1}", f"plain{depth - 1}"
    return [
        *_nested(depth - 1, "OpTypeStruct {}"),
        *[f"OpMemberDecorate %t{n} 0 Offset 0" for n in range(1, depth)],
        *plain,
        *_in_buffer(top),
        f"%get = function %uint DontInline (%p: %Function_{twin})",
        f"%whole = OpLoad %{twin} %p",
        "OpStore %p %whole",
        "%y = OpCompositeExtract %uint %whole " + "0 " * (depth - 1),
        "OpReturnValue %y",
        "end",
        *_main(f"%q = OpAccessChain %StorageBuffer_{top} %data %u0", "%r = OpFunctionCall %uint %get %q", "write 0 %r"),
    ]


def laid_out_arrays(depth):
    strides = [f"OpDecorate %t{n} ArrayStride 4" for n in range(1, depth + 1)]
    code = _main("%whole = OpLoad %Block %data", "OpStore %data %whole", "write 0 %u7")
    return _nested(depth, "OpTypeArray {} %u1") + strides + _in_buffer(f"t{depth}") + code


def pointer_types(depth):
    return [
        "OpCapability PhysicalStorageBufferAddresses",
        "OpMemoryModel PhysicalStorageBuffer64 GLSL450",
        *_nested(depth, "OpTypePointer PhysicalStorageBuffer {}"),
        *_in_buffer(f"t{depth}"),
        *_main("%whole = OpLoad %Block %data", "OpStore %data %whole", "write 0 %u7"),
    ]


def specialization_chain(length):
    sums = [f"%s{n + 1} = OpSpecConstantOp %uint BitwiseOr %s{n} %u1" for n in range(length)]
    head = ["%s0 = OpSpecConstant %uint 7", "OpDecorate %s0 SpecId 0", *sums, f"%Array = OpTypeArray %uint %s{length}"]
    return head + _through("Array", "%u0", "Workgroup")


def value_chain(length):
    steps = [f"%x{n + 1} = Op{'IMul' if n % 2 else 'BitwiseOr'} %uint %x{n} %other" for n in range(length)]
    return _main("%x0 = read 1", "%other = read 2", *steps, f"write 0 %x{length}")


def pointer_chain(length):
    opcodes = ("OpAccessChain", "OpCopyObject")
    steps = [f"%p{n + 1} = {opcodes[n % 2]} %StorageBuffer_uint %p{n}" for n in range(length)]
    return _main("%p0 = OpAccessChain %StorageBuffer_uint %io %u0 %u0", *steps, f"OpStore %p{length} %u7")


def _nested_flow(depth, opening, closing):
    head = ["%v = OpVariable %Function_uint Function %u0", "%x = read 1", "%yes = OpIEqual %bool %x %u7"]
    head.append("%no = OpIEqual %bool %x %u8")
    body = [*[opening.format(n) for n in range(depth)], "OpStore %v %x"]
    return _main(
        *head, *body, *[closing.format(n) for n in reversed(range(depth))], "%y = OpLoad %uint %v", "write 0 %y"
    )


def nested_selections(depth):
    opening = "OpSelectionMerge %m{0} None\nOpBranchConditional %yes %b{0} %m{0}\n%b{0} = OpLabel\nwrite 3 %x"
    return _nested_flow(depth, opening, "OpBranch %m{0}\n%m{0} = OpLabel")


def nested_loops(depth):
    opening = "OpBranch %h{0}\n%h{0} = OpLabel\nOpLoopMerge %m{0} %c{0} Unroll\nOpBranch %b{0}\n%b{0} = OpLabel"
    closing = "OpBranch %c{0}\n%c{0} = OpLabel\nOpBranchConditional %no %h{0} %m{0}\n%m{0} = OpLabel"
    return _nested_flow(depth, opening, closing)


def unrolled_loops(depth):
    """Each runs twice and asks to be unrolled, which would double the code at each level."""
    opening = """OpBranch %e{0}\n%e{0} = OpLabel\nOpBranch %h{0}\n%h{0} = OpLabel
        %i{0} = OpPhi %uint %u0 %e{0} %j{0} %c{0}\n%go{0} = OpULessThan %bool %i{0} %u2
        OpLoopMerge %m{0} %c{0} Unroll\nOpBranchConditional %go{0} %b{0} %m{0}\n%b{0} = OpLabel
        %at{0} = OpAccessChain %StorageBuffer_uint %io %u0 %u3\n%old{0} = OpAtomicIAdd %uint %at{0} %u1 %u0 %i{0}"""
    closing = "OpBranch %c{0}\n%c{0} = OpLabel\n%j{0} = OpIAdd %uint %i{0} %u1\nOpBranch %h{0}\n%m{0} = OpLabel"
    return _nested_flow(depth, opening, closing)


def _calls(depth, control, parameter, leaf, start, repeats=1):
    lines = [f"%g0 = function %void {control} (%p0: %{parameter})", leaf, "OpReturn", "end"]
    for n in range(1, depth):
        calls = [f"%r{n}_{k} = OpFunctionCall %void %g{n - 1} %p{n}" for k in range(repeats)]
        lines += [f"%g{n} = function %void {control} (%p{n}: %{parameter})", *calls, "OpReturn", "end"]
    return lines + _main(start, f"%r = OpFunctionCall %void %g{depth - 1} %start")


def calls(depth, control=""):
    return _calls(depth, control, "uint", "write 0 %p0", "%start = read 1")


def kept_calls(depth):
    return calls(depth, "DontInline")


def pointer_calls(depth, control=""):
    start = "%start = OpAccessChain %StorageBuffer_uint %io %u0 %u0"
    return _calls(depth, control, "Function_uint", "OpStore %p0 %u7", start)


def kept_pointer_calls(depth):
    return pointer_calls(depth, "DontInline")


def call_tree(depth):
    leaf = "%at = OpAccessChain %StorageBuffer_uint %io %u0 %u0\n%old = OpAtomicIAdd %uint %at %u1 %u0 %p0"
    return _calls(depth, "", "uint", leaf, "%start = read 1", repeats=2)


def long_array(length, storage="Function"):
    return [f"%Array = OpTypeArray %uint %u{length}", *_through("Array", "%x", storage)]


def long_shared_array(length):
    return long_array(length, "Workgroup")


def long_null_array(length):
    code = ["%x = read 1", "%whole = OpCompositeInsert %Array %u7 %null 7", "OpStore %a %whole"]
    code += ["%out = OpAccessChain %Private_uint %a %x", "%y = OpLoad %uint %out", "write 0 %y"]
    head = [f"%Array = OpTypeArray %uint %u{length}", "%null = OpConstantNull %Array"]
    return [*head, "%a = OpVariable %Private_Array Private %null", *_main(*code)]


def long_buffer_array(length):
    """It is passed to a function that copies it as its plain twin."""
    return [
        f"%Array = OpTypeArray %uint %u{length}",
        "OpDecorate %Array ArrayStride 4",
        f"%Plain = OpTypeArray %uint %u{length}",
        *_in_buffer("Array"),
        "%get = function %uint DontInline (%p: %Function_Plain)",
        "%copy = OpVariable %Function_Plain Function",
        "%whole = OpLoad %Plain %p",
        "OpStore %copy %whole",
        "%x = read 2",
        "%out = OpAccessChain %Function_uint %copy %x",
        "%y = OpLoad %uint %out",
        "OpReturnValue %y",
        "end",
        *_main("%q = OpAccessChain %StorageBuffer_Array %data %u0", "%r = OpFunctionCall %uint %get %q", "write 0 %r"),
    ]


def long_descriptor_array(length):
    head = ["%Block = OpTypeStruct %uint", f"%Array = OpTypeArray %Block %u{length}"]
    head += ["OpDecorate %Block Block", "OpMemberDecorate %Block 0 Offset 0", sketches.bound("%data")]
    code = ["%p = OpAccessChain %StorageBuffer_uint %data %u0 %u0", "%y = OpLoad %uint %p", "write 0 %y"]
    return [*head, "%data = OpVariable %StorageBuffer_Array StorageBuffer", *_main(*code)]


def long_pointer_array(length):
    code = [
        "%a = OpVariable %Function_Array Function",
        "%x = read 1",
        "%p = OpAccessChain %StorageBuffer_uint %io %u0 %u0",
        "%slot = OpAccessChain %Function_StorageBuffer_uint %a %x",
        "OpStore %slot %p",
        "%whole = OpLoad %Array %a",
        "%q = OpCompositeExtract %StorageBuffer_uint %whole 7",
        "OpStore %q %u7",
    ]
    return [f"%Array = OpTypeArray %StorageBuffer_uint %u{length}", *_main(*code)]


def _querying(image):
    return [f"%size = OpImageQueryLevels %uint {image}", "write 1 %size", "write 0 %u7"]


def _resource(name, of_type):
    variable = f"%{name} = OpVariable %UniformConstant_{of_type} UniformConstant"
    return ["OpCapability ImageQuery", variable, sketches.bound(f"%{name}")]


def handles_loaded_whole(length):
    code = ["%local = OpVariable %Function_Array Function", "%all = OpLoad %Array %maps", "OpStore %local %all"]
    code += ["%a = OpCompositeExtract %Texture %all 1"]
    return [f"%Array = OpTypeArray %Texture %u{length}", *_resource("maps", "Array"), *_main(*code, *_querying("%a"))]


def nested_handles_loaded_whole(depth):
    code = ["%local = OpVariable %Function_Top Function", "%all = OpLoad %Top %maps", "OpStore %local %all"]
    code += ["%a = OpCompositeExtract %Texture %all 0 " + "1 " * depth, *_querying("%a")]
    types = [line.replace("%uint", "%Texture") for line in _nested(depth, "OpTypeArray {} %u2")]
    return [*types, f"%Top = OpTypeArray %t{depth} %u1", *_resource("maps", "Top"), *_main(*code)]


def square_of_descriptors(side):
    head = [f"%Row = OpTypeArray %Texture %u{side}", f"%Square = OpTypeArray %Row %u{side}"]
    code = [f"%p = OpAccessChain %UniformConstant_Texture %maps %u{side - 1} %u1", "%a = OpLoad %Texture %p"]
    return [*head, *_resource("maps", "Square"), *_main(*code, *_querying("%a"))]


def resources_after_long_arrays(length):
    head = [f"%Array = OpTypeArray %Texture %u{length}", "%Material = OpTypeStruct %Array %Array %Texture"]
    code = ["%p = OpAccessChain %UniformConstant_Texture %material %u2", "%a = OpLoad %Texture %p"]
    return [*head, *_resource("material", "Material"), *_main(*code, *_querying("%a"))]


def long_array_of_resource_structs(length):
    head = ["%Material = OpTypeStruct %Texture", f"%Array = OpTypeArray %Material %u{length}"]
    code = ["%x = read 1", "%p = OpAccessChain %UniformConstant_Texture %materials %x %u0", "%a = OpLoad %Texture %p"]
    return [*head, *_resource("materials", "Array"), *_main(*code, *_querying("%a"))]


def long_list_of_buffers(length):
    """As DXC declares a local array of buffers."""
    head = ["OpSource HLSL 600", f"%Buffers = OpTypeArray %Io %u{length}"]
    head += ["%buffers = OpVariable %StorageBuffer_Buffers StorageBuffer", sketches.bound("%buffers")]
    code = ["%list = OpVariable %Function_StorageBuffer_Buffers Function", "OpStore %list %buffers"]
    code += ["%all = OpLoad %StorageBuffer_Buffers %list", "%slot = OpAccessChain %StorageBuffer_Io %all %u0"]
    return head + _main(*code, "OpStore %slot %io", "write 0 %u7")


def long_converted_array(length):
    """A buffer's words are passed to a function that takes them as booleans."""
    return [
        f"%Array = OpTypeArray %uint %u{length}",
        "OpDecorate %Array ArrayStride 4",
        f"%Flags = OpTypeArray %bool %u{length}",
        *_in_buffer("Array"),
        "%touch = function %void DontInline (%p: %Function_Flags)",
        "%whole = OpLoad %Flags %p",
        "OpStore %p %whole",
        "OpReturn",
        "end",
        *_main(
            "%q = OpAccessChain %StorageBuffer_Array %data %u0", "%r = OpFunctionCall %void %touch %q", "write 0 %u7"
        ),
    ]


def doubling_structs(depth, storage="Function"):
    return _nested(depth, "OpTypeStruct {0} {0}") + _through(f"t{depth}", "%u1 " * depth, storage)


def doubling_shared_structs(depth):
    return doubling_structs(depth, "Workgroup")


def doubling_constants(depth):
    lines = "\n".join(nested_constants(depth)).replace("%u1\n", "%u2\n").splitlines()
    return [f"{line} {line.split()[-1]}" if "OpConstantComposite" in line else line for line in lines]


def doubling_laid_out_structs(depth):
    lines = [re.sub(r"^(%(?:t|plain)\d+ = OpTypeStruct)( .*)", r"\1\2\2", line) for line in laid_out_structs(depth)]
    return [f"OpMemberDecorate %t{n} 1 Offset {2 << n}" for n in range(1, depth)] + lines


def doubling_pointer_structs(depth):
    types = [line.replace("%uint", "%StorageBuffer_uint") for line in _nested(depth, "OpTypeStruct {0} {0}")]
    code = [f"%a = OpVariable %Function_t{depth} Function", "%p = OpAccessChain %StorageBuffer_uint %io %u0 %u0"]
    code += ["%slot = OpAccessChain %Function_StorageBuffer_uint %a " + "%u1 " * depth, "OpStore %slot %p"]
    code += [f"%whole = OpLoad %t{depth} %a", "%q = OpCompositeExtract %StorageBuffer_uint %whole " + "1 " * depth]
    return types + _main(*code, "OpStore %q %u7")


def logical_copy(depth):
    """Between twins that double at each level, through a function that is exported."""
    twins = [line.replace("%t", "%twin") for line in _nested(depth, "OpTypeStruct {0} {0}")]
    code = [f"%a = OpVariable %Function_t{depth} Function", "%x = read 1"]
    code += ["%in = OpAccessChain %Function_uint %a " + "%u1 " * depth, "OpStore %in %x"]
    code += [f"%whole = OpLoad %t{depth} %a", f"%copy = OpCopyLogical %twin{depth} %whole"]
    code += ["%y = OpCompositeExtract %uint %copy " + "1 " * depth, "write 0 %y"]
    return _nested(depth, "OpTypeStruct {0} {0}") + twins + _main(*code)


def wide_struct(members):
    return ["%Wide = OpTypeStruct " + "%uint " * members, *_through("Wide", f"%u{members - 1}")]


def wide_switch(cases):
    """Each case returns, and inlining makes one phi of them all."""
    targets = " ".join(f"{n} %case{n}" for n in range(cases))
    lines = ["%pick = function %uint (%n: %uint)", "OpSelectionMerge %merge None", f"OpSwitch %n %merge {targets}"]
    lines += [f"%case{n} = OpLabel\nOpReturnValue %u{n}" for n in range(cases)]
    lines += ["%merge = OpLabel", "OpReturnValue %n", "end"]
    return lines + _main("%x = read 1", "%y = OpFunctionCall %uint %pick %x", "write 0 %y")


def module(name, size):
    return sketches.assemble("\n".join(globals()[name](size)), ENV)


class _Commands:
    """Each raises unless it works. Those after `build` may use its output."""

    def __init__(self, binary):
        self.binary = self.built = binary

    def build(self):
        self.built = spirula.build(self.binary, target_env=ENV).binary

    def legalize(self):
        spirula.legalize(self.binary, target_env=ENV)

    def inline(self):
        spirula.build(self.binary, level="Os", inline="all", freeze_spec_constants=True, target_env=ENV)

    def reflect(self):
        reflection = spirula.reflect(self.binary, target_env=ENV)
        assert "io" in str(reflection) and json.loads(reflection.to_json())["entry_points"]

    def views(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "in.spv")
            path.write_bytes(self.binary)
            report = ["build", "-o", Path(folder, "out"), "--report", Path(folder, "report.html")]
            for words in (["cfg"], ["reflect", "--emit", "c"], ["reflect", "--emit", "rust"], report):
                result = commands.spirula(*words, path, "--target-env", ENV)
                assert result.status == 0, result.err

    def link(self):
        spirula.link([self.binary], target_env=ENV)

    def text(self):
        assert len(spirula.assemble(spirula.disassemble(self.binary))) == len(self.binary)

    def run(self, binary=None):
        buffers = {"0.0": [0, 7, 1, 0], **({"0.1": [7, 7]} if b"data" in (binary or self.binary) else {})}
        result = spirula.run(binary or self.binary, buffers=buffers, allow_undefined=True, target_env=ENV)
        assert result.buffers["0.0"][0] == 7

    def rerun(self):
        self.run(self.built)

    def verify(self):
        assert spirula.verify(self.binary, self.built, trials=1, target_env=ENV)


def _report(binary, names):
    actions, outcomes = _Commands(binary), {}
    for name in names:
        try:
            getattr(actions, name)()
            outcomes[name] = "ok"
        except (spirula.InputError, spirula.UnsupportedError) as refusal:
            outcomes[name] = str(refusal)
        gc.collect()  # Freeing a long chain takes stack too.
    print(json.dumps(outcomes))


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
    extreme = module(sys.argv[1], int(sys.argv[2]))
    resource.setrlimit(resource.RLIMIT_STACK, (_STACK, _STACK))
    _report(extreme, sys.argv[3:])
