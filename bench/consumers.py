"""What a driver's compiler and two translators make of our output, beside the peer's, on real engines."""

from __future__ import annotations

import statistics
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from bench.answers import CROSS, DRIVER, NAGA, Answer, Answers, open_answers
from bench.engines import Engine, Shader, load_engines, obeys_more_hints
from bench.measure import SPIRULA, Bench, CommandError, Row
from support import oracles

TOLERANCE = 1.10  # of the peer's machine instructions
MEANS = ("instructions", "registers", "estimated cost", "estimated latency")

Built = list[tuple[Shader, bytes]]


@dataclass(frozen=True)
class Pair:
    """The driver's figures for one shader."""

    name: str
    ours: Mapping[str, int]
    peer: Mapping[str, int]
    obeys_more_hints: bool

    def ratio(self, measure: str) -> float:
        return max(self.ours[measure], 1) / max(self.peer[measure], 1)

    def describe(self, measure: str) -> str:
        hint = ", obeys an unroll hint" if self.obeys_more_hints else ""
        return f"{self.name}: {self.ours[measure]} against {self.peer[measure]} ({self.ratio(measure):.2f}{hint})"


def compare(bench: Bench) -> Iterator[Row]:
    options = bench.engines
    if not options.folder or not options.consumers:
        yield Row(f"consumers: needs {'--consumers' if options.folder else '--engines'}", "skipped")
        return
    engines = load_engines(options.folder, options)
    if not engines:
        raise CommandError(f"found no shader in {options.folder}; it needs SET/flags and SET/NAME.raw.spv, as chosen")
    if options.spirula:
        bench.notes.append(f"The consumers section built with {options.spirula}.")
    with open_answers(options.consumers, options.cache) as answers:
        for name in (DRIVER, NAGA, CROSS):
            if name not in answers.consumers:
                yield Row(f"consumers: {name} isn't in {options.consumers}", "skipped")
        if answers.consumers:
            for engine in engines:
                yield from engine_rows(bench, answers, engine)


def engine_rows(bench: Bench, answers: Answers, engine: Engine) -> Iterator[Row]:
    built = list(_build(bench, engine))
    by_peer = sum(shader.peer is not None for shader in engine.shaders)
    yield Row(f"{engine.name}: valid outputs, of {len(engine.shaders)}", str(len(built)), str(by_peer))
    if DRIVER in answers.consumers:
        pairs = list(_compile(bench, answers, engine, built))
        yield Row(f"{engine.name}: shaders compared on {DRIVER}", str(len(pairs)))
        if pairs:
            yield from _driver_rows(bench, engine, pairs)
    for translator in (NAGA, CROSS):
        if translator in answers.consumers:
            yield _translator_row(bench, answers, translator, engine, built)


def _build(bench: Bench, engine: Engine) -> Iterator[tuple[Shader, bytes]]:
    """Each shader with our output. One that is missing or invalid is a failure."""
    out = bench.work / "engines" / engine.name
    out.mkdir(parents=True)
    program = [bench.engines.spirula] if bench.engines.spirula else SPIRULA

    def run(shaders: Iterable[Shader]) -> str:
        inputs = [str(shader.raw) for shader in shaders]
        command = [*program, "build", "-j1", f"--target-env={engine.env}", *engine.layout, *inputs, "-o", str(out)]
        return subprocess.run(command, capture_output=True, errors="replace", check=False).stderr

    run(engine.shaders)
    for shader in engine.shaders:
        path = out / shader.raw.name
        complaint = "" if path.exists() else run([shader])  # Alone, so that the message is this shader's.
        if not path.exists():
            bench.failures.append(f"{engine.name}/{shader.name}: {_brief(complaint)}")
        elif error := oracles.validate(path.read_bytes(), engine.env, *engine.layout):
            bench.failures.append(f"{engine.name}/{shader.name}: spirv-val rejects the output: {_brief(error)}")
        else:
            yield shader, path.read_bytes()


def _compile(bench: Bench, answers: Answers, engine: Engine, built: Built) -> Iterator[Pair]:
    """A pair for each shader and variant that the driver takes from the peer. It is a failure if it refuses ours."""
    uncompared = []
    for shader, code in built:
        if shader.peer is None:
            continue
        is_hinted = obeys_more_hints(code, shader.peer)
        variants = {f"{shader.name}[{name}]": constants for name, constants in shader.variants.items()}
        for name, constants in {shader.name: {}, **variants}.items():
            peer = answers.get(DRIVER, shader.peer, constants)
            if not _takes(peer):
                uncompared.append(f"{name}: {_brief(peer['refusal'])}")
            elif _takes(ours := answers.get(DRIVER, code, constants)):
                yield Pair(name, ours, peer, is_hinted)
            else:
                bench.failures.append(f"{engine.name}/{name}: {DRIVER} refuses it: {_brief(ours['refusal'])}")
    _note_worst(bench, f"{engine.name}, not compared since {DRIVER} refuses the peer's", uncompared)


def _driver_rows(bench: Bench, engine: Engine, pairs: list[Pair]) -> Iterator[Row]:
    def losses(measure: str) -> list[Pair]:
        worse = [pair for pair in pairs if pair.ours[measure] > pair.peer[measure]]
        return sorted(worse, key=lambda pair: -pair.ratio(measure))

    ratios = [pair.ratio("instructions") for pair in pairs if not pair.obeys_more_hints]
    left_out = [pair.ratio("instructions") for pair in pairs if pair.obeys_more_hints]
    over, left_out_over = (sum(ratio > TOLERANCE for ratio in each) for each in (ratios, left_out))
    worst = f"{max(ratios):.3f} at worst" if ratios else ""
    yield Row(f"{engine.name}: with more scratch", str(len(losses("scratch"))))
    yield Row(f"{engine.name}: with over {TOLERANCE:.2f} times the instructions", str(over), ratio=worst)
    yield Row(f"{engine.name}: left out of that for an unroll hint", f"{len(left_out)} ({left_out_over} over)")
    yield Row(f"{engine.name}: with all the peer's figures", str(sum(pair.ours == pair.peer for pair in pairs)))
    unhinted = [pair for pair in pairs if not pair.obeys_more_hints]
    for measure in MEANS:
        yield _mean_row(f"{engine.name}: {measure}, geometric mean", measure, pairs)
        if left_out and unhinted:
            yield _mean_row(f"{engine.name}: {measure}, without those left out", measure, unhinted)
    for measure in ("scratch", *MEANS):
        _note_worst(bench, f"{engine.name}, more {measure}", [pair.describe(measure) for pair in losses(measure)])


def _mean_row(title: str, measure: str, pairs: list[Pair]) -> Row:
    ours = statistics.geometric_mean(max(pair.ours[measure], 1) for pair in pairs)
    peer = statistics.geometric_mean(max(pair.peer[measure], 1) for pair in pairs)
    return Row(title, f"{ours:.1f}", f"{peer:.1f}", f"{ours / peer:.3f} of it")


def _translator_row(bench: Bench, answers: Answers, translator: str, engine: Engine, built: Built) -> Row:
    """Translators refuse many valid modules, so ours counts only where the peer's or the input is taken."""
    verdicts = {
        shader.name: answers.get(translator, code)
        for shader, code in built
        if any(_takes(answers.get(translator, other)) for other in (shader.peer, shader.raw.read_bytes()) if other)
    }
    refusals = [f"{name}: {_brief(verdict['refusal'])}" for name, verdict in verdicts.items() if not _takes(verdict)]
    _note_worst(bench, f"{engine.name}, refused by {translator}", refusals)
    return Row(f"{engine.name}: refused by {translator}", str(len(refusals)), f"of {len(verdicts)} taken")


def _note_worst(bench: Bench, title: str, lines: list[str]) -> None:
    if shown := lines[: bench.engines.worst]:
        bench.notes.append("\n- ".join([f"{title} ({len(lines)}):", *shown]))


def _takes(answer: Answer) -> bool:
    return "refusal" not in answer


def _brief(message: str) -> str:
    return " ".join(message.split())[:200]
