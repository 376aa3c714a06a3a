"""`spirula verify`."""

from __future__ import annotations

from spirula._core.api.verify import verify
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import JSON, SKIP_VALIDATION, TARGET, target_options
from spirula._core.cli.streams import source, write_json, write_output
from spirula._core.errors import DifferenceError, UnsupportedError, UsageError
from spirula._core.pipeline.verdicts import Verdict, Verification
from spirula._core.verify.settings import DEFAULT_TRIALS, DIFFERS

_JSON_VERSION = 1


def run(arguments: Arguments) -> int:
    before, after = arguments.inputs
    if before == after == "-":
        raise UsageError("only one of BEFORE and AFTER can be standard input")
    try:
        verification = verify(
            source(before),
            source(after),
            entry=arguments.texts("--entry"),
            spec=arguments.pairs("--spec"),
            exact=arguments.flag("--exact"),
            seed=arguments.number("--seed", 0),
            trials=arguments.number("--trials", DEFAULT_TRIALS, least=1),
            skip_validation=arguments.flag("--skip-validation"),
            **target_options(arguments),
        )
    except UnsupportedError as error:
        if not isinstance(error.verification, Verification):
            raise
        verification = error.verification
    if arguments.flag("--json"):
        verdicts = [_stored(each) for each in verification.verdicts]
        write_json({"version": _JSON_VERSION, **_stored(verification), "verdicts": verdicts})
    else:
        text = verification.explain(before, after)
        write_output("-", f"{text[:1].upper()}{text[1:]}\n")
    return 0 if verification else (DifferenceError if verification.verdict == DIFFERS else UnsupportedError).exit_status


def _stored(result: Verdict | Verification) -> dict[str, object]:
    difference = result.difference
    stored = difference and {**vars(difference), "inputs": {"version": _JSON_VERSION, **difference.inputs}}
    return {**vars(result), "difference": stored}


COMMAND = Command(
    run,
    "BEFORE AFTER",
    [
        Option("--entry", value="NAME", help="Check only this entry point or export. May be repeated."),
        Option("--spec", value="ID=VALUE", help="Hold a specialization constant at this value. May be repeated."),
        Option("--exact", help="Allow floats no tolerance."),
        Option("--trials", value="N", help=f"How many inputs a test aims for. The default is {DEFAULT_TRIALS}."),
        Option("--seed", value="N", help="Test other inputs. The default is 0."),
        JSON,
        SKIP_VALIDATION,
        *TARGET,
    ],
    details="Proves each entry point or, failing that, tests it on made-up inputs. AFTER may define what BEFORE leaves "
    "undefined. The status is 0 if all are proved or tested, 4 if one differs, and else 3 if one is unknown.",
)
