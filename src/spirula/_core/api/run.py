"""`spirula.run`."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Unpack

from spirula._core.errors import Diagnostic, InputError, SpirulaError, UnsupportedError, UsageError, printable
from spirula._core.interpret.dispatch import execute
from spirula._core.interpret.entries import COMPUTE_MODELS, find_runnable
from spirula._core.interpret.exchange import Exchange, by_name, undefined_results
from spirula._core.interpret.faults import MISSING_INPUT, UNSUPPORTED, Fault
from spirula._core.interpret.hazards import Agreement, Races
from spirula._core.interpret.inputs import DEFAULT_MAX_STEPS, DEFAULT_SUBGROUP_SIZE, PUSH, QUAD, Inputs
from spirula._core.interpret.interface import Interface
from spirula._core.interpret.program import Program
from spirula._core.interpret.state import Run
from spirula._core.ir.module import Module
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions, make_target
from spirula._core.pipeline.executable import blaming_invalid, read_executable
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import work_on
from spirula._core.semantics.floats import from_float
from spirula._core.semantics.specialization import resolve_spec, spec_constants

Words = Any
"""Bytes or a NumPy array, taken as they lie in memory; or a sequence of 32-bit words, in which a float is a float32."""


class Execution(Record):
    """What a run left behind. Whatever is undefined is None.

    `buffers` and `memory` have the words of those that were given as words. `outputs` has, by name and typed, the
    stage's outputs or the function's result, and the buffers and images that were given by name. `terminated` says
    that the invocation was discarded, demoted or otherwise ended early. `events` are such things as emitted vertices.
    """

    buffers: dict[str, list[int | None]]
    outputs: dict[str, Any]
    terminated: bool
    events: list[dict[str, Any]]
    memory: dict[str, list[int | None]]
    warnings: tuple[Diagnostic, ...]


def run(
    source: Source,
    *,
    entry: str | None = None,
    groups: Sequence[int] = (1, 1, 1),
    inputs: Mapping[str, Any] | None = None,
    quad: Mapping[str, Any] | None = None,
    buffers: Mapping[str, Words] | None = None,
    push: Words | None = None,
    memory: Mapping[Any, Words] | None = None,
    spec: Mapping[Any, Any] | None = None,
    subgroup_size: int = DEFAULT_SUBGROUP_SIZE,
    only_group: Sequence[int] | None = None,
    only_invocations: Sequence[int] | None = None,
    simulate: int | None = None,
    allow_undefined: bool = False,
    max_steps: int = DEFAULT_MAX_STEPS,
    trace: Callable[[str], None] | None = None,
    skip_validation: bool = False,
    **target_options: Unpack[TargetOptions],
) -> Execution:
    """Interpret an entry point or any function. The module need not be legalized.

    `inputs` gives stage inputs, parameters, buffers, images and samplers by name, as numbers, lists and dicts. `quad`
    gives an input's value at each of four pixels, for derivatives. `buffers` (by "SET.BINDING[.ELEMENT]"), `push` and
    `memory` (by address) give raw words instead. In `spec`, a whole number is the constant's bits. `simulate` is the
    seed of stand-ins for whatever isn't given. `trace` is called with each step.

    Undefined behaviour and the step limit raise InputError, and what can't be executed raises UnsupportedError.
    """
    if not isinstance(entry, str | None):
        raise UsageError(f"entry takes a name, not {type(entry).__name__}")
    with ApiCall():
        target = make_target(target_options)
        module = work_on(
            source, target, lambda binary: read_executable(binary, target, skip_validation=skip_validation)
        ).module
        given = Inputs()
        given.groups = (_numbers("groups", groups, 1, 3) + [1, 1])[:3]
        given.subgroup_size = _numbers("subgroup_size", [subgroup_size], 1, 1)[0]
        if subgroup_size > 128 or subgroup_size & (subgroup_size - 1):
            raise UsageError(f"the subgroup size is a power of two up to 128, not {subgroup_size}")
        if simulate is not None:
            given.world = _numbers("simulate", [simulate], 0, 1)[0]
        given.spec = _specialization(module, _mapping("spec", spec), ignores_unknown=given.is_simulated)
        with blaming_invalid([module], target):
            try:
                chosen = find_runnable(module, entry)
                interface = Interface(Program(module, given.spec, chosen.modes), chosen)
                exchange = Exchange(interface, given)
                _give(exchange, inputs, buffers, push, memory)
                _give_quad(exchange, interface, given, quad)
                _select_invocations(interface, given, only_group, only_invocations)
                state = Run(interface, given, _numbers("max_steps", [max_steps], 1, 1)[0])
                state.trace = trace
                state.undefined_stores = None if allow_undefined or given.is_simulated else {}
                state.overruns = None if given.is_simulated else {}
                return _execute(exchange, state)
            except Fault as stop:
                raise _error(stop) from None


def _execute(exchange: Exchange, state: Run) -> Execution:
    agreement, races = Agreement(), Races(set())
    if state.inputs.is_simulated and state.has_company:
        state.watchers = [agreement, races]
    execute(state)
    faults = [state.fault] if state.fault else [*(state.overruns or {}).values(), *undefined_results(state)]
    faults += [*agreement.found.values(), *races.found.values()]
    for fault in faults:
        if not fault.is_warning:
            raise fault
    return Execution(
        exchange.buffers(state),
        exchange.outputs(state),
        bool(state.ending),
        [{"name": event.name, "values": by_name(event.data)} for event in state.events],
        exchange.memory(state),
        tuple([fault.diagnostic() for fault in faults]),
    )


def _error(fault: Fault) -> SpirulaError:
    diagnostic = fault.diagnostic()
    if fault.rule == UNSUPPORTED or fault.rule == MISSING_INPUT:
        explanation = str(diagnostic).partition(": ")[2]
        return UnsupportedError(explanation) if fault.rule == UNSUPPORTED else UsageError(explanation)
    return InputError("the run was stopped", (diagnostic,))


def _numbers(name: str, given: Any, least: int, most_count: int) -> list[int]:
    numbers = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not 0 < len(numbers) <= most_count or not all(hasattr(each, "__index__") and each >= least for each in numbers):
        what = "a whole number" if most_count == 1 else f"up to {most_count} whole numbers"
        raise UsageError(f"{name} takes {what} of at least {least}, not {', '.join(map(repr, numbers)) or 'none'}")
    return [int(each) for each in numbers]


def _mapping(name: str, given: Any) -> Mapping[Any, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise UsageError(f"{name} takes a mapping, not {type(given).__name__}")
    return given or {}


def _specialization(module: Module, spec: Mapping[Any, Any], *, ignores_unknown: bool) -> dict[int, int]:
    if ignores_unknown:
        declared = [str(spec_id) for spec_id in spec_constants(module)]
        spec = {key: value for key, value in spec.items() if str(key) in declared or not str(key).isdigit()}
    return resolve_spec(module, spec, raw_words=True)


def _select_invocations(
    interface: Interface, given: Inputs, group: Sequence[int] | None, invocations: Sequence[int] | None
) -> None:
    entry = interface.entry
    if group is not None:
        given.only_group = (_numbers("only_group", group, 0, 3) + [0, 0])[:3]
        if any(index >= count for index, count in zip(given.only_group, given.groups, strict=True)):
            raise UsageError(f"workgroup {given.only_group} is outside a dispatch of {given.groups}; they count from 0")
    if max(given.groups) > 1 and entry.model not in COMPUTE_MODELS and not (entry.has_workgroups and group is not None):
        advice = "choose one with --only-group" if entry.has_workgroups else "leave out --groups"
        raise UsageError(f"`{printable(entry.name)}` ({entry.stage}) can't be run as several workgroups; {advice}")
    if invocations is not None:
        given.only_invocations = sorted(set(_numbers("only_invocations", invocations, 0, 1 << 16)))
        last = given.only_invocations[-1]
        if entry.has_lanes:
            given.lanes = max(given.lanes, last - last % QUAD + QUAD)
            if last >= given.subgroup_size:
                raise UsageError(f"a subgroup has {given.subgroup_size} invocations, numbered from 0")
        elif last >= interface.group_size and not given.is_simulated:
            raise UsageError(f"a workgroup has {interface.group_size} invocations, numbered from 0")


def _give(exchange: Exchange, inputs: Any, buffers: Any, push: Words | None, memory: Any) -> None:
    for name, words in _mapping("buffers", buffers).items():
        exchange.give_words(str(name), *_words(words, f"buffer {printable(str(name))}"))
    if push is not None and (pushed := _words(push, "push"))[1]:
        exchange.give_words(PUSH, *pushed)
    for address, words in _mapping("memory", memory).items():
        try:
            start = int(str(address), 0)
        except ValueError:
            raise UsageError(f"memory is given by address, not by {address!r}") from None
        exchange.give_memory(start, _words(words, f"the memory at {start:#x}")[0])
    for name, value in _mapping("inputs", inputs).items():
        exchange.give(str(name), value)


def _give_quad(exchange: Exchange, interface: Interface, given: Inputs, quad: Any) -> None:
    for name, values in _mapping("quad", quad).items():
        exchange.give_quad(str(name), values)
    if given.lanes > given.subgroup_size:
        raise UsageError(
            f"a quad of {given.lanes} values doesn't fit a subgroup of {given.subgroup_size}; raise the subgroup size"
        )
    if given.lanes == 1 and (given.pictures or not given.is_simulated) and interface.entry.needs_quad():
        given.lanes = QUAD


def _words(given: Words, what: str) -> tuple[list[int], int]:
    """The words, and the size in bytes."""
    if not isinstance(given, list | tuple | range):
        try:
            data = memoryview(given).tobytes()
        except (TypeError, ValueError):
            raise UsageError(f"{what} takes bytes, an array or a list of words, not {type(given).__name__}") from None
        count = (len(data) + 3) // 4
        return list(struct.unpack(f"<{count}I", data.ljust(4 * count, b"\0"))), len(data)
    words = []
    for item in given:
        word = item.item() if hasattr(item, "item") else item
        if isinstance(word, float):
            words.append(from_float(word, 32))
        elif isinstance(word, int) and -(1 << 31) <= word < 1 << 32:
            words.append(word & 0xFFFFFFFF)
        else:
            raise UsageError(f"{what} takes 32-bit words, and {word!r} is none")
    return words, 4 * len(words)
