"""Sketches whose cost could grow faster than their size. Each reads word 0, and writes word 1."""

_START = ["%main = function %void ()"]
_END = ["OpReturn", "end"]


def choices(count, link="select", uses_each=False):
    """A pointer to the variable whose number is word 0, by a chain of selects, of phis, or of stores to a local."""
    lines = [f"%v{n} = OpVariable %Private_uint Private %u{n + 100}" for n in range(count + 1)] + _START
    lines += ["%held = OpVariable %Function_Private_uint Function"] * (link == "local")
    lines += ["%x = read 0", "%p0 = OpCopyObject %Private_uint %v0", "OpBranch %b0", "%b0 = OpLabel"]
    for n in range(1, count + 1):
        lines.append(f"%c{n} = OpIEqual %bool %x %u{n}")
        if link == "phi":
            lines += [f"OpSelectionMerge %b{n} None", f"OpBranchConditional %c{n} %a{n} %b{n}", f"%a{n} = OpLabel"]
            lines += [f"OpBranch %b{n}", f"%b{n} = OpLabel"]
            lines.append(f"%p{n} = OpPhi %Private_uint %v{n} %a{n} %p{n - 1} %b{n - 1}")
        elif link == "local":
            lines += [f"%s{n} = OpSelect %Private_uint %c{n} %v{n} %p{n - 1}", f"OpStore %held %s{n}"]
            lines.append(f"%p{n} = OpLoad %Private_uint %held")
        else:
            lines.append(f"%p{n} = OpSelect %Private_uint %c{n} %v{n} %p{n - 1}")
        lines += [f"%each{n} = OpLoad %uint %p{n}"] * uses_each
    return "\n".join([*lines, f"%result = OpLoad %uint %p{count}", "write 1 %result", *_END])


def nested_loops(depth, has_merges=True):
    """Each loop runs once but for the one whose number is word 0, which runs twice. Word 1 counts the innermost."""
    lines = [*_START, "%sum = OpVariable %Function_uint Function %u0", "%x = read 0", "OpBranch %h0"]
    for n in range(depth):
        above = f"%h{n - 1}" if n else "%main_entry"
        lines += [f"%h{n} = OpLabel", f"%i{n} = OpPhi %uint %u0 {above} %j{n} %m{n + 1}c"]
        lines += [f"OpLoopMerge %m{n} %m{n + 1}c None"] * has_merges + [f"OpBranch %h{n + 1}"]
    lines += [f"%h{depth} = OpLabel", "%old = OpLoad %uint %sum", "%new = OpIAdd %uint %old %u1", "OpStore %sum %new"]
    for n in reversed(range(depth)):
        lines += [f"OpBranch %m{n + 1}c", f"%m{n + 1}c = OpLabel", f"%j{n} = OpIAdd %uint %i{n} %u1"]
        lines += [f"%is{n} = OpIEqual %bool %x %u{n}", f"%trips{n} = OpSelect %uint %is{n} %u2 %u1"]
        lines += [f"%again{n} = OpULessThan %bool %j{n} %trips{n}", f"OpBranchConditional %again{n} %h{n} %m{n}"]
        lines.append(f"%m{n} = OpLabel")
    return "\n".join([*lines, "%total = OpLoad %uint %sum", "write 1 %total", *_END])


def jumps(count, far):
    """Block n adds n to word 1, and jumps to block `far(n)` if word 0 and n have a bit in common."""
    lines = [*_START, "%x = read 0", "OpBranch %b0"]
    for n in range(count):
        lines += [f"%b{n} = OpLabel", f"%old{n} = read 1", f"%new{n} = OpIAdd %uint %old{n} %u{n}", f"write 1 %new{n}"]
        lines += [f"%and{n} = OpBitwiseAnd %uint %x %u{n}", f"%c{n} = OpINotEqual %bool %and{n} %u0"]
        lines.append(f"OpBranchConditional %c{n} %b{min(far(n), count)} %b{n + 1}")
    return "\n".join([*lines, f"%b{count} = OpLabel", *_END])
