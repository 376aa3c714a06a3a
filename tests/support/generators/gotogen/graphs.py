"""Random graphs, and the results of walking them."""

from __future__ import annotations

import random
from dataclasses import dataclass, field

MASK = 0xFFFFFFFF
LANES, GROUPS = 8, 4
WORDS = 4  # of each invocation: its seed, which the result replaces, then three cells
VALUES = ("trace", "a", "b", "c")
STATE = (*VALUES, "count")
MAX_DEPTH = 4
MULTIPLIER = 0x9E3779B1

# Graphs


@dataclass
class Block:
    """Does each step that it has, in the order of the fields. Blocks are known by their index."""

    salt: int = 0  # trace = (trace ^ source) * MULTIPLIER + salt; 0 for none
    source: str = "a"
    update: str | None = None  # this value += trace
    callee: Function | None = None  # c = callee(trace)
    cell: bool = False  # points at the cell that trace picks
    store: int | None = None  # the cell of this dominator += trace
    guard: bool = False  # count += 1; above the limit, the branch takes its second target
    targets: list[int] = field(default_factory=list)  # none: return; for a switch, the default first
    cases: list[int] = field(default_factory=list)  # the values of trace >> 29, if it is a switch
    threshold: int = 0  # a branch takes its first target if trace is below this

    @property
    def writes(self) -> set[str]:
        steps = [("trace", self.salt), (self.update, True), ("c", self.callee), ("count", self.guard)]
        return {name for name, happens in steps if name and happens}


@dataclass(eq=False)
class Function:
    name: str
    blocks: list[Block]
    limit: int
    dont_inline: bool = False

    def predecessors(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.blocks]
        for n, block in enumerate(self.blocks):
            for target in dict.fromkeys(block.targets):
                found[target].append(n)
        return found

    def dominators(self) -> list[int]:
        """For each block, a mask with a bit for each of its dominators."""
        masks, predecessors, changed = [1] + [-1] * (len(self.blocks) - 1), self.predecessors(), True
        while changed:
            changed = False
            for n in range(1, len(masks)):
                common = -1
                for p in predecessors[n]:
                    common &= masks[p]
                changed |= masks[n] != common | 1 << n
                masks[n] = common | 1 << n
        return masks

    def is_reducible(self) -> bool:
        masks = self.dominators()
        return all(masks[n] >> t & 1 for n, block in enumerate(self.blocks) for t in block.targets if t <= n)


Loop = range  # of blocks; the first is the header


def nest(rng: random.Random, size: int) -> list[list[Loop]]:
    """For each block, the loops around it, outermost first. The first and last blocks are in none."""
    around: list[list[Loop]] = [[]]
    for n in range(1, size):
        loops = [loop for loop in around[-1] if n in loop]
        room = (loops[-1].stop if loops else size - 1) - n
        if room and len(loops) < MAX_DEPTH and rng.random() < 0.2:
            loops.append(range(n, n + rng.randint(1, min(room, 24))))
        around.append(loops)
    return around


def random_graph(rng: random.Random, size: int, irreducible: bool) -> list[Block]:
    """Blocks that forward edges alone can all reach, so that dominators come first."""
    around, reached = nest(rng, size), set[int]()

    def ahead(n: int, start: int) -> int:
        """A target at or after `start`: the header, if that is inside another loop."""
        target = min(start + int(rng.expovariate(0.5)), size - 1)
        if irreducible and rng.random() < 0.3:
            return target
        return next((loop.start for loop in around[target] if n not in loop), target)

    def anywhere(n: int) -> int:
        if around[n] and rng.random() < 0.4:
            loop = rng.choice(around[n])
            return loop.stop if loop.start == n or rng.random() < 0.5 else loop.start
        return ahead(n, n + 2)

    def make(n: int) -> Block:
        loops, odds = around[n], rng.uniform(0.3, 0.8)
        block = Block(threshold=int(odds * MASK))
        closing = [loop for loop in loops if loop.stop == n + 1]
        if loops and loops[-1].start == n:  # a header
            block.guard, block.threshold = True, int(rng.uniform(0.7, 1) * MASK)
            block.targets = [n if closing else n + 1, ahead(n, loops[-1].stop)]
            if closing and n + 1 not in reached:
                block.targets[1] = n + 1
        elif closing:  # a latch
            block.targets = [rng.choice(closing).start] + [n + 1] * (n + 1 not in reached or rng.random() < 0.3)
        elif irreducible and n > 1 and rng.random() < 0.1:
            block.guard, block.targets = True, [rng.randint(max(1, n - 8), n - 1), n + 1]
        elif n + 1 in reached and rng.random() < 0.4:
            block.targets = [] if rng.random() < 12 / max(size, 24) else [anywhere(n)]
        elif rng.random() < 0.2:
            block.cases = rng.sample(range(8), rng.randint(2, 5))
            pool = [n + 1, *(anywhere(n) for _ in range(3))]
            block.targets = [n + 1, *rng.choices(pool, k=len(block.cases))]
            rng.shuffle(block.targets)
        else:
            block.targets = rng.sample([n + 1, anywhere(n)], 2) if rng.random() < 0.8 else [n + 1]
        if len(set(block.targets)) == 1 and not block.cases:
            del block.targets[1:]
        reached.update(block.targets)
        return block

    return [*map(make, range(size - 1)), Block()]


def random_function(rng: random.Random, name: str, size: int, level: int) -> Function:
    blocks = random_graph(rng, size, level >= 3)
    function = Function(name, blocks, limit=8 + 4 * sum(block.guard for block in blocks))
    for n, (block, mask) in enumerate(zip(blocks, function.dominators(), strict=True)):
        if len(block.targets) == 1 and rng.random() < 0.3:
            continue  # an empty block
        block.salt, block.source = rng.getrandbits(32) | 1, rng.choice(VALUES[1:])
        block.update = rng.choice([*VALUES[1:], None, None, None])
        block.cell = rng.random() < 0.2
        nearby = range(n if level == 1 else max(0, n - 16), n + 1)
        if (cells := [d for d in nearby if mask >> d & 1 and blocks[d].cell]) and rng.random() < 0.5:
            block.store = rng.choice(cells)
    return function


def random_functions(rng: random.Random, size: int, level: int) -> list[Function]:
    """`main`, then the functions that it calls."""
    share = size // 4 if level > 1 and size >= 16 else 0
    main = random_function(rng, "main", size - 2 * share, level)
    callees = [random_function(rng, name, share, level) for name in ("first_", "second_") if share]
    for callee, block in zip(callees + callees[:1], rng.sample(main.blocks, 3), strict=False):
        block.callee, block.update, callee.dont_inline = callee, None, rng.random() < 0.5
    return [main, *callees]


# Evaluator


def evaluate(function: Function, seed: int, words: list[int], seen: set[tuple[str, int]]) -> int:
    """The function's result. It updates the invocation's `words`, and adds the blocks that it runs to `seen`."""
    state = dict.fromkeys(VALUES, seed) | {"count": 0}
    cells: dict[int, int] = {}
    n = 0
    while True:
        block = function.blocks[n]
        seen.add((function.name, n))
        if block.salt:
            state["trace"] = ((state["trace"] ^ state[block.source]) * MULTIPLIER + block.salt) & MASK
        trace = state["trace"]
        if block.update:
            state[block.update] = (state[block.update] + trace) & MASK
        if block.callee:
            state["c"] = evaluate(block.callee, trace, words, seen)
        if block.cell:
            cells[n] = 1 + trace % 3
        if block.store is not None:
            words[cells[block.store]] = (words[cells[block.store]] + trace) & MASK
        state["count"] += block.guard
        if not block.targets:
            return sum(state.values()) & MASK
        if block.cases:
            n = dict(zip(block.cases, block.targets[1:], strict=True)).get(trace >> 29, block.targets[0])
        else:
            first = trace < block.threshold and not (block.guard and state["count"] > function.limit)
            n = block.targets[0 if first else -1]
