"""Compare each rewrite with spirv-opt's on a folder of modules: by reflection, and on lavapipe.

NAME.vert.spv is drawn with NAME.frag.spv and any stages between them, and NAME.comp.spv is dispatched.
"""

import argparse
import collections
import sys
from pathlib import Path

import spirula
from support import oracles
from support.commands import spirula as command
from support.scenes.declarations import Module, UnsupportedError, encoded, tagged
from support.scenes.painter import Painter, share_that_differs, variety
from support.vkrun import RunError, instructions

ENV, TYPE_FLOAT = "spv1.6", 22
GRAPHICS = ["vert", "tesc", "tese", "geom", "frag"]
HALVES = "--relax-float-ops --convert-relaxed-to-half"
COMBINE = "--convert-to-sampled-image"
JOBS = [
    "--split-combined-image-sampler",
    "--split-combined-image-sampler --resolve-binding-conflicts",
    "--resolve-binding-conflicts",
    COMBINE,
    "--descriptor-scalar-replacement",
    "--replace-desc-array-access-using-var-index --descriptor-scalar-replacement",
    "--switch-descriptorset=0:3",
    "--eliminate-dead-input-components",
    "--canonicalize-ids",
    "--relax-float-ops",
    HALVES,
]
# Halves round each step, and the two tools convert at slightly different places.
HALF_TOLERANCE, HALF_SHARE = 0.05, 0.05


def interface(module):
    return [
        (
            [(row.set, row.binding, row.type, row.count) for row in entry.bindings],
            [row.location for row in entry.inputs],
        )
        for entry in spirula.reflect(module).entry_points
    ]


def flags_for(job, module):
    if job != COMBINE:
        return job.split()
    rows = [row for entry in spirula.reflect(module).entry_points for row in entry.bindings]
    # spirv-opt leaves an array of images alone.
    places = [f"{row.set}:{row.binding}" for row in rows if "SAMPLED_IMAGE" in row.types and row.count == 1]
    return [f"{COMBINE}={' '.join(places) or '9:9'}"]


def ours(module, flags):
    done = command("opt", *flags, "-o", "-", stdin=module)
    return done.data if done.status == 0 else None


def peer(module, flags):
    try:
        result = oracles.optimize(module, ENV, *flags)
    except oracles.OracleError:
        return None
    return None if oracles.validate(result, ENV) else result


def widened(module):
    """With 32 bits in its halves, so that only a fault can change a result. That is invalid, but lavapipe takes it."""
    parts = [(op, (args[0], 32) if op == TYPE_FLOAT and args[1] == 16 else args) for op, args in instructions(module)]
    return encoded(module, parts)


def judge_interface(mine, theirs):
    if mine is None:
        return "both refuse" if theirs is None else "ONLY WE REFUSE"
    if oracles.validate(mine, ENV):
        return "INVALID"
    return "only the peer fails" if theirs is None else "same" if interface(mine) == interface(theirs) else "DIFFERS"


def judge_values(painter, job, stages, picture, mine, theirs):
    """Ours must give the original's very bits. Where it can't, it must give the peer's."""

    def paint(modules):
        return painter.paint(list(modules), stages, own_sets=True)

    try:
        drawn = paint(mine)
        if not share_that_differs(picture, drawn):
            return "the original's"
        if job == HALVES:
            if share_that_differs(picture, drawn, HALF_TOLERANCE) <= HALF_SHARE:
                return "near the original's"
            if None not in theirs and share_that_differs(paint(theirs), drawn, HALF_TOLERANCE) <= HALF_SHARE:
                return "near the peer's"
            return "DIFFER" if share_that_differs(picture, paint(map(widened, mine)), 1e-4) else "differ by rounding"
        return "the peer's" if None not in theirs and not share_that_differs(paint(theirs), drawn) else "DIFFER"
    except UnsupportedError as error:
        return f"not run: {error}"
    except RunError:
        return "DRIVER FAILS"


def compare(painter, stages, jobs):
    """Yields each job with what was compared and the outcome, which is in capitals if it is a fault."""
    picture = None
    if Module(stages[0]).model == 5 or len(stages) > 1:
        try:
            picture = painter.paint(stages, own_sets=True)
        except (UnsupportedError, RunError):
            yield "the original", "values", "can't be run"
    if picture is not None and not variety(picture):
        picture = None
        yield "the original", "values", "draws nothing"
    plain = [ours(each, ["-O0"]) for each in stages]
    for job in jobs:
        mine, theirs = ([tool(each, flags_for(job, each)) for each in stages] for tool in (ours, peer))
        for pair in zip(mine, theirs, strict=True):
            yield job, "reflection", judge_interface(*pair)
        if picture is not None and None not in mine and mine != plain:
            yield job, "values", judge_values(painter, job, stages, picture, mine, theirs)
    if picture is not None and len(stages) > 1:
        apart, together = [spirula.build(each) for each in stages], spirula.build_pipeline(stages)
        apart, together = ([each.binary for each in built] for built in (apart, together))
        if apart != together:
            pictures = [painter.paint(modules, stages, own_sets=True) for modules in (apart, together)]
            yield "build --pipeline", "values", "DIFFER" if share_that_differs(*pictures, 1e-3) else "plain build's"


def groups_in(folder):
    paths = dict.fromkeys(sorted(Path(folder).rglob("*.spv")))
    for path in [path for path in paths if path.name.endswith(".vert.spv")]:
        group = [path.with_name(path.name.replace(".vert.", f".{stage}.")) for stage in GRAPHICS]
        if group[-1] in paths:
            yield [each for each in group if paths.pop(each, 0) is None]
    yield from ([path] for path in paths)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--step", type=int, default=1, help="take every Nth pipeline or module")
    parser.add_argument("--only", default="", help="take the jobs with this in their flags")
    arguments = parser.parse_args()
    counts = collections.Counter()
    with Painter(20) as painter:
        for paths in list(groups_in(arguments.folder))[:: arguments.step]:
            stages = [path.read_bytes() for path in paths]
            if any(oracles.validate(each, ENV) for each in stages):
                counts["the original", "reflection", "invalid"] += 1
                continue
            for found in compare(painter, list(map(tagged, stages)), [job for job in JOBS if arguments.only in job]):
                counts[found] += 1
                if found[2].isupper():
                    print(paths[0], *found, flush=True)
    for found in sorted(counts):
        print(f"{counts[found]:6} ", " | ".join(found))
    return any(found[2].isupper() for found in counts)


if __name__ == "__main__":
    sys.exit(main())
