"""Judge a SPIR-V legalizer, optimizer and reflector from the outside.

The project's own cases are single files (see `directives.py`). One from elsewhere, or from a generator,
is KIND/NAME.spvasm (KIND is legalize, opt or reflect) with NAME.json beside it:

    env       target environment, such as "vulkan1.2"; the only required key
    keeps     OpName prefixes of functions that must still be called or exported
    contains  regexes that the disassembled output must match
    lacks     regexes that it must not match
    run       entry, groups, push, spec and buffers for vkrun, and the buffers to "expect" (null: not checked)
    reflect   the expected part of the reflection, by entry point name

The output must also pass spirv-val and declare no new capability or extension.
To judge the commands, run `python -m support.judge DIR` with `tests` on PYTHONPATH.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from support import oracles
from support.vkrun import RunError, Runner

COMMANDS = {
    "legalize": "spirula legalize {in} -o {out} --target-env {env}",
    "opt": "spirula opt -O {in} -o {out} --target-env {env}",
    "reflect": "spirula reflect --json {in}",
}
CASE_KEYS = {"env", "keeps", "contains", "lacks", "run", "reflect"}
RUN_KEYS = {"entry", "groups", "push", "spec", "buffers", "expect"}


class Failure(Exception):
    """A failed check, as "CHECK: detail"."""


def execute(check: str, command: Sequence[str | Path], timeout: float) -> str:
    """The command's stdout; a `Failure` of `check` if it fails or hangs."""
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, start_new_session=True)
    except OSError as error:
        raise Failure(f"{check}: {error}") from None
    with process:
        try:
            out, err = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            raise Failure(f"{check}: timed out after {timeout:g} s") from None
        finally:
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        text = " ".join((err or out).decode(errors="replace").split())
        detail = text if len(text) < 400 else f"{text[:200]} ... {text[-200:]}"
        raise Failure(f"{check}: exit {process.returncode}: {detail}")
    return out.decode(errors="replace")


def declarations(text: str) -> set[str]:
    return set(re.findall(r"^\s*(Op(?:Capability|Extension) .*)$", text, re.M))


def live_names(text: str) -> set[str]:
    """Names of the functions that an entry point or an export reaches, in --raw-id disassembly."""
    calls = {
        function: re.findall(r"= OpFunctionCall %\d+ (%\d+)", body)
        for function, body in re.findall(r"^\s*(%\d+) = OpFunction (.*?)^\s*OpFunctionEnd", text, re.M | re.S)
    }
    pending = re.findall(r"^\s*OpEntryPoint \w+ (%\d+)", text, re.M)
    pending += re.findall(r'^\s*OpDecorate (%\d+) LinkageAttributes ".*" (?:Export|LinkOnceODR)', text, re.M)
    live = set()
    while pending:
        if (function := pending.pop()) in calls and function not in live:
            live.add(function)
            pending += calls[function]
    return {name for target, name in re.findall(r'^\s*OpName (%\d+) "(.*)"$', text, re.M) if target in live}


def mismatch(want: Any, got: Any, where: str) -> str | None:
    """Where `got` departs from `want`. Extra keys are fine; only local_size is ordered."""
    if isinstance(want, dict) and isinstance(got, dict):
        for key, value in want.items():
            if key not in got:
                return f"{where}.{key} is missing"
            if problem := mismatch(value, got[key], f"{where}.{key}"):
                return problem
        return None
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        if where.endswith(".local_size"):
            same = want == got
        else:
            same = all_paired([[n for n, g in enumerate(got) if not mismatch(w, g, where)] for w in want])
    else:
        same = want == got and isinstance(want, bool) == isinstance(got, bool)
    return None if same else f"{where} is {json.dumps(got)}, expected {json.dumps(want)}"


def all_paired(options: list[list[int]]) -> bool:
    """Whether each row can have one of its options to itself (bipartite matching)."""
    owner: dict[int, int] = {}

    def place(row: int, seen: set[int]) -> bool:
        for option in options[row]:
            if option not in seen:
                seen.add(option)
                if option not in owner or place(owner[option], seen):
                    owner[option] = row
                    return True
        return False

    return all(place(row, set()) for row in range(len(options)))


def check_reflection(want: Mapping[str, Any], printed: str) -> Iterator[str]:
    try:
        entries = [(entry["name"], entry) for entry in json.loads(printed)["entry_points"]]
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(f"reflect: output is not the expected JSON: {error!r}") from None
    for name, expected in want.items():
        problems = [mismatch(expected, entry, name) for found, entry in entries if found == name]
        if all(problems):
            yield f"reflect: {problems[0] if problems else f'no entry point {name}'}"


def check_values(run: Mapping[str, Any], module: bytes, runner: Runner) -> Iterator[str]:
    try:
        buffers = runner.run(module, **{k: v for k, v in run.items() if k != "expect"})
    except RunError as error:
        raise Failure(f"driver: {error}") from None
    for key, want in run.get("expect", {}).items():
        got = buffers.get(key, [])
        if len(got) != len(want):
            yield f"case: buffer {key} has {len(got)} words, but {len(want)} are expected"
        elif wrong := [n for n, word in enumerate(want) if word not in (None, got[n])]:
            at = wrong[0]
            yield f"values: {key}[{at}] is {got[at]}, expected {want[at]} ({len(wrong)} of {len(want)} differ)"


def check_module(case: Mapping[str, Any], before: bytes, after: bytes, runner: Runner) -> Iterator[str]:
    if error := oracles.validate(after, case["env"]):
        raise Failure(f"invalid: {error}")
    raw = oracles.disassemble(after, raw_id=True)
    if added := declarations(raw) - declarations(oracles.disassemble(before, raw_id=True)):
        yield f"declares: new {', '.join(sorted(added))}"
    names = live_names(raw)
    if lost := [keep for keep in case.get("keeps", []) if not any(n.startswith(keep) for n in names)]:
        yield f"keeps: lost {', '.join(lost)}"
    if "contains" in case or "lacks" in case:
        text = oracles.disassemble(after)
        yield from (f"contains: no match for {p!r}" for p in case.get("contains", []) if not re.search(p, text, re.M))
        yield from (f"lacks: a match for {p!r}" for p in case.get("lacks", []) if re.search(p, text, re.M))
    if "run" in case:
        yield from check_values(case["run"], after, runner)


def load_case(source: Path) -> tuple[dict[str, Any], bytes]:
    """A case's expectations and its assembled module."""
    try:
        case = json.loads(source.with_suffix(".json").read_text(encoding="utf-8"))
        module = oracles.assemble(source.read_text(encoding="utf-8"), case["env"])
        unknown = (case.keys() - CASE_KEYS) | (case.get("run", {}).keys() - RUN_KEYS)
        for pattern in case.get("contains", []) + case.get("lacks", []):
            re.compile(pattern)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, re.error, oracles.OracleError) as error:
        raise Failure(f"case: {error!r}") from None
    if unknown:
        raise Failure(f"case: unknown keys {sorted(unknown)}")
    return case, module


def check_case(source: Path, commands: Mapping[str, str], runner: Runner, work: Path) -> Iterator[str]:
    kind = source.absolute().parent.name
    if kind not in commands:
        raise Failure(f"case: its folder must be one of {', '.join(commands)}")
    case, module = load_case(source)
    before, after = work / "in.spv", work / "out.spv"
    before.write_bytes(module)
    fields = {"in": str(before), "out": str(after), "env": case["env"]}
    command = [re.sub(r"\{(in|out|env)\}", lambda m: fields[m[1]], word) for word in shlex.split(commands[kind])]
    printed = execute("command", command, runner.timeout)
    if kind == "reflect":
        yield from check_reflection(case.get("reflect", {}), printed)
    elif after.is_file():
        yield from check_module(case, module, after.read_bytes(), runner)
    else:
        raise Failure("command: wrote no output")


def judge(source: Path, commands: Mapping[str, str], runner: Runner) -> list[str]:
    """Every reason why the case fails, each as "CHECK: detail"; empty if it passes."""
    reasons = []
    with tempfile.TemporaryDirectory() as work:
        try:
            for reason in check_case(source, commands, runner, Path(work)):
                reasons.append(reason)  # One at a time, to keep those found before a Failure.
        except Failure as failure:
            reasons.append(str(failure))
    return reasons


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", type=Path, metavar="CASE_DIR", help="a folder to search, or one case")
    for kind, command in COMMANDS.items():
        parser.add_argument(f"--{kind}", default=command, metavar="CMD", help="default: %(default)s")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each step (default: %(default)s)")
    args = parser.parse_args()
    if missing := [str(path) for path in args.cases if not path.exists()]:
        parser.exit(1, f"judge: not found: {', '.join(missing)}\n")
    sources = sorted({s for path in args.cases for s in (path.rglob("*.spvasm") if path.is_dir() else [path])})
    commands = {kind: getattr(args, kind) for kind in COMMANDS}
    failed = 0
    with Runner(args.timeout) as runner:
        for source in sources:
            if reasons := judge(source, commands, runner):
                failed += 1
                print(f"FAIL {source}: {'; '.join(reasons)}", flush=True)
    print(f"{len(sources) - failed} passed, {failed} failed")
    return int(failed > 0 or not sources)


if __name__ == "__main__":
    sys.exit(main())
