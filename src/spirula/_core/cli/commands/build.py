"""`spirula build`."""

from __future__ import annotations

import os
import time

from spirula._core.batch.building import Batch, BuiltFile
from spirula._core.batch.files import write_files
from spirula._core.cli.batches import BATCH, FOLDERS, OrderlyTermination, Progress, choose_executor, gather_inputs
from spirula._core.cli.optimizer_flags import LEVELS, OPTIMIZING, optimizer_options
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import LEGALIZING, SKIP_VALIDATION, TARGET
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import say, show_error
from spirula._core.errors import UsageError, printable
from spirula._core.ir.target import Target
from spirula._core.pipeline.assurance import BEFORE_REWRITES
from spirula._core.pipeline.builder import Builder
from spirula._core.pipeline.keywords import BuildOptions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from spirula._core.api.build import BuiltModule
    from spirula._core.report.page import Report

_BYTES_PER_WORKER = 300_000
_MOST_FAILURES_RECALLED = 10
_ONLY_OPT = "only `spirula opt` takes pass flags and files of them"
_FLAGS_OF_OPT = {
    "--legalize-hlsl": "`build` always legalizes, so leave it out",
    "--compact-ids": "`build` always numbers ids without gaps, so leave it out",
    **dict.fromkeys(
        ["--trim-capabilities", "--unify-const", "--remove-unused-interface-variables"],
        "-O and -Os do that job, so leave it out",
    ),
    "--strip-reflect": "`build` calls it --strip-nonsemantic",
    "--inline-entry-points-exhaustive": "`build` calls it --inline=all",
    **dict.fromkeys(["--freeze-spec-const", "--set-spec-const-default-value"], "use --spec ID=VALUE, or `spirula opt`"),
    "-Oconfig": _ONLY_OPT,
}


def _why_not(flag: str) -> str:
    from spirula._core.cli.peer_flags import ACTIONS

    return _ONLY_OPT if any(flag in option.names for option in ACTIONS) else ""


def run(arguments: Arguments) -> int:
    started = time.monotonic()
    options = optimizer_options(arguments)
    folder, is_quiet = arguments.text("-o"), arguments.flag("-q")
    if folder == "-":
        results = []
        _build_to_standard_output(arguments, options)
    else:
        results = _build_into(folder, arguments, options)
    has_output = not results or any(result.error is None for result in results)
    if has_output and not is_quiet and not Target(options.get("target_env")).is_vulkan:
        say("Vulkan's rules weren't checked; for those, add a flag such as --target-env vulkan1.3", "note")
    if results and not is_quiet:
        say(_summary(results, folder, time.monotonic() - started))
    return max((result.error.exit_status for result in results if result.error), default=0)


def _build_to_standard_output(arguments: Arguments, options: BuildOptions) -> None:
    from spirula._core.api.build import build

    if len(arguments.inputs) > 1 or os.path.isdir(arguments.inputs[0]) or arguments.flag("--report"):
        raise UsageError("-o - takes one module and no --report; name an output folder")
    result = build(source(arguments.inputs[0]), **options)
    _show_changes(result, "", arguments)
    write_output("-", result.binary)


def _show_changes(result: BuiltModule | BuiltFile, file: str, arguments: Arguments) -> None:
    for warning in () if arguments.flag("-q") else result.warnings:
        say(warning, "warning", file)
    for change in result.changes if arguments.flag("--explain") else ():
        if change not in result.warnings:
            say(change, "note", file)


def _build_into(folder: str, arguments: Arguments, options: BuildOptions) -> list[BuiltFile]:
    is_forced = any(map(arguments.flag, ("--force", "--report", "--explain")))
    inputs, is_pipeline = gather_inputs(arguments, folder), arguments.flag("--pipeline")
    if is_pipeline:
        from spirula._core.batch.stages import StageBuilder

    batch = Batch(inputs, folder, StageBuilder(inputs, options) if is_pipeline else Builder(options), force=is_forced)
    report = _start_report(arguments, batch)
    results = []
    with (
        OrderlyTermination(),
        choose_executor(arguments, [] if is_pipeline else batch.pending, _BYTES_PER_WORKER) as executor,
        Progress(len(batch.inputs), is_wanted=not arguments.flag("-q")) as progress,
        batch,
    ):
        for module, result in zip(batch.inputs, batch.run(executor), strict=True):
            results.append(result)
            if result.error or result.changes or result.warnings:
                progress.erase()
                _show_changes(result, result.input, arguments)
            if result.error:
                show_error(result.error, result.input, among_many=len(batch.inputs) > 1)
            if report:
                report.add(result, module.read())
            progress.advance()
    if report and arguments.text("--report") == "-":
        write_output("-", report.html())
    elif report:
        write_files({arguments.text("--report"): report.html().encode()}, make_folders=True)
    return results


def _start_report(arguments: Arguments, batch: Batch) -> Report | None:
    if not arguments.flag("--report"):
        return None
    from spirula._core.report.page import Report

    path = arguments.text("--report")
    if path.lower().endswith((".spv", ".spvasm")) or not path or os.path.isdir(path):
        raise UsageError("--report takes the name of the HTML file to write")
    if path != "-" and batch.uses(path):
        raise UsageError(f"the report would overwrite {path}, which the build reads or writes; choose another name")
    target = Target(arguments.text("--target-env"))
    flags = [f"{option.names[0]} {value}".strip() for option, value in arguments.given if option in OPTIMIZING]
    return Report(
        len(batch.inputs), target, [target.env, arguments.last_of(*LEVELS) or "-O", *sorted(set(flags) - set(LEVELS))]
    )


def _summary(results: list[BuiltFile], folder: str, seconds: float) -> str:
    built = [result for result in results if result.status == "built"]
    failed = [printable(result.input) for result in results if result.error]
    tallies = {"built": len(built), "unchanged": len(results) - len(built) - len(failed), "failed": len(failed)}
    text = ", ".join(f"{count:,} {status}" for status, count in tallies.items() if count)
    text = f"{printable(folder)}: {text} in {seconds:.2f} s"
    if legalized := sum(bool(result.changes) for result in built):
        text += f"; {legalized:,} legalized"
    if verdicts := [result.verdict for result in results if result.verdict]:
        from spirula._core.verify.settings import VERDICTS

        kinds = [verdict + ending for verdict in VERDICTS for ending in ("", BEFORE_REWRITES)]
        text += "; " + ", ".join(f"{verdicts.count(each):,} {each}" for each in kinds if each in verdicts)
    if built:
        before, after = sum(result.input_size for result in built), sum(result.output_size for result in built)
        text += f"; {before:,} -> {after:,} bytes ({after / before - 1:+.0%})"
    if failed and len(results) > 1:  # Their messages may have scrolled away.
        rest = len(failed) - _MOST_FAILURES_RECALLED
        text += "".join(f"\n  failed: {path}" for path in failed[:_MOST_FAILURES_RECALLED])
        text += f"\n  and {rest:,} more" if rest > 0 else ""
    return text


COMMAND = Command(
    run,
    "INPUT...",
    [
        Option("-o", "--output", value="DIR", required=True, help="The folder to write, or - for one binary alone."),
        Option("--report", value="FILE", help="Write an HTML page of sizes, changes, interfaces and listings."),
        Option("--explain", help="List what was legalized, and why."),
        Option("--pipeline", help="The inputs are one pipeline's stages: remove outputs that the next doesn't read."),
        Option("--force", help="Build unchanged inputs too, as --report and --explain do."),
        *BATCH,
        *LEGALIZING,
        SKIP_VALIDATION,
        *OPTIMIZING,
        *TARGET,
    ],
    details="Writes DIR/REL.spv and its reflection DIR/REL.json, where REL is the path within an input folder, or a "
    f"file's name, less the last suffix. Inputs that haven't changed since the last build are skipped.\n\n{FOLDERS}",
    refusals=_FLAGS_OF_OPT,
    why_not=_why_not,
)
