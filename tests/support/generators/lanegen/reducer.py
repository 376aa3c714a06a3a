"""Shrink a program while it stays defined and still shows a fault."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from support.generators.lanegen import program as tree
from support.generators.lanegen.evaluator import Undefined, evaluate


def reduce(program: tree.Program, fails: Callable[[tree.Program], bool]) -> None:
    """Change `program` in place until no statement can go or give way to its own body."""

    def still_fails() -> bool:
        try:
            evaluate(program)
        except (Undefined, KeyError):  # The KeyError is a jump that has lost its construct.
            return False
        return fails(program)

    while any([_shrink(function.body, still_fails) for function in reversed(program.functions)]):  # noqa: C419
        _drop_uncalled(program)


def _bodies(statement: tree.Statement) -> list[list[tree.Statement]]:
    match statement:
        case tree.If(_, then, otherwise):
            return [then, otherwise]
        case tree.Switch(_, cases):
            return [case.body for case in cases]
        case tree.Loop(body):
            return [body]
    return []


def _walk(statements: list[tree.Statement]) -> Iterator[tree.Statement]:
    for statement in statements:
        yield statement
        for body in _bodies(statement):
            yield from _walk(body)


def _drop_uncalled(program: tree.Program) -> None:
    called = {program.functions[-1]}
    for function in reversed(program.functions):
        if function in called:
            called |= {statement.function for statement in _walk(function.body) if isinstance(statement, tree.Call)}
    program.functions = [function for function in program.functions if function in called]


def _shrink(statements: list[tree.Statement], still_fails: Callable[[], bool]) -> bool:
    changed = False
    for at in reversed(range(len(statements))):
        statement = statements[at]
        # A case that lost its jump would let other lanes into the next one.
        if isinstance(statement, tree.Jump | tree.Return):
            continue
        for replacement in [[], *filter(None, _bodies(statement))]:
            statements[at : at + 1] = replacement
            if still_fails():
                changed = True
                break
            statements[at : at + len(replacement)] = [statement]
        else:
            for body in _bodies(statement):
                changed |= _shrink(body, still_fails)
    return changed
