"""One trial: an input goes through the public functions, which may refuse it but not fail.

A trial's first byte chooses the target, and the rest is the module, binary or text. Its checksum chooses the options.
"""

import contextlib
import functools
import random
import re
import signal
import tempfile
import traceback
import zlib
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import spirula
from spirula._core.ir.nodes import NOTHING, literal
from spirula._core.ir.target import Target
from spirula._core.optimize.options import SWEEPS
from spirula._core.optimize.passes import REWRITES, all_passes
from spirula._core.pipeline.steps import load_binary
from spirula._core.verify import search as searching
from support import commands, oracles
from support.mutation.peer import NO_VERDICT
from support.mutation.seeds import Seed
from support.rulefiles import target_options

_VULKAN = ("vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3", "vulkan1.4")
TARGETS = [
    *[(env, ()) for env in ("spv1.6", *_VULKAN, "spv1.0", "spv1.3", "spv1.4", "opencl1.2", "opencl2.2", "opengl4.5")],
    *[(env, ("--scalar-block-layout",)) for env in _VULKAN],
    ("vulkan1.3", ("--before-hlsl-legalization",)),
    ("spv1.6", ("--relax-logical-pointer",)),
    ("spv1.3", ("--relax-struct-store",)),
]
_REFUSALS = (spirula.InputError, spirula.UsageError, spirula.UnsupportedError)
_SWITCHES = (
    "fast_math",
    "strip_debug",
    "strip_nonsemantic",
    "freeze_spec_constants",
    "preserve_bindings",
    "preserve_interface",
    "preserve_spec_constants",
)
_MAY_CHANGE_RESULTS = ("fast_math", "freeze_spec_constants", "spec", "spec_defaults", "entry", "strip_nonsemantic")
_LINKER_SWITCHES = ("create_library", "allow_partial_linkage", "allow_pointer_mismatch", "use_highest_version")
_LISTING_SWITCHES = ("raw_id", "nested_indent", "offsets", "comment", "handle_unknown_opcodes")
_COMMANDS = (
    "cfg",
    "cfg --instructions",
    "run --json --simulate 3 --max-steps 400",
    "val --json",
    "val --strict --format gnu",
    "dis --comment --color",
    "as -o {0}/out.spv",
    "reflect --pipeline",
    "verify --json --trials 1 {0}/in",
    "link --create-library --allow-partial-linkage -o {0}/out.spv",
    "build -o {0} --pipeline --explain",
    "reflect --emit c",
    "reflect --emit rust",
    "build -o {0} --report {0}/report.html",
    "legalize --explain -o {0}/out.spv",
    "opt -O --legalize-hlsl --validate-after-all -o {0}/out.spv",
    "opt -Os --legalize-hlsl --inline=all --fast-math --validate-after-all -o {0}/out.spv",
)
_REWRITES = [row.name for row in REWRITES if row.rewrite_flags]
_PASSES = [row.name for row in all_passes() if row.can_be_asked_for and not row.rewrite_flags]
_RELAXATIONS = ("relax_logical_pointer", "before_hlsl_legalization", "relax_struct_store")
_STAGES = {
    "vert": "layout(location = 0) out vec4 a; layout(location = 1) out vec2 b; void main() { a = vec4(1); b = a.xy; }",
    "frag": "layout(location = 0) in vec4 a; layout(location = 0) out vec4 colour; void main() { colour = a; }",
}
_NAME = re.compile(rb"\x05\0.\0....([\w.]+)[(\0]", re.S)  # In an OpName.
_SHARED_NODES = (NOTHING, *map(literal, range(64)))
_STEPS = 400
_SLOWER = 10  # Compiled code keeps its own limits on `verify`.


class Finding(NamedTuple):
    """`gist` is the same for trials that fail in the same way."""

    gist: str
    details: str


class Hang(BaseException):
    """No `Exception`, so that the product can't take it for a failure of its own."""


def pack(binary, env, flags=()):
    target = (env, tuple(flags))
    known = [each for each in (target, (env, ()), TARGETS[0]) if each in TARGETS]
    return bytes([TARGETS.index(known[0])]) + binary


class Trial:
    def __init__(self, data, peer, patience=10):
        self.module = data[1:]
        self.env, self.flags = TARGETS[data[0] % len(TARGETS) if data else 0]
        self.findings = []
        self.is_valid = self.is_built = False
        self._peer, self._patience = peer, patience
        self._target = target_options(self.env, self.flags)
        self._random = random.Random(zlib.crc32(data))
        self._try_all()
        # NOTHING is marked when a pass meets a use of what it has deleted, which only an invalid module excuses.
        for node in _SHARED_NODES:
            if node.mark and self.is_valid:
                self.findings.append(Finding("a shared node is marked", repr(node)))
            node.mark = 0

    def _try_all(self):
        chance, module, target = self._random.random, self.module, self._target
        if chance() < 0.25:
            text = self._call(spirula.disassemble, module, **self._some(_LISTING_SWITCHES))
            if text:
                self._call(spirula.assemble, text + "\n", preserve_numeric_ids=chance() < 0.5)
        if chance() < 0.3:
            self._call(_reflect, module, **target)
        options = self._optimizer_options()
        legalizing = self._some(("debug_values", "allow_copies"))
        self.is_valid = bool(self._call(spirula.validate, module, **target))
        built = self._call(spirula.build, module, **options, **legalizing)
        self.is_built = built is not None
        if built is not None:
            self._judge_output(built.binary, f"build {options} {legalizing}")
        unchecked = {"skip_validation": not self.is_built, **target}
        if not self.is_valid and self.is_built:
            relaxed = {**self._optimizer_options(), self._random.choice(_RELAXATIONS): True}
            self._call(spirula.optimize, module, **relaxed)
        step = self._random.randrange(12)
        if step == 0:
            self._call(spirula.legalize, module, **legalizing, **unchecked)
        elif step == 1:
            source = built.binary if self.is_built and not self.is_valid else module
            self._call(spirula.optimize, source, **{**self._optimizer_options(), **unchecked})
        elif step == 2:
            self._call(spirula.build, module, **{**options, "skip_validation": True})
        elif step == 3:
            modules = [module, *self._random.choice(([], [module], [built.binary if built else module]))]
            self._call(spirula.link, modules, **self._some(_LINKER_SWITCHES), **unchecked)
        elif step == 4 and built is not None:
            self._compare(built.binary, options)
        elif step == 5:
            self._call(self._command, self._random.choice(_COMMANDS))
        elif step in (6, 7) and built is not None:
            self._rewrite(built)
        elif step == 8 and built is not None:
            self._specialize(module if self.is_valid else built.binary, built.reflection)
        elif step == 9 and built is not None:
            self._call(spirula.build_pipeline, [module, _stage(self._random.choice(list(_STAGES)))], **target)
        elif step >= 10:
            running = {"simulate": self._random.choice((1, 2, None)), "trace": self._random.choice((len, None))}
            running |= self._inputs(built.reflection) if built and built.reflection.entry_points else {}
            self._call(spirula.run, module, max_steps=_STEPS, **running, **self._some(["allow_undefined"]), **unchecked)

    def _rewrite(self, built):
        choose = self._random.choice
        keys = [
            f"{each.set or 0}.{each.binding or 0}" for entry in built.reflection.entry_points for each in entry.bindings
        ]
        key = choose(keys or ["0.0"])
        options = {"level": choose(("O0", "O0", "O")), "passes": self._random.sample(_REWRITES, choose((1, 1, 3)))}
        options |= choose(
            (
                {}, {}, {"rebind": {key: choose([*keys, "3.3"])}}, {"switch_descriptorset": {0: 1}},
                {"keep_outputs": [choose((0, 1))]}, {"convert_to_sampled_image": [key]},
                {"passes": ["canonicalize-ids"]},
            )
        )  # fmt: skip
        self._judge_output(self._call(spirula.optimize, built.binary, **options, **self._target), f"optimize {options}")

    def _specialize(self, module, reflection):
        level = self._random.choice(("O0", "O"))
        specializer = self._call(spirula.Specializer, module, level=level, **self._target)
        for prune_only in (True, True, False) if specializer else ():
            known = [each.id for each in reflection.spec_constants if self._random.random() < 0.8]
            spec = {number: self._random.choice((0, 1, 1, 2, 7)) for number in known}
            output = self._call(specializer.specialize, spec, prune_only=prune_only)
            # Other values may make the module invalid, as an array's length of 0 does.
            if self._is_valid_with(module, spec):
                self._judge_output(output, f"specialize {level} {spec} prune_only={prune_only}")

    def _is_valid_with(self, module, spec):
        return self._call(spirula.optimize, module, level="O0", spec=spec, **self._target) is not None

    def _optimizer_options(self):
        choose, chance = self._random.choice, self._random.random
        options = {"level": choose(("O0", "O", "O", "Os")), **self._some(_SWITCHES), **self._target}
        options["inline"] = choose(("auto", "auto", "all", "none"))
        if options["level"] == "O0":
            options["passes"] = self._random.sample(choose((SWEEPS, _PASSES)), self._random.randrange(5))
        elif chance() < 0.2:
            options["disable"] = self._random.sample(choose((SWEEPS, _PASSES)), choose((1, 3)))
        if chance() < 0.1:
            options[choose(("spec", "spec_defaults"))] = {self._random.randrange(3): choose((0, 1, 2, 7))}
        if chance() < 0.1:
            options["entry"] = "main"
        if chance() < 0.1:
            options["opaque"] = [choose(_NAME.findall(self.module) or [b"main"]).decode()]
        return options

    def _inputs(self, reflection):
        entry = self._random.choice(reflection.entry_points)
        words = self._random.choices((0, 1, 2, 3, 0x3F800000, 0xFFFFFFFF), k=64)
        keys = [f"{each.set or 0}.{each.binding or 0}" for each in entry.bindings]
        return {"entry": entry.name, "buffers": dict.fromkeys(keys, words), "push": words}

    def _compare(self, output, options):
        # On an endless loop it spends millions of steps before it gives up, which is by design and no hang.
        with mock.patch.multiple(searching, _FIRST_STEP_LIMIT=_STEPS, _WORK_FOR_FIRST_INPUT=10 * _STEPS):
            verdict = self._call(spirula.verify, self.module, output, trials=1, **self._target)
        if verdict is not None and verdict.difference and options.keys().isdisjoint(_MAY_CHANGE_RESULTS):
            gist = f"a difference at {_without_names(verdict.difference.location)[:20]}"
            self.findings.append(Finding(gist, f"build {options}\n{verdict}"))

    def _command(self, line):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "in")
            path.write_bytes(self.module)
            words = [word.format(folder) for word in line.split()]
            result = commands.spirula(*words, path, "--target-env", self.env, *self.flags)
        if result.status == 70:
            raise spirula.InternalError(f"{line}\n{words[0]}: {result.err.replace(folder, '')}")

    def _some(self, switches):
        return {name: True for name in switches if self._random.random() < 0.2}

    def _call(self, function, *sources, **options):
        try:
            with _time_limit(self._patience * (_SLOWER if function is spirula.verify else 1)):
                try:
                    return function(*sources, **options)
                except _REFUSALS as refusal:
                    str(refusal)
        except (Exception, Hang) as error:
            details = f"{function.__name__} {options}\n{''.join(traceback.format_exception(error, limit=-8))}"
            self.findings.append(Finding(_gist(error), details))
        return None

    def _judge_output(self, output, call):
        if output is None or output == self.module:
            return
        (complaint,) = self._peer.verdicts([Seed("", output, self.env, self.flags)])
        if complaint is not None and complaint is not NO_VERDICT:
            original = load_binary(self.module, Target(self.env))
            if self._peer.verdicts([Seed("", original, self.env, self.flags)]) == [None]:
                self.findings.append(Finding(f"spirv-val: {_without_names(complaint)}", f"{call}\n{complaint}"))


@functools.cache
def _stage(suffix):
    return oracles.glslang(f"#version 450\n{_STAGES[suffix]}", suffix, "vulkan1.0")


def _reflect(module, **target):
    reflection = spirula.reflect(module, **target)
    return str(reflection), reflection.to_json(), str(spirula.reflect_pipeline([module], **target))


@contextlib.contextmanager
def _time_limit(seconds):
    """Counts CPU time, so a busy machine causes no finding."""

    def give_up(*_):
        raise Hang

    previous = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


def _gist(error):
    if isinstance(error, spirula.InternalError) and error.__cause__ is None:
        return _without_names(str(error).partition("\n")[2] or str(error))
    cause = error.__cause__ or error
    frames = [frame for frame in traceback.extract_tb(cause.__traceback__) if frame.filename != __file__]
    places = [f"{Path(frame.filename).stem}.{frame.name}" for frame in frames]
    return f"{type(cause).__name__} {' '.join(places[:4] if isinstance(cause, Hang) else places[-2:])}"


def _without_names(message):
    return re.sub(r"'[^']*'|`[^`]*`|%\w+|\b\d+\b", "_", message.partition("\n")[0])[:90]
