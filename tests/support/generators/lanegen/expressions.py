"""Random expressions, and the scope that says which are allowed where."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

from support.generators.lanegen import program as tree
from support.generators.lanegen.program import Binary, Constant, Type


@dataclass(frozen=True)
class Scope:
    """What holds at one place in a function."""

    total: tree.Variable  # what is added to this reaches the result
    readable: tuple[tree.Variable, ...] = ()
    writable: tuple[tree.Variable, ...] = ()
    uniform: tuple[tree.Variable, ...] = ()  # the same for all lanes that are here together
    jumps: tuple[str, ...] = ()
    knows_lanes: bool = True  # whether it is defined which lanes are here together
    depth: int = 0

    def reading(self, *variables: tree.Variable) -> Scope:
        return replace(self, readable=self.readable + variables)

    def writing(self, *variables: tree.Variable) -> Scope:
        return replace(self.reading(*variables), writable=self.writable + variables)

    def sharing(self, *variables: tree.Variable) -> Scope:
        return replace(self.reading(*variables), uniform=self.uniform + variables)

    def nested(self, **changes) -> Scope:
        return replace(self, depth=self.depth + 1, **changes)


def below(value: tree.Expression, limit: int) -> tree.Expression:
    return Constant(value.value % limit) if isinstance(value, Constant) else Binary("%", value, Constant(limit))


def places(variables: tuple[tree.Variable, ...], wanted: Type) -> list[tree.Variable | tree.Field]:
    """Those of the variables, and of their fields, that have a type."""
    holders = [v for v in variables if v.type is Type.HOLDER and wanted in tree.HOLDER_FIELDS]
    return [v for v in variables if v.type is wanted] + [tree.Field(holder, wanted) for holder in holders]


class Expressions:
    def __init__(self, rng: random.Random, program: tree.Program) -> None:
        self.rng, self.program = rng, program

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def one_of(self, *options):
        """Call one of the (weight, function) options."""
        weights, functions = zip(*options, strict=True)
        return self.rng.choices(functions, weights)[0]()

    def recent(self, candidates):
        """Later ones are likelier, so that what was just made gets used."""
        return self.rng.choices(candidates, [n * n for n in range(1, len(candidates) + 1)])[0]

    def value(self, wanted: Type, scope: Scope):
        """A struct can only come from a variable, so the scope must have one."""
        known = places(scope.readable, wanted)
        if wanted is Type.UINT:
            return self.number(scope)
        if wanted is Type.HOLDER or (known and self.chance(0.55)):
            return self.recent(known)
        if wanted is Type.MARKED:
            return tree.Mark(below(self.divergent(scope), self.program.span))
        if wanted is Type.ROWS:
            return tree.Rows(self.descriptor(self.rng.choice(tree.TABLE_ARRAYS), scope))
        return self.descriptor("spares" if self.chance(0.2) else "pages", scope)

    def descriptor(self, array: str, scope: Scope) -> tree.Descriptor:
        if self.program.has_marks and array != "spares" and self.chance(0.3 if scope.uniform else 0.7):
            return tree.Descriptor(array, self.value(Type.MARKED, scope))
        return tree.Descriptor(array, below(self.uniform(scope), self.program.length(array)))

    def constant(self) -> Constant:
        return Constant(self.rng.choice([0, 1, 2, 3, 5, 64, 65, self.rng.randrange(1000)]))

    def uniform(self, scope: Scope):
        return self.one_of(
            (12 * bool(scope.uniform), lambda: self.recent(scope.uniform)),
            (2 * bool(scope.uniform), lambda: Binary("+", self.recent(scope.uniform), self.constant())),
            (2, self.constant),
            (1, lambda: tree.Input("spec")),
            (2, lambda: tree.Word(tree.IO, Constant(self.rng.randrange(tree.SHARED_WORDS)))),
            (scope.knows_lanes, lambda: tree.Subgroup("BroadcastFirst", self.divergent(scope))),
        )

    def leaf(self, scope: Scope):
        return self.rng.choice([tree.Input("lane"), *places(scope.readable, Type.UINT)])

    def divergent(self, scope: Scope):
        """A cheap value that is likely to differ between lanes."""
        source = self.rng.choice([tree.Input("lane"), tree.Input("invocation"), scope.total, self.leaf(scope)])
        return self.one_of(
            (2, lambda: source),
            (1, lambda: Binary(">>", source, Constant(self.rng.randint(1, 3)))),
            (1, lambda: Binary(self.rng.choice("+^"), source, self.leaf(scope))),
        )

    def condition(self, scope: Scope):
        def test(value):
            return Binary(self.rng.choice(["==", "!=", "<"]), below(value, self.rng.randint(2, 4)), Constant(1))

        return self.one_of(
            (10, lambda: test(self.divergent(scope))),
            (2, lambda: test(self.uniform(scope))),
            (1.5, lambda: Constant(self.chance(0.6))),
            (scope.knows_lanes, lambda: tree.Subgroup("Elect", None)),
            (scope.knows_lanes / 2, lambda: tree.Subgroup("Any", test(self.divergent(scope)))),
        )

    def number(self, scope: Scope):
        return self.one_of(
            (2, lambda: self.divergent(scope)),
            (1, self.constant),
            (6, lambda: self.read(self.rng.choice([Type.ROWS, Type.ROWS, Type.PAGE]), scope)),
            (4 * scope.knows_lanes, lambda: self.subgroup(scope)),
            (2, lambda: Binary(self.rng.choice("+-*^"), self.number(scope), self.leaf(scope))),
            (1, lambda: tree.Select(self.condition(scope), self.leaf(scope), self.constant())),
        )

    def subgroup(self, scope: Scope) -> tree.Subgroup:
        """Operands are often constant or the lane's index, so that nothing but its meaning holds one in place."""
        if self.chance(0.35):
            return tree.Subgroup("Ballot", Constant(True) if self.chance(0.6) else self.condition(scope))
        operation = self.rng.choice(["Add", "Add", "Min", "Max", "Xor", "ExclusiveAdd", "BroadcastFirst"])
        return tree.Subgroup(operation, self.rng.choice([Constant(1), tree.Input("lane"), self.divergent(scope)]))

    def read(self, through: Type, scope: Scope):
        return self.observed(self.value(through, scope), through, scope)

    def observed(self, value, kind: Type, scope: Scope):
        """A number that depends on a value of any type."""
        place = self.constant() if self.chance(0.3) else self.divergent(scope)
        match kind:
            case Type.MARKED:
                descriptor = tree.Descriptor(self.rng.choice(["tables", "tables", "shelves", "pages"]), value)
                if descriptor.array == "pages":
                    return self.observed(descriptor, Type.PAGE, scope)
                return self.observed(tree.Rows(descriptor), Type.ROWS, scope)
            case Type.ROWS:
                return tree.Cell(value, below(place, tree.ROW_COUNT), self.rng.randrange(4))
            # Lavapipe takes the length of one lane's buffer for all lanes, whatever is marked.
            case Type.PAGE if not self.program.has_marks and self.chance(0.5):
                return tree.Length(value)
            case Type.PAGE:
                return tree.Word(value, tree.OWN_WORD if self.chance(0.3) else below(place, tree.SHARED_WORDS))
            case Type.HOLDER:
                member = self.rng.choice(self.fields())
                return self.observed(tree.Field(value, member), member, scope)
        return value

    def fields(self) -> list[Type]:
        return [member for member in tree.HOLDER_FIELDS if member is not Type.MARKED or self.program.has_marks]
