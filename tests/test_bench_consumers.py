"""The consumers section must count what it says. Scripted consumers stand in for the driver and the translators."""

import json
import sqlite3
import sys
from pathlib import Path

import pytest

from bench import consumers, interfaces, limits, translators
from bench.answers import DRIVER, NAGA, Answers, Consumer, open_answers
from bench.engines import EngineOptions, hinted_loops, load_engines, obeys_more_hints
from bench.measure import Bench, CommandError
from support import oracles
from support.vkrun import RunError, RunTimeoutError

SHADER = """#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Data { uint x; };
void mix_in() { %s for (int i = 0; i < 2; i++) x = x * x + 1; }
void main() { mix_in(); x ^= 0x%s; mix_in(); }
"""


def shader(mark, hint=""):
    """A module in which a consumer can find `mark`, four bytes of text, whatever optimized it."""
    return oracles.glslang(SHADER % (hint, mark.encode()[::-1].hex()))


def scripted(answers_by_mark):
    def ask(job):
        code = bytes.fromhex(job["spirv"])
        answer = next(answer for mark, answer in answers_by_mark.items() if mark.encode() in code)
        return answer(job) if callable(answer) else answer

    return Consumer(ask, [])


def figures(instructions, scratch=0):
    return {**dict.fromkeys(consumers.MEANS, 8), "instructions": instructions, "scratch": scratch}


def write_set(folder, **modules):
    folder.mkdir(parents=True)
    (folder / "flags").write_text("--target-env vulkan1.2 --scalar-block-layout\n")
    for name, (raw, peer) in modules.items():
        (folder / f"{name}.raw.spv").write_bytes(raw)
        if peer:
            (folder / f"{name}.peer.spv").write_bytes(peer)


def new_bench(work, **options):
    return Bench([], work, 1, 1, [], skip_validation=False, engines=EngineOptions(work / "sets", **options))


def measure(work, scripts):
    bench = new_bench(work, worst=1)
    [engine] = load_engines(work / "sets", bench.engines)
    rows = consumers.engine_rows(bench, Answers(scripts, sqlite3.connect(":memory:")), engine)
    return bench, {row.work.removeprefix("game: "): (row.ours, row.reference, row.ratio) for row in rows}


def test_driver_figures_leave_out_only_the_hinted_shader(tmp_path):
    write_set(
        tmp_path / "sets/game",
        worse=(shader("our1"), shader("its1")),
        level=(shader("our2"), shader("its2")),
        hinted=(shader("our3"), shader("its3", "[[unroll]]")),
    )
    script = {f"its{n}": figures(100) for n in (1, 2, 3)}
    script |= {"our1": figures(200, scratch=64), "our2": figures(110), "our3": figures(400)}
    bench, rows = measure(tmp_path, {DRIVER: scripted(script)})
    assert rows["with more scratch"][0] == "1"
    assert rows["with over 1.10 times the instructions"] == ("1", "", "2.000 at worst")
    assert rows["left out of that for an unroll hint"][0] == "1 (1 over)"
    assert rows["instructions, geometric mean"] == ("206.5", "100.0", "2.065 of it")
    assert rows["instructions, without those left out"] == ("148.3", "100.0", "1.483 of it")
    assert "game, more instructions (3):\n- hinted: 400 against 100 (4.00, obeys an unroll hint)" in bench.notes
    assert bench.failures == []


def test_variant_is_compiled_with_its_constants_on_both_sides(tmp_path):
    write_set(tmp_path / "sets/game", uber=(shader("ours"), shader("peer")))
    (tmp_path / "sets/game/variants.json").write_text(json.dumps({"uber": {"lit": {"0": 30}}}))
    script = {
        "ours": lambda job: figures(job["spec"].get("0", 5)),
        "peer": lambda job: figures(10 if job["spec"] else 5),
    }
    bench, rows = measure(tmp_path, {DRIVER: scripted(script)})
    assert rows["shaders compared on RADV"][0] == "2"
    assert bench.notes == ["game, more instructions (1):\n- uber[lit]: 30 against 10 (3.00)"]


def test_what_we_cannot_build_or_the_driver_refuses_only_from_us_is_a_failure(tmp_path):
    write_set(
        tmp_path / "sets/game",
        broken=(shader("our1")[:-4], shader("its1")),
        crash=(shader("our2"), shader("its2")),
        neither=(shader("our3"), shader("its3")),
    )
    refusal = {"refusal": "crashed"}
    bench, rows = measure(tmp_path, {DRIVER: scripted({"its2": figures(1), "our": refusal, "its3": refusal})})
    assert rows["valid outputs, of 3"][:2] == ("2", "3")
    assert rows["shaders compared on RADV"][0] == "0"
    assert [failure.partition(":")[0] for failure in bench.failures] == ["game/broken", "game/crash"]


def test_refusal_counts_where_the_peer_s_output_or_the_input_is_taken(tmp_path):
    raw = shader("our2")
    write_set(
        tmp_path / "sets/game",
        like_peer=(shader("our1"), shader("its1")),
        like_input=(raw, None),
        neither=(shader("our3"), shader("its3")),
        taken=(shader("our4"), shader("its4")),
    )
    refusal = {"refusal": "no"}
    script = {"its1": {}, "our2": lambda job: {} if job["spirv"] == raw.hex() else refusal, "our4": {}, "": refusal}
    _, rows = measure(tmp_path, {NAGA: scripted(script)})
    assert rows["refused by naga"][:2] == ("2", "of 3 taken")


def test_hinted_loops_are_counted_alike_before_and_after_inlining():
    code = shader("mark", "[[unroll]]")
    inlined = oracles.optimize(code, "vulkan1.2", "--inline-entry-points-exhaustive", "--eliminate-dead-functions")
    assert hinted_loops(code) == hinted_loops(inlined) == [oracles.disassemble(inlined).count(" Unroll")] == [2]
    assert hinted_loops(shader("mark", "[[dont_unroll]]")) == []


def test_unrolling_an_outer_loop_counts_though_it_copies_the_hinted_ones_inside():
    inner = "[[unroll]] for (uint j = 0; j < x; j++) x ^= j;"
    nested = shader("mark", f"[[unroll]] for (int k = 0; k < 3; k++) {{ {inner} }}")
    unrolled = shader("mark", inner * 3)
    assert (hinted_loops(nested), hinted_loops(unrolled)) == ([2, 2], [6])
    assert obeys_more_hints(unrolled, nested)
    assert not obeys_more_hints(nested, unrolled)


@pytest.mark.parametrize(("error", "times_asked"), [(RunError, 4), (RunTimeoutError, 5)])
def test_answer_is_kept_by_module_constants_and_consumer_unless_it_timed_out(tmp_path, error, times_asked):
    asked = []

    def ask(job):
        asked.append(job)
        raise error("no")

    def get(version, code, constants=None):
        (program := tmp_path / "program").write_text(version)
        database = sqlite3.connect(tmp_path / "cache", isolation_level=None)
        assert Answers({NAGA: Consumer(ask, [program])}, database).get(NAGA, code, constants) == {"refusal": "no"}

    get("1", b"a")
    get("1", b"a")
    get("1", b"b")
    get("1", b"a", {"0": 1})
    get("2", b"a")
    assert len(asked) == times_asked


def test_absent_consumers_are_skipped_by_name(tmp_path):
    write_set(tmp_path / "sets/game", only=(shader("mark"), None))
    rows = consumers.compare(new_bench(tmp_path, consumers=tmp_path, cache=tmp_path))
    assert [(row.work.split()[1], row.ours) for row in rows] == [
        (name, "skipped") for name in ("RADV", "naga", "SPIRV-Cross")
    ]


def test_broken_consumer_is_no_measurement(tmp_path):
    program = Path(tmp_path, "usr/bin/spirv-cross")
    program.parent.mkdir(parents=True)
    program.write_text("#!/bin/sh\necho error: no library; exit 1\n")
    program.chmod(0o755)
    with pytest.raises(CommandError, match="empty shader: error: no library"), open_answers(tmp_path, tmp_path):
        pass


def test_translator_that_runs_away_is_stopped(tmp_path):
    program = tmp_path / "spirv-cross"
    program.write_text(f"#!{sys.executable}\nbytes({2 * limits.MEMORY_LIMIT})\n")
    program.chmod(0o755)
    with pytest.raises(RunError, match="MemoryError"):
        translators.through_glsl(program, 60, {"spirv": shader("mark").hex()})


def test_interface_has_each_binding_s_kind_and_count():
    code = oracles.glslang("""#version 450
        layout(set = 1, binding = 2) uniform sampler2D maps[3];
        layout(binding = 0) uniform Scene { vec4 tint; };
        layout(binding = 1) buffer Data { vec4 color; };
        layout(binding = 4, r32f) uniform imageBuffer texels;
        void main() { color = tint * textureLod(maps[1], tint.xy, 0) + imageLoad(texels, 0); }""")
    interface = interfaces.read_interface(code)
    assert interface.entry_points == [("main", 5)]
    assert interface.bindings == {(1, 2): (1, 3), (0, 0): (6, 1), (0, 1): (7, 1), (0, 4): (5, 1)}
