"""Optimizer cases that carry their own expectations, so that a regression test is one file.

A case is GLSL (by its suffix, such as `.comp`) or a `.sketch` (see `sketches.py`). Its comments may say:

    env: vulkan1.2           the target environment; this one is the default
    model: Fragment          a sketch's execution model, if not GLCompute
    flags: -gVS              more arguments for glslang
    options: {"level": "Os"} keywords of `spirula.optimize`
    contains: REGEX          the output's disassembly matches
    lacks: REGEX             it doesn't, though the input's does
    never: REGEX             neither does
    count: 2 REGEX           it matches just so often
    words: 1 2 3             the start of the buffer at binding 0
    runs: no, because ...    the behaviour can't be compared

The output must pass spirv-val and behave as the input does: on lavapipe for a compute shader, else under `verify`.
A GLSL case that names `io` gets it as an array of words at binding 0.
"""

import functools
import json
import re
from pathlib import Path

import spirula
from support import oracles, sketches

WORDS = [3, 1, 4, 1, 5, 9, 2, 6, 0x3FC00000, 0xC0200000, 0x80000000, 0xFFFFFFFF, 0, 7, 100, 12345]
_DIRECTIVE = re.compile(r"^(?://|;) (env|model|flags|options|contains|lacks|never|count|words|runs): (.*)$", re.M)


def glsl(source, stage="comp", env="vulkan1.2", *flags):
    """Compile a shader that may leave out its version and the declaration of `io`."""
    lines = source.splitlines()
    head = ["#version 460", *[line for line in lines if line.startswith("#extension")]]
    if re.search(r"\bio[\[,.]", source):
        head.append("layout(binding = 0) buffer Io { uint io[]; };")
    return oracles.glslang("\n".join(head + [n for n in lines if not n.startswith("#extension")]), stage, env, *flags)


class OptCase:
    def __init__(self, path):
        self.path = Path(path)
        self.text = self.path.read_text(encoding="utf-8")
        self.env = self.first("env", "vulkan1.2")
        self.options = json.loads(self.first("options", "{}"))

    def __repr__(self):
        return self.path.stem

    def all(self, key):
        return [value for name, value in _DIRECTIVE.findall(self.text) if name == key]

    def first(self, key, default):
        return [*self.all(key), default][0]

    @functools.cached_property
    def module(self):
        if self.path.suffix == ".spvasm":
            return oracles.assemble(self.text, self.env)
        if self.path.suffix == ".sketch":
            return sketches.assemble(re.sub(r"(?m)^;.*", "", self.text), self.env, self.first("model", "GLCompute"))
        return glsl(self.text, self.path.suffix[1:], self.env, *self.first("flags", "").split())

    def optimized(self, **options):
        assert oracles.validate(self.module, self.env) is None, oracles.validate(self.module, self.env)
        output = spirula.optimize(self.module, target_env=self.env, **{**self.options, **options})
        assert oracles.validate(output, self.env) is None, oracles.validate(output, self.env)
        return output

    def check_text(self, output):
        before, after = (oracles.disassemble(module, indent=False) for module in (self.module, output))
        for pattern in self.all("contains"):
            assert re.search(pattern, after), f"no {pattern} in\n{after}"
        for pattern in self.all("lacks"):
            assert re.search(pattern, before), f"the input has no {pattern} to remove"
        for pattern in self.all("lacks") + self.all("never"):
            assert not re.search(pattern, after), f"{pattern} is in\n{after}"
        for count, pattern in [line.split(" ", 1) for line in self.all("count")]:
            assert len(re.findall(pattern, after)) == int(count), f"not {count} of {pattern} in\n{after}"

    def check_behaviour(self, output, runner):
        if self.all("runs"):
            return
        spec = self.options.get("spec")
        if "OpEntryPoint GLCompute" not in oracles.disassemble(output):
            verdict = spirula.verify(self.module, output, exact=True, target_env=self.env, spec=spec, trials=8)
            assert verdict, str(verdict)
            return
        words = [int(word, 0) for word in self.first("words", "").split()]
        buffers = {"0.0": words + (WORDS * 4)[len(words) :]}
        for binding in re.findall(r"Binding ([1-9])", oracles.disassemble(self.module)):
            buffers[f"0.{binding}"] = WORDS[::-1] * 4
        job = {"buffers": buffers, "push": WORDS, "spec": spec}
        before = runner.run(self.module, **job)
        assert before != buffers, "the case writes nothing"
        assert runner.run(output, **job) == before
