"""No input gives a traceback, a hang or an invalid output. `make fuzz` tries the same at length."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spirula
from support import oracles, sketches
from support.fuzzing import corpus
from support.fuzzing.damage import damage
from support.fuzzing.trial import Trial, pack
from support.mutation.peer import Peer

SEEDS = [data for data in corpus.case_trials() if len(data) < 2500]
FOUND = sorted(Path(__file__).with_name("found").iterdir())
_WORDS = st.lists(
    st.integers(0, 0xFFFFFFFF) | st.builds(lambda n, code: n << 16 | code, st.integers(0, 5), st.integers(0, 400))
)
_TOKENS = ["OpCapability", "Shader", "OpTypeInt", "OpConstant", "OpName", "%a", "%1", "=", "32", "-1", "!7", '"', "\n"]


@pytest.fixture(scope="module")
def peer():
    with Peer() as process:
        yield process


def check(data, peer):
    trial = Trial(data, peer)
    assert not trial.findings, trial.findings[0].details
    return trial


@settings(max_examples=150)
@given(st.sampled_from(SEEDS), st.integers(0, 1 << 32))
def test_damaged_module(peer, data, seed):
    check(damage(data, random.Random(seed)), peer)


@settings(max_examples=50)
@given(_WORDS)
def test_any_words_after_a_header(peer, words):
    check(SEEDS[0][:21] + b"".join(word.to_bytes(4, "little") for word in words), peer)


@settings(max_examples=50)
@given(st.lists(st.sampled_from(_TOKENS) | st.text(max_size=3)))
def test_any_text(peer, tokens):
    check(pack(" ".join(["OpCapability Shader\n", *tokens]).encode(), "spv1.6"), peer)


def test_many_damaged_modules_reach_the_passes(peer):
    generator = random.Random(0)
    assert sum(check(damage(data, generator), peer).is_built for data in SEEDS[:40]) >= 10


def test_crash_is_a_finding(peer, monkeypatch):
    monkeypatch.setattr("spirula._core.pipeline.builder.reflect_module", lambda _: 1 / 0)
    assert "ZeroDivisionError" in Trial(SEEDS[0], peer).findings[0].gist


def test_invalid_output_is_a_finding(peer, monkeypatch):
    valid = spirula.build(SEEDS[0][1:])
    truncated = spirula.BuiltModule(valid.binary[:-4], valid.reflection, (), ())
    monkeypatch.setattr(spirula, "build", lambda *_, **__: truncated)
    assert Trial(pack(valid.binary, "spv1.6"), peer).findings[0].gist.startswith("spirv-val")


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.stem)
def test_past_finding(peer, path):
    """Its first line names the environment. Varying the generator's word varies the commands and options."""
    comment, _, text = path.read_text(encoding="utf-8").partition("\n")
    env = comment.split()[-1]
    binary = sketches.assemble(text, env) if path.suffix == ".sketch" else oracles.assemble(text, env)
    for generator in range(16):
        check(pack(binary[:8] + bytes([generator]) + binary[9:], env), peer)
