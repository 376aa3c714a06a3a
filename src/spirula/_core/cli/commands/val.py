"""`spirula val`."""

from __future__ import annotations

from spirula._core.api.validate import Validation, validate
from spirula._core.batch.scheduling import run_jobs
from spirula._core.cli.batches import BATCH, FOLDERS, Progress, choose_executor, gather_inputs
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import JSON, TARGET, target_options
from spirula._core.cli.streams import write_json
from spirula._core.cli.terminal import counted, say, show_diagnostic
from spirula._core.errors import Diagnostic, InputError, SpirulaError, printable
from spirula._core.pipeline.boundary import TargetOptions, make_target

_JSON_VERSION = 1
_BYTES_PER_WORKER = 2_000_000


def run(arguments: Arguments) -> int:
    options = target_options(arguments)
    env = make_target(options).env
    style = "json" if arguments.flag("--json") else arguments.text("--format", "text")
    is_quiet = arguments.flag("-q")
    inputs = gather_inputs(arguments)
    verdicts: list[tuple[str, Validation]] = []
    status = 0
    with (
        choose_executor(arguments, inputs, _BYTES_PER_WORKER) as executor,
        Progress(len(inputs), is_wanted=not is_quiet) as progress,
    ):
        results = run_jobs(_Validator(options), (module.read() for module in inputs), executor)
        for module, result in zip(inputs, results, strict=True):
            verdict = _failure(result) if isinstance(result, SpirulaError) else result
            status = max(status, result.exit_status if isinstance(result, SpirulaError) else int(not verdict.valid))
            verdicts.append((module.path, verdict))
            if style != "json":
                for diagnostic in verdict.errors + (() if is_quiet else verdict.warnings):
                    progress.erase()
                    (_show_gnu if style == "gnu" else show_diagnostic)(diagnostic, module.path)
            progress.advance()
    if style == "json":
        write_json([_verdict_as_json(path, verdict) for path, verdict in verdicts])
    elif style == "text" and len(inputs) > 1 and not is_quiet:
        say(_summary([verdict for _, verdict in verdicts], env))
    return status


class _Validator:
    """A `partial`, whose module takes longer to import than a small shader takes to validate."""

    def __init__(self, options: TargetOptions) -> None:
        self._options = options

    def __call__(self, source: bytes) -> Validation:
        return validate(source, **self._options)


def _failure(error: SpirulaError) -> Validation:
    return Validation(
        error.diagnostics if isinstance(error, InputError) else (Diagnostic("unchecked", str(error)),), ()
    )


def _summary(verdicts: list[Validation], env: str) -> str:
    invalid = sum(not verdict.valid for verdict in verdicts)
    warnings = sum(len(verdict.warnings) for verdict in verdicts)
    outcome = f"{len(verdicts) - invalid:,} valid, {invalid:,} invalid" if invalid else "all valid"
    if warnings:
        outcome += f", {counted(warnings, 'warning')}"
    return f"Checked {len(verdicts):,} modules for {env}: {outcome}."


def _show_gnu(diagnostic: Diagnostic, path: str) -> None:
    """Editors jump to the shader's source where debug info gives it, so the module is then named at the end."""
    place = f"{diagnostic.file or path}:{diagnostic.line or 1}:{diagnostic.column or 1}"
    tags = "".join(f" [{tag}]" for tag in (diagnostic.rule, diagnostic.vuid) if tag)
    origin = f" (in {path})" if diagnostic.file not in (None, path) else ""
    say(printable(f"{place}: {diagnostic.severity}: {diagnostic.message}{origin}{tags}"))


def _verdict_as_json(path: str, verdict: Validation) -> dict[str, object]:
    return {
        "version": _JSON_VERSION,
        "file": path,
        "valid": verdict.valid,
        "errors": [_diagnostic_as_json(diagnostic) for diagnostic in verdict.errors],
        "warnings": [_diagnostic_as_json(diagnostic) for diagnostic in verdict.warnings],
    }


def _diagnostic_as_json(diagnostic: Diagnostic) -> dict[str, object]:
    keys = ("rule", "message", "vuid", "file", "line", "column", "function", "listing", "span", "notes", "help")
    return {key: getattr(diagnostic, key) for key in keys}


COMMAND = Command(
    run,
    "[INPUT...]",
    [
        JSON,
        Option(
            "--format",
            choices=("text", "gnu", "json"),
            help="How to report. gnu is one `file:line:column: error:` line for each finding, for editors and CI.",
        ),
        *BATCH,
        *TARGET,
    ],
    details=f"Findings go to standard error, and JSON to standard output. Warnings don't change the status. {FOLDERS}",
)
