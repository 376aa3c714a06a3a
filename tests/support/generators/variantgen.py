"""Seeded ubershaders with known variants, and a check of the `Specializer` on them when this is run.

In a program from another generator, some uses of constants become specialization constants with wrong defaults.
Given their true values, frozen or at run time, it must do what the program did.
"""

import argparse
import random
import re
import struct

import spirula
from support import oracles
from support.generators import cfggen, glslgen, loopgen
from support.vkrun import RunError, Runner

ENV = "vulkan1.2"
KINDS = ["cfg", "cfg", "cfg", "glsl", "loops", "lines", "debug"]
# The optimizer would smooth away the odd shapes that the pruning must also get right.
BASES = [{"level": "O0"}, {"level": "O0", "passes": ["memory"]}, {}]
_TAKES_ANY_VALUE = re.compile(
    r" Op(I[A-Z]|[USF][A-Z]|Bitwise|Logical|Shift|Convert|Select |Phi|Store|BranchConditional|Switch"
    r"|CompositeConstruct|ReturnValue|FunctionCall)"
)
_SCALAR = re.compile(
    r"(%\w+) = OpConstant(True|False)? (%bool|%uint|%int)\b ?(\S*)$|(%\w+) = OpConstant %float (\S+)$", re.M
)


def _program(kind, seed, rng):
    """A valid module's text, and its buffers."""
    if kind == "cfg":

        def decided(match):
            return f"{match[1]} %uint_{rng.choice([1, 4])}" if rng.random() < 0.5 else match[0]

        text = oracles.disassemble(cfggen.program(seed), indent=False)
        if "%uint_1 =" in text and "%uint_4 =" in text:
            text = re.sub(r"(Op(?:BitwiseAnd|UMod) %uint) %\w+", decided, text)
        return text, cfggen.buffers(seed)
    if kind == "loops":
        return oracles.disassemble(loopgen.program(seed), indent=False), loopgen.buffers(seed)
    flags = {"glsl": [], "lines": ["-g"], "debug": ["-gV"]}[kind]
    return oracles.disassemble(glslgen.program(seed, *flags), indent=False), glslgen.buffers(seed)


def ubershader(text, rng):
    """The module, and the bits that give the text's behaviour back, by SpecId."""
    start = re.search(r"^%\w+ = OpFunction ", text, re.M).start()
    head, code = text[:start], text[start:]
    bits, decorations, twins = {}, [], {}

    def with_twin(match):
        name, number = match[1] or match[5], len(bits)
        if match[2]:
            bits[number], wrong = int(match[2] == "True"), f"{'False' if match[2] == 'True' else 'True'} %bool"
        elif match[1]:
            bits[number], wrong = int(match[4]) & 0xFFFFFFFF, f" {match[3]} 77"
        else:
            bits[number], wrong = _float_bits(match[6]), " %float 77"
        twins[name] = f"%spec{number}"
        decorations.append(f"OpDecorate %spec{number} SpecId {100 + number}\n")
        return f"{match[0]}\n%spec{number} = OpSpecConstant{wrong}"

    def with_twins(line):
        if not _TAKES_ANY_VALUE.search(f" {line}"):
            return line
        return re.sub(r"%\w+", lambda name: twins.get(name[0], name[0]) if rng.random() < 0.8 else name[0], line)

    head = _SCALAR.sub(with_twin, head).replace("OpDecorate ", "".join(decorations) + "OpDecorate ", 1)
    module = oracles.assemble(head + "\n".join(map(with_twins, code.split("\n"))), ENV)
    return module, {100 + number: value for number, value in bits.items()}


def _float_bits(text):
    return int.from_bytes(struct.pack("<f", float.fromhex(text) if "x" in text else float(text)), "little")


def _words(runner, module, buffers, bits):
    """Lavapipe's, unless there is no runner."""
    declared = {int(number) for number in re.findall(r"SpecId (\d+)", oracles.disassemble(module))}
    spec = {str(number): value for number, value in bits.items() if number in declared}
    if runner is None:
        return {key: list(words) for key, words in spirula.run(module, buffers=buffers, spec=spec).buffers.items()}
    try:
        return runner.run(module, buffers=buffers, spec=spec)
    except RunError:
        return None


def check(seed, runner):
    """Returns the sizes of the ubershader and of its pruned variant. The interpreter settles what lavapipe disputes."""
    rng = random.Random(seed)
    text, buffers = _program(KINDS[seed % len(KINDS)], seed, rng)
    original = oracles.assemble(text, ENV)
    if oracles.validate(original, ENV):  # Now and then glslang forgets a capability.
        return check(rng.getrandbits(32), runner)
    module, bits = ubershader(text, rng)
    specializer = spirula.Specializer(module, target_env=ENV, **BASES[seed % len(BASES)])
    outputs = []
    for share in (1, 0.7):
        frozen = {number: hex(value) for number, value in bits.items() if rng.random() < share}
        outputs.append(specializer.specialize(frozen, prune_only=True))
    outputs.append(specializer.specialize(frozen))
    expected = runner and _words(runner, original, buffers, {})
    for output in outputs:
        assert oracles.validate(output, ENV) is None, oracles.validate(output, ENV)
        if not expected or _words(runner, output, buffers, bits) != expected:
            assert _words(None, output, buffers, bits) == _words(None, original, buffers, {}), "other words"
    # Any other values may make it loop for ever, but not invalid.
    for _ in range(4):
        others = {number: hex(rng.choice([0, 1])) for number in bits if rng.random() < 0.9}
        output = specializer.specialize(others, prune_only=True)
        assert oracles.validate(output, ENV) is None, oracles.validate(output, ENV)
    return len(module), len(outputs[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=2000, help="how many programs")
    parser.add_argument("--seed", type=int, default=0, help="the first one's seed")
    parser.add_argument("--interpret", action="store_true", help="run them in Spirula only, which is faster")
    arguments = parser.parse_args()
    failures = 0
    with Runner() as runner:
        for seed in range(arguments.seed, arguments.seed + arguments.n):
            try:
                check(seed, None if arguments.interpret else runner)
            except (AssertionError, spirula.SpirulaError) as error:
                failures += 1
                print(f"seed {seed}: {error}", flush=True)
    print(f"{arguments.n - failures} of {arguments.n} right")
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
