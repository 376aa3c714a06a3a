import pytest

import spirula
from support import judge, oracles, sketches


class Outcome:
    """A sketch that spirv-val rejects, and the legalized module that it accepts."""

    def __init__(self, runner, sketch, env="vulkan1.2", model="GLCompute", **options):
        self.runner = runner
        self.before = sketches.assemble(sketch, env, model)
        assert oracles.validate(self.before, env), "the sketch is legal as it stands"
        self.binary = spirula.legalize(self.before, target_env=env, **options)
        self.text = oracles.disassemble(self.binary)
        assert oracles.validate(self.binary, env) is None, self.text
        assert judge.declarations(self.text) <= judge.declarations(oracles.disassemble(self.before))

    def run(self, words, **others):
        """The words of `%io` after one dispatch. Other buffers are given as `b1=[...]` or `b1_0=[...]`."""
        push = others.pop("push", ())
        buffers = {"0." + name[1:].replace("_", "."): value for name, value in others.items()}
        return self.runner.run(self.binary, push=push, buffers={"0.0": words, **buffers})["0.0"]


@pytest.fixture
def legalized(runner):
    return lambda sketch, *args, **options: Outcome(runner, sketch, *args, **options)


@pytest.fixture
def refused():
    def first_diagnostic(sketch, env="vulkan1.2", **options):
        with pytest.raises(spirula.InputError) as caught:
            spirula.legalize(sketches.assemble(sketch, env), target_env=env, **options)
        return caught.value.diagnostics[0]

    return first_diagnostic
