"""Planting one fault in a module: a wrong value or comparison, a lost or misplaced effect, a changed decoration or
mode, or convergent code under other control."""

import collections
import re

from support import oracles
from support.differences import wrong_lines

KINDS = ["value", "comparison", "effect", "decoration", "mode", "convergence"]
_COMPARES = re.compile(r"Equal|Than|OpLogical|OpBranchConditional|OpSwitch|OpSelect ")
_EFFECTS = re.compile(
    r"Op(Store|ImageWrite|ControlBarrier|MemoryBarrier|AtomicStore|Emit|EndPrim|TraceRay|Demote|SetMesh|CopyMemory"
    r"|RayQuery(Init|Confirm|Term)|ExecuteCallable|CooperativeMatrixStore)"
)
_USES_MEMORY = re.compile(r"Op(Load|Store|Atomic|ImageRead|ImageWrite|ControlBarrier|MemoryBarrier|FunctionCall)")
_CONVERGES = re.compile(r"Op(Image\w*Implicit|DPd|Fwidth|GroupNonUniform|ImageQueryLod|ControlBarrier)")
_MAY_FAIL = re.compile(r"Op(Load|[SU]Div|[SU]Mod|SRem|ImageFetch|ImageSampleExplicit)")
_NOT_BODY = re.compile(r"Op(Phi|Variable|Label|Function|Line|NoLine)")
_DROPPED = re.compile(
    r" (Flat|NoPerspective|Centroid|Sample|Invariant|NoContraction|Volatile|Coherent|NonUniform|Aliased|Patch)$"
)
_RENUMBERED = re.compile(r" (Location|Binding|DescriptorSet|Offset|ArrayStride|MatrixStride|SpecId) (\d+)$")
_GAINED_MODES = ["EarlyFragmentTests", "DepthReplacing", "DepthGreater", "PointMode", "Xfb"]
_GAINED_FLOAT_MODES = ["DenormFlushToZero", "RoundingModeRTZ", "DenormPreserve"]
_ID = re.compile(r"%\d+")


class _Listing:
    def __init__(self, binary):
        self.version = f"spv1.{binary[5]}"
        self.lines = [line.strip() for line in oracles.disassemble(binary, raw_id=True, header=False).splitlines()]
        self.words = [line.split() for line in self.lines]
        first = next(at for at, line in enumerate(self.lines) if "= OpFunction " in line)
        self.code = range(first, len(self.lines))
        self.labels = [at for at in self.code if self.lines[at].endswith("OpLabel")]
        self.type_of = {words[0]: words[3] for words in self.words if words[1:2] == ["="] and len(words) > 3}
        by_type = collections.defaultdict(list)
        self.constants = {}
        for words in self.words:
            if words[2:3] == ["OpConstant"]:
                self.constants[words[0]] = by_type[words[3]]
                by_type[words[3]].append(words[0])

    def find(self, pattern, where=None):
        return [at for at in where or range(len(self.lines)) if re.search(pattern, self.lines[at])]

    def with_line_before(self, at, line):
        return {at: f"{line}\n{self.lines[at]}"}

    def moved(self, at, label):
        """To the start of another block's body."""
        to = next(each for each in range(label, len(self.lines)) if not _NOT_BODY.search(self.lines[each]))
        return {at: "", to: f"{self.lines[at]}\n{self.lines[to]}"} if to != at else {}


def _wrong_operand(listing, at, rng):
    words = listing.words[at][:]
    places = [n for n in range(4 if "=" in words else 1, len(words)) if words[n] in listing.type_of]
    if not places:
        return {}
    place = rng.choice(places)
    nearby = [each[0] for each in listing.words[max(at - 40, listing.code[0]) : at] if each[0] in listing.type_of]
    words[place] = rng.choice([e for e in nearby if listing.type_of[e] == listing.type_of[words[place]]] or ["%0"])
    return {at: " ".join(words)}


def _value(listing, rng, places=None):
    at = rng.choice(places or listing.code)
    lines = [line for line in wrong_lines(listing.lines[at], listing.constants, rng) if line]
    return {at: rng.choice(lines)} if lines and rng.random() < 0.7 else _wrong_operand(listing, at, rng)


def _comparison(listing, rng):
    places = listing.find(_COMPARES, listing.code)
    return _value(listing, rng, places) if places else {}


def _effect(listing, rng):
    roll = rng.random()
    if roll < 0.5:
        places = listing.find(_EFFECTS, listing.code)
        return {rng.choice(places): ""} if places else {}
    if roll < 0.6:
        places = listing.find(r"^Op(Kill|TerminateInvocation|IgnoreIntersectionKHR)")
        return {rng.choice(places): "OpReturn"} if places else {}
    if roll < 0.8:
        places = listing.find(_USES_MEMORY, listing.code)
        if len(places) < 2:
            return {}
        number = rng.randrange(len(places) - 1)
        first, second = places[number : number + 2]
        return {first: "", second: f"{listing.lines[second]}\n{listing.lines[first]}"}
    return _move(listing, rng, _MAY_FAIL)


def _move(listing, rng, pattern):
    places = listing.find(pattern, listing.code)
    if not places:
        return {}
    at = rng.choice(places)
    earlier = [label for label in listing.labels if label < at]
    others = earlier[-4:-1] + listing.labels[len(earlier) : len(earlier) + 6]
    return listing.moved(at, rng.choice(others)) if others else {}


def _decoration(listing, rng):
    roll, decorations = rng.random(), listing.find(r"^Op(Member)?Decorate ")
    if not decorations:
        return {}
    if roll < 0.4:
        places = listing.find(_DROPPED, decorations)
        return {rng.choice(places): ""} if places else {}
    if roll < 0.6:
        at = rng.choice(decorations)
        step = 1 if re.search("Location|Binding|Set|SpecId", listing.lines[at]) else 16
        line = _RENUMBERED.sub(lambda match: f" {match[1]} {int(match[2]) + step}", listing.lines[at])
        return {at: line.replace("ColMajor", "RowMajor")}
    if roll < 0.8:
        places = listing.find(r"= Op(FAdd|FMul|FSub|FDiv|Dot|Load|Phi|ExtInst) ", listing.code)
        gained = "RelaxedPrecision"
    else:
        places = listing.find(r"= OpVariable \S+ (Input|Output|StorageBuffer)")
        gained = rng.choice(["Flat", "NoPerspective", "Centroid", "Restrict", "RelaxedPrecision"])
    target = listing.words[rng.choice(places)][0] if places else "%0"
    return listing.with_line_before(decorations[0], f"OpDecorate {target} {gained}")


def _mode(listing, rng):
    modes, entries = listing.find(r"^OpExecutionMode "), listing.find(r"^OpEntryPoint ")
    if modes and rng.random() < 0.5:
        at = rng.choice(modes)
        return {at: re.sub(r" (\d+)$", lambda match: f" {int(match[1]) + 1}", listing.lines[at]) * rng.randrange(2)}
    mode = rng.choice(_GAINED_MODES + _GAINED_FLOAT_MODES)
    line = f"OpExecutionMode {listing.words[entries[0]][2]} {mode}"
    if mode in _GAINED_MODES:
        return listing.with_line_before(entries[-1] + 1, line)
    return listing.with_line_before(entries[-1] + 1, f"{line} 32") | listing.with_line_before(0, f"OpCapability {mode}")


_PLANTERS = {
    "value": _value,
    "comparison": _comparison,
    "effect": _effect,
    "decoration": _decoration,
    "mode": _mode,
    "convergence": lambda listing, rng: _move(listing, rng, _CONVERGES),
}


def planted(binary, kinds, rng, env, *flags):
    """For each of `kinds` that the module has a place for: the kind, a valid module with one such fault, the edit."""
    listing = _Listing(binary)
    for kind in kinds:
        for _ in range(25):
            edits = {at: new for at, new in _PLANTERS[kind](listing, rng).items() if new != listing.lines[at]}
            text = "\n".join(edits.get(at, line) for at, line in enumerate(listing.lines))
            if not edits or "%0" in _ID.findall(" ".join(edits.values())):
                continue
            try:
                faulty = oracles.assemble(text, listing.version, preserve_numeric_ids=True)
            except oracles.OracleError:
                continue
            if oracles.validate(faulty, env, *flags) is None:
                changes = [f"{listing.lines[at]} -> {new or 'nothing'}" for at, new in edits.items()]
                yield kind, faulty, "; ".join(changes).replace("\n", " / ")
                break
