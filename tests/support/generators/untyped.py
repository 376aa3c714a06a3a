"""The same program with untyped pointers into its buffers and push constants."""

from __future__ import annotations

import re

_POINTER = re.compile(r"(%\w+) = OpTypePointer (StorageBuffer|Uniform|PushConstant) (%\w+)")
_DECLARATIONS = 'OpCapability UntypedPointersKHR\nOpExtension "SPV_KHR_untyped_pointers"\nOpMemoryModel'


def with_untyped_pointers(text: str) -> str:
    pointees = {pointer: pointee for pointer, _, pointee in _POINTER.findall(text)}
    held = {value: pointees[of] for value, of in re.findall(r"(%\w+) = Op\w+ (%\w+)", text) if of in pointees}
    lines = []
    for line in _POINTER.sub(r"\1 = OpTypeUntypedPointerKHR \2", text).splitlines():
        match line.split():
            case [result, "=", "OpVariable", of_type, storage] if result in held:
                lines.append(f"{result} = OpUntypedVariableKHR {of_type} {storage} {held[result]}")
            case [result, "=", name, of_type, base, *rest] if base in held and name.endswith(("Chain", "Length")):
                lines.append(f"{result} = OpUntyped{name[2:]}KHR {of_type} {held[base]} {base} {' '.join(rest)}")
            case ["OpCopyMemory", target, source] if target in held and source in held:
                copied = f"%copied{len(lines)}"
                lines += [f"{copied} = OpLoad {held[source]} {source}", f"OpStore {target} {copied}"]
            case _:
                lines.append(line)
    return "\n".join(lines).replace("OpMemoryModel", _DECLARATIONS)
