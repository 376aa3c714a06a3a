"""`spirula run`."""

from __future__ import annotations

import json
import math
import sys

from spirula._core.api import run as running
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import JSON, SKIP_VALIDATION, TARGET, target_options
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import show_diagnostic
from spirula._core.errors import UsageError, printable
from spirula._core.hints import Any
from spirula._core.interpret.inputs import DEFAULT_MAX_STEPS, DEFAULT_SUBGROUP_SIZE
from spirula._core.interpret.typed import describe
from spirula._core.pipeline.boundary import read_source

_JSON_VERSION = 1
_STORED_KEYS = (
    "entry", "groups", "inputs", "quad", "buffers", "push", "memory", "spec", "subgroup_size", "only_group",
    "only_invocations", "simulate",
)  # fmt: skip
_MAX_WORDS = 1 << 26


def run(arguments: Arguments) -> None:
    keywords = _stored_inputs(arguments.text("--inputs")) if arguments.flag("--inputs") else {}
    if arguments.flag("--entry"):
        keywords["entry"] = arguments.text("--entry")
    for flag in ("--groups", "--push", "--only-group", "--only-invocations"):
        if arguments.flag(flag):
            keywords[flag[2:].replace("-", "_")] = _words(flag, arguments.text(flag))
    for flag in ("--subgroup-size", "--simulate", "--max-steps"):
        if arguments.flag(flag):
            keywords[flag[2:].replace("-", "_")] = arguments.number(flag, 0)
    for keyword, values in {
        "inputs": {name: _typed(f"--input {name}", text) for name, text in arguments.pairs("--input").items()},
        "quad": {name: _typed(f"--quad {name}", text) for name, text in arguments.pairs("--quad").items()},
        "buffers": {key: _words("--buffer", text) for key, text in arguments.pairs("--buffer").items()},
        "memory": {key: _words("--memory", text) for key, text in arguments.pairs("--memory").items()},
        "spec": arguments.pairs("--spec"),
    }.items():
        if isinstance(keywords.setdefault(keyword, {}), dict):
            keywords[keyword].update(values)
    result = running.run(
        source(arguments.inputs[0]),
        allow_undefined=arguments.flag("--allow-undefined"),
        trace=_show_step if arguments.flag("--trace") else None,
        skip_validation=arguments.flag("--skip-validation"),
        **keywords,
        **target_options(arguments),
    )
    for warning in result.warnings:
        show_diagnostic(warning)
    if arguments.flag("--json"):
        fields = {"version": _JSON_VERSION, **vars(result)}
        del fields["warnings"]
        fields.update(outputs=_without_specials(result.outputs), events=_without_specials(result.events))
        write_output("-", json.dumps(fields) + "\n")
    else:
        write_output("-", "".join(f"{line}\n" for line in _summary(result)))


def _show_step(line: str) -> None:
    print(line, file=sys.stderr)


def _stored_inputs(path: str) -> dict[str, Any]:
    try:
        stored = json.loads(read_source(source(path)))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON: {error}") from None
    if not isinstance(stored, dict) or "version" not in stored:
        raise UsageError(f'{path} must be an object that starts with "version": {_JSON_VERSION}')
    if (version := stored.pop("version")) != _JSON_VERSION:
        raise UsageError(
            f"{path} has version {version!r}, and this Spirula reads version {_JSON_VERSION}; upgrade Spirula"
        )
    if unknown := [key for key in stored if key not in _STORED_KEYS]:
        raise UsageError(f"{path} has the unknown key {unknown[0]!r}; the keys are {', '.join(_STORED_KEYS)}")
    return stored


def _typed(what: str, text: str) -> object:
    """JSON. Text that isn't, such as `0x10` or `inf`, is a scalar, and a list needs no brackets."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if any(character in text for character in '[{"'):
            raise UsageError(f"{what} takes JSON: {error}") from None
        return text.split(",") if "," in text else text


def _words(flag: str, text: str) -> list[int | float]:
    words: list[int | float] = []
    for item in text.split(",") if text else []:
        number, _, repeats = item.partition("*")
        try:
            is_hex = "0x" in number.lower()
            word = (
                int(number, 16) if is_hex else int(number) if number.strip().lstrip("+-").isdigit() else float(number)
            )
            count = int(repeats or "1")
        except ValueError:
            count = -1
        if not 0 <= count <= _MAX_WORDS - len(words):
            raise UsageError(
                f"{flag} takes numbers such as 7, 0x1f, -1, 1.5 or 0*64, with commas between; not {item!r}"
            )
        words += [word] * count
    return words


def _without_specials(value: Any) -> Any:
    """JSON has no infinity or NaN, so they become the text that an input would have."""
    if isinstance(value, dict):
        return {key: _without_specials(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_without_specials(part) for part in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _summary(result: running.Execution) -> list[str]:
    values = {**result.buffers, **result.memory}
    lines = [f"{printable(name)} = {describe(value)}" for name, value in [*values.items(), *result.outputs.items()]]
    lines += [f"{printable(event['name'])} {describe(event['values'])}" for event in result.events]
    return lines + ["terminated"] * result.terminated


COMMAND = Command(
    run,
    "IN",
    [
        Option("--entry", value="NAME", help="The entry point, if there are several, or any function."),
        Option("--groups", value="X,Y,Z", help="How many workgroups to dispatch. The default is 1,1,1."),
        Option("--input", value="NAME=JSON", help="A stage input, parameter or resource, typed. May be repeated."),
        Option("--quad", value="NAME=JSON", help="An input's values at the four pixels of a quad. May be repeated."),
        Option("--buffer", value="SET.BINDING[.ELEMENT]=W,...", help="A buffer's words. May be repeated."),
        Option("--push", value="W,...", help="The words of the push constants."),
        Option("--memory", value="ADDRESS=W,...", help="The words at a physical address. May be repeated."),
        Option("--spec", value="ID=W", help="A specialization constant's word, by SpecId or name. May be repeated."),
        Option("--inputs", value="FILE", help="Read the inputs from a JSON file. Flags add to them."),
        Option("--subgroup-size", value="N", help=f"The default is {DEFAULT_SUBGROUP_SIZE}."),
        Option("--only-group", value="X,Y,Z", help="Run only this workgroup of the dispatch."),
        Option("--only-invocations", value="N,...", help="Run only these invocations of a workgroup or a quad."),
        Option(
            "--simulate",
            value="SEED",
            help="Make up missing images and ray tracing as verify does. Other missing inputs are zero.",
        ),
        Option("--allow-undefined", help="Show undefined values in the results instead of reporting them."),
        Option("--max-steps", value="N", help=f"When to give up on a loop. The default is {DEFAULT_MAX_STEPS:,}."),
        Option("--trace", help="Print each step and its result on standard error."),
        JSON,
        SKIP_VALIDATION,
        *TARGET,
    ],
    details="A word W is an integer, hexadecimal or a float such as 1.5, and W*N repeats it. The module need not be "
    "legalized. The status is 1 for undefined behaviour, and 3 for something that can't be executed.",
)
