"""Wherever a translator takes a case's input, it takes what Spirula makes of it."""

import os
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

import spirula
from bench import translators
from support import cases, optfuzz
from support.vkrun import RunError, Worker

TIMEOUT = 60
CASES = cases.load("opt") + cases.load("legalize")


def refusal(ask, binary):
    try:
        return ask({"spirv": binary.hex()}).get("refusal")
    except RunError as error:
        return str(error)


def outputs(case):
    """Each different output, with the options that gave it."""
    if case.path.is_relative_to(cases.CASES / "opt"):
        modes = [case.options, *({**case.options, **mode} for mode in optfuzz.MODES.values())]
        return {spirula.optimize(case.module, target_env=case.env, **mode): mode for mode in modes}
    legal = spirula.legalize(case.module, target_env=case.env, **case.options)
    return {spirula.optimize(legal, target_env=case.env): "-O", legal: "legalize"}


def check(ask, at_least):
    taken = [case for case in CASES if refusal(ask, case.module) is None]
    verdicts = [(case, mode, refusal(ask, output)) for case in taken for output, mode in outputs(case).items()]
    refused = [f"{case} under {mode}: {why}" for case, mode, why in verdicts if why is not None]
    graphs = [cases.graph(level, seed) for level in (1, 2, 3) for seed in (0, 1, 7)]
    legal = [(case, refusal(ask, spirula.legalize(case.module, target_env=case.env))) for case in graphs]
    refused += [f"{case}, restructured: {why}" for case, why in legal if why is not None]
    assert not refused, "\n".join(refused)
    assert len(taken) >= at_least, "a translator that takes nothing would pass"


def test_naga_takes_what_it_took():
    """It comes with wgpu, from the benchmark's consumers if those are there."""
    consumers = os.environ.get("MESA_PREFIX")
    python = f"{consumers}/venv/bin/python" if consumers else sys.executable
    paths = os.pathsep.join([str(cases.ROOT), str(cases.ROOT / "tests")])
    environment = {**translators.naga_environment(), "PYTHONPATH": paths}
    with Worker([python, "-m", translators.__name__], environment, TIMEOUT) as naga:
        check(naga.ask, at_least=50)


@pytest.mark.skipif(not shutil.which("spirv-cross"), reason="spirv-cross isn't on PATH")
def test_spirv_cross_takes_what_it_took():
    check(partial(translators.through_glsl, Path(shutil.which("spirv-cross")), TIMEOUT), at_least=50)
