"""Walks through a probe's choices: first to a module that Spirula takes, then among those that spirv-val does."""

import re

from spirula._core.formats.reader import read_module
from spirula._core.ir.problem import NO_OPERAND, RESULT_TYPE
from spirula._core.pipeline.boundary import make_target
from spirula._core.validate.driver import find_problems
from support import oracles
from support.mutation.peer import NO_VERDICT
from support.rulefiles import target_options

_BATCH = 10
_OPENINGS = [{}, {"env": 1}, {"env": 1, "more": 5, "memory model": 4}]
_SETTINGS = {"env", "older", "entry", "dropped", "flag", "place", "use"}
_ON_THE_WAY = ("not-a-value", "not-a-type", "placement", "forward-reference", "id-undefined", "part-type")
_SOLVED = 1000


def _made(probe, subject, choices):
    """The module, and how many options each choice had."""
    sizes = {}

    def ask(name, options):
        sizes[name] = len(options)
        return options[choices.get(name, 0) % len(options)]

    try:
        return probe(ask, subject), sizes
    except oracles.OracleError:  # It can't be assembled.
        return None, sizes


def _progress(module):
    """How far the checks get: -1 for nowhere, 0 to the result type, n + 1 to operand n."""
    if module is None:
        return -1
    problems = find_problems(read_module(module.binary), make_target(target_options(module.env, module.flags)))
    errors = [problem for problem in problems if not problem.is_tolerated]
    if any(error.rule in _ON_THE_WAY or error.inst is None or error.inst.is_type for error in errors):
        return -1
    places = {RESULT_TYPE: 0, NO_OPERAND: 20}
    return min([places.get(error.operand, error.operand + 1) for error in errors], default=_SOLVED)


def _solved(probe, subject, choices, random, patience):
    """Choices that Spirula takes, or the nearest to that. The operand that it blames is changed most often."""
    module, sizes = _made(probe, subject, choices)
    best = _progress(module)
    for _ in range(patience):
        if best == _SOLVED:
            break
        blamed = f"operand {best - 1}" if best else "result"
        own = {name: size for name, size in sizes.items() if name not in _SETTINGS}
        near = {name: size for name, size in own.items() if name.startswith(blamed)}
        changed = _step(choices, near if near and random.random() < 0.7 else own, random)
        module, their_sizes = _made(probe, subject, changed)
        if (progress := _progress(module)) >= best:
            best, choices, sizes = progress, changed, their_sizes
    return choices


def walk(probe, subject, count, random, peer):
    """Yields up to `count` modules, each with spirv-val's verdict."""
    valid, novel, seen = [], {}, set()
    first = ({}, _made(probe, subject, {})[1])
    waiting = _OPENINGS + [_solved(probe, subject, choices, random, count // 2) for choices in _OPENINGS]
    for _ in range(count // _BATCH):
        made = {}
        for choices in waiting:
            module, sizes = _made(probe, subject, choices)
            if module is not None and hash(module) not in seen:
                seen.add(hash(module))
                made[module] = (choices, sizes)
        for (module, state), verdict in zip(made.items(), peer.verdicts(list(made)), strict=True):
            yield module, verdict
            if verdict is None:
                valid.append(state)
            elif verdict is not NO_VERDICT:
                novel.setdefault(re.sub(r"'[^']*'|%\w+|\d+", "", verdict.partition("\n")[0])[:70], state)
        waiting = [_step(*_start(valid, [first, *novel.values()], random), random) for _ in range(_BATCH)]


def _start(valid, novel, random):
    pool = valid if valid and random.random() < 0.8 else novel
    return random.choice(random.choice((pool, pool[:5], pool[-10:])))


def _step(choices, sizes, random):
    names = random.choices(list(sizes), [size**0.6 for size in sizes.values()], k=random.choice((1, 1, 1, 2, 2, 3)))
    return choices | {name: 0 if random.random() < 0.1 else random.randrange(sizes[name]) for name in names}
