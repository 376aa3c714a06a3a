"""Choose ids by content, so that code which variants share is the same words in each of them.

Numbered in order, one extra instruction changes every later id. Here a declaration's id follows from what it
declares. In a function, ids count on from the start of a *run*, whose first id follows from the run's opcodes. Runs end
where the opcodes say so, not at fixed distances, so an edit changes the ids of one run only.
"""

from __future__ import annotations

from spirula._core.grammar import op
from spirula._core.grammar.specs import instruction
from spirula._core.hints import Final, final
from spirula._core.ir.nodes import Inst
from spirula._core.optimize.work import ModuleWork

_MASK: Final = 0xFFFFFFF
_DECLARATION_IDS: Final = 4093
_LOCAL_IDS: Final = 61403  # With those, two bytes.
_MEAN_RUN: Final = 16
_WINDOW: Final = 3  # opcodes that decide where a run ends


def choose_ids(work: ModuleWork) -> None:
    module = work.module
    chooser = _Chooser()
    hashes: dict[Inst, int] = {}
    for inst in module.preamble() + module.globals:
        if instruction(inst.op).has_result:
            hashes[inst] = _content(inst, hashes)
            chooser.take([inst], 1 + hashes[inst] % _DECLARATION_IDS)
    for function in module.functions:
        insts = [function.inst, *function.parameters]
        for block in function.blocks:
            insts += [block.label, *block.insts]
        for run in _runs(insts):
            content = 0
            for inst in run:
                content = _mix(content, inst.op)
            results = [inst for inst in run if instruction(inst.op).has_result]
            chooser.take(results, 1 + _DECLARATION_IDS + content % _LOCAL_IDS)
    module.chosen_ids = chooser.ids


def _mix(state: int, number: int) -> int:
    state = (state * 1021 + (number & _MASK) + 1) & _MASK
    return (state * 0x9E3779B >> 20) & _MASK


def _content(inst: Inst, hashes: dict[Inst, int]) -> int:
    content = _mix(_mix(inst.op, hashes.get(inst.type, 0)), inst.value % _MASK)
    for arg in inst.args:
        content = _mix(content, arg.value % _MASK if arg.is_literal else hashes.get(arg, 0))
    for annotation in inst.annotations:
        content = _mix(_mix(content, annotation.kind), annotation.value % _MASK)
    return content


def _runs(insts: list[Inst]) -> list[list[Inst]]:
    runs: list[list[Inst]] = [[]]
    for index, inst in enumerate(insts):
        window = 0
        for earlier in insts[max(0, index + 1 - _WINDOW) : index + 1]:
            window = _mix(window, earlier.op)
        if window % _MEAN_RUN == 0 and inst.op != op.Phi:
            runs.append([])
        runs[-1].append(inst)
    return runs


@final
class _Chooser:
    def __init__(self) -> None:
        self.ids: Final[dict[Inst, int]] = {}
        self._past: Final[dict[int, int]] = {}  # for each id that is taken, a later one that may be free

    def take(self, insts: list[Inst], first: int) -> None:
        for inst in insts:
            first = self.ids[inst] = self._free_from(first)
            self._past[first] = first + 1

    def _free_from(self, wanted: int) -> int:
        passed: list[int] = []
        while wanted in self._past:
            passed.append(wanted)
            wanted = self._past[wanted]
        for each in passed:
            self._past[each] = wanted
        return wanted
