"""Modules in the form that rust-gpu has before it inlines, built from the description of its format."""

import re

from support import oracles, sketches

SET = "Rust.rustc_codegen_spirv.0_9_0.6b1d0c7a2f4e48d39a5c0e17b3f2d981"
_STAND_IN = "NonSemantic.".ljust(len(SET), "x")  # spirv-as takes no other set that it doesn't know
_NUMBERS = {"at": 0, "nowhere": 1, "push": 2, "pop": 3, "abort": 4}


def assemble(sketch, env="vulkan1.2", model="GLCompute"):
    """A sketch with the lines `at LINE COLUMN`, `nowhere`, `push`, `pop` and `abort`. Its interface is left empty."""
    lines = [f'%rust = OpExtInstImport "{_STAND_IN}"', '%file = OpString "src/lib.rs"', '%kind = OpString "panic"']
    for number, line in enumerate(sketch.splitlines()):
        word, *operands = line.split() or [""]
        if word == "at":
            operands = ["%file", *[f"%u{n}" for n in (operands[0], operands[0], operands[1], 99)]]
        elif word in ("push", "abort"):
            operands = ["%kind", *operands]
        if word in _NUMBERS:
            line = f"%rust{number} = OpExtInst %void %rust {_NUMBERS[word]} {' '.join(operands)}"
        lines += [line, "OpUnreachable"] if word == "abort" else [line]
    text = re.sub(r'(OpEntryPoint \w+ %main "main").*', r"\1", sketches.assembly("\n".join(lines), model))
    return oracles.assemble(text, env).replace(_STAND_IN.encode(), SET.encode())


def call_tree(depth):
    """Each function calls the one below twice. Leaf n stores n + 1 to word n + 1, then panics if word 0 is n."""
    lines = ["%f0 = function %void DontInline (%n0: %uint)", "%next = OpIAdd %uint %n0 %u1"]
    lines += ["%slot = OpAccessChain %StorageBuffer_uint %io %u0 %next", "OpStore %slot %next", "%bad = read 0"]
    lines += ["%fails = OpIEqual %bool %n0 %bad", "OpBranchConditional %fails %panic %fine"]
    lines += ["%panic = OpLabel", "abort", "%fine = OpLabel", "OpReturn", "end"]
    for n in range(1, depth + 1):
        lines += [f"%f{n} = function %void DontInline (%n{n}: %uint)", f"%a{n} = OpFunctionCall %void %f{n - 1} %n{n}"]
        lines += [f"%m{n} = OpIAdd %uint %n{n} %u{1 << n - 1}", f"%b{n} = OpFunctionCall %void %f{n - 1} %m{n}"]
        lines += ["OpReturn", "end"]
    return "\n".join(
        [*lines, "%main = function %void ()", f"%r = OpFunctionCall %void %f{depth} %u0", "OpReturn", "end"]
    )
