"""Seeded kernels, whose control flow need not be structured.

Half are the programs of `cfggen`, and the rest are tangles: blocks that branch anywhere, into loops too. A branch
backwards burns fuel, so all runs end. Merge instructions are only hints here, so all, some or none of them are kept.
"""

import random
import re

from support import oracles, sketches
from support.generators import cfggen

ENV = "spv1.3"
_HEAD = """
OpCapability Addresses
OpCapability Kernel
OpMemoryModel Physical32 OpenCL
OpEntryPoint Kernel %kernel "main"
%Words = OpTypeArray %uint %u8
%Data = OpTypeStruct %Words
%io = OpVariable %Workgroup_Data Workgroup
%total = OpVariable %Workgroup_uint Workgroup
%lane = OpVariable %Workgroup_uint Workgroup
%Global_Data = OpTypePointer CrossWorkgroup %Data
%stop = function %void ()
OpUnreachable
end
%kernel = function %void (%data: %Global_Data)
OpStore %total %u1
OpStore %lane %u0
OpCopyMemory %io %data
%done = OpFunctionCall %void %main
OpCopyMemory %data %io
OpReturn
end
"""


class _Tangle:
    def __init__(self, rng, name, callees):
        self.rng, self.name, self.callees = rng, name, callees
        self.size = rng.randrange(2, 12)
        self.places = ["%total", f"%{name}_a", f"%{name}_b"] + [f"%{name}_p"] * (name != "main")
        self.lines = []

    def emit(self, text):
        self.lines.append(f"%{self.name}_{len(self.lines)} = {text}")
        return self.lines[-1].split()[0]

    def place(self):
        if self.rng.random() < 0.3:
            return self.emit(f"OpAccessChain %Workgroup_uint %io %u0 %u{self.rng.randrange(8)}")
        return self.rng.choice(self.places)

    def value(self):
        return f"%u{self.rng.randrange(4)}" if self.rng.random() < 0.3 else self.emit(f"OpLoad %uint {self.place()}")

    def statement(self):
        value, roll = self.value(), self.rng.random()
        if roll < 0.2 and self.callees:
            value = self.emit(f"OpFunctionCall %uint {self.rng.choice(self.callees)} %{self.name}_a")
        elif roll < 0.7:
            value = self.emit(f"{self.rng.choice(['OpIAdd', 'OpIMul', 'OpBitwiseXor'])} %uint {value} {self.value()}")
        self.lines.append(f"OpStore {self.place()} {value}")

    def label(self, index):
        return f"%{self.name}_block{index}"

    def branch(self, index):
        def onward():
            return self.label(self.rng.randint(index + 1, min(index + 4, self.size)))

        roll = self.rng.random()
        if roll < 0.3:
            return f"OpBranch {onward()}"
        if roll < 0.55:
            condition = self.emit(f"OpULessThan %bool {self.value()} {self.value()}")
            return f"OpBranchConditional {condition} {onward()} {onward()}"
        if roll < 0.7:
            selector = self.emit(f"OpBitwiseAnd %uint {self.value()} %u3")
            return f"OpSwitch {selector} {onward()} " + " ".join(
                f"{n} {onward()}" for n in range(self.rng.randrange(4))
            )
        if roll < 0.75:
            return self.leave()
        used = self.emit(f"OpIAdd %uint {self.emit(f'OpLoad %uint %{self.name}_fuel')} %u1")
        self.lines.append(f"OpStore %{self.name}_fuel {used}")
        again = self.emit(f"OpULessThan %bool {used} %u{self.rng.randrange(5)}")
        return f"OpBranchConditional {again} {self.label(self.rng.randint(0, index))} {onward()}"

    def hint(self, index, branch):
        """In a kernel, a merge instruction may name any blocks."""
        merge, other = (self.label(n) for n in self.rng.sample(range(self.size + 1), 2))
        if self.rng.random() < 0.7 or branch.startswith("OpReturn") or merge == self.label(index):
            return []
        is_loop = branch.startswith("OpBranch ") or (branch.startswith("OpBranchC") and self.rng.random() < 0.5)
        return [f"OpLoopMerge {merge} {other} Unroll" if is_loop else f"OpSelectionMerge {merge} None"]

    def leave(self):
        if self.name != "main":
            return f"OpReturnValue {self.value()}"
        for word, place in enumerate(self.places):
            pointer = self.emit(f"OpAccessChain %Workgroup_uint %io %u0 %u{word}")
            self.lines.append(f"OpStore {pointer} {self.emit(f'OpLoad %uint {place}')}")
        return "OpReturn"

    def text(self):
        signature = "%void ()" if self.name == "main" else f"%uint (%{self.name}_p: %Function_uint)"
        self.lines = [f"%{self.name} = function {signature}"]
        self.lines += [f"%{self.name}_{each} = OpVariable %Function_uint Function %u0" for each in ("a", "b", "fuel")]
        self.lines.append(f"OpBranch {self.label(0)}")
        for index in range(self.size + 1):
            self.lines.append(f"{self.label(index)} = OpLabel")
            for _ in range(self.rng.choice([0, 0, 1, 2, 3])):
                self.statement()
            branch = self.branch(index) if index < self.size else self.leave()
            self.lines += [*self.hint(index, branch), branch]
        return "\n".join([*self.lines, "end"])


def _tangles(rng):
    names = [*["f", "g"][: rng.randrange(3)], "main"]
    return "\n".join(_Tangle(rng, name, [f"%{each}" for each in names[:n]]).text() for n, name in enumerate(names))


def program(seed):
    rng = random.Random(seed)
    while True:
        functions = _tangles(rng) if seed % 2 else cfggen.functions(rng, rng.choice([3, 6, 10, 16]))
        text = sketches.assembly(_HEAD + functions.replace("StorageBuffer", "Workgroup"))
        text = re.sub(r"OpCapability Shader|OpDecorate %Words.*", "", text)
        kept = rng.choice([0, 0, 0.3, 1])
        lines = [line for line in text.splitlines() if "Merge" not in line or rng.random() < kept]
        module = oracles.assemble("\n".join(lines), ENV)
        if oracles.validate(module, ENV) is None:
            return module


def job(seed):
    """Keywords of `spirula.run`."""
    return {"inputs": {"data": [cfggen.buffers(seed)["0.0"][:8]]}}
