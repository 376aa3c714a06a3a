"""`spirula verify`."""

from __future__ import annotations

from spirula._core.api.verify import verify
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import JSON, SKIP_VALIDATION, TARGET, target_options
from spirula._core.cli.streams import source, write_json, write_output
from spirula._core.errors import DifferenceError, UsageError
from spirula._core.verify.search import DEFAULT_TRIALS

_JSON_VERSION = 1


def run(arguments: Arguments) -> int:
    before, after = arguments.inputs
    if before == after == "-":
        raise UsageError("only one of BEFORE and AFTER can be standard input")
    verdict = verify(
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
    difference = verdict.difference
    if arguments.flag("--json"):
        stored = difference and {**vars(difference), "inputs": {"version": _JSON_VERSION, **difference.inputs}}
        write_json({"version": _JSON_VERSION, **vars(verdict), "difference": stored})
    else:
        text = str(verdict) if difference is None else difference.explain(before, after)
        write_output("-", f"{text[0].upper()}{text[1:]}\n")
    return 0 if verdict else DifferenceError.exit_status


COMMAND = Command(
    run,
    "BEFORE AFTER",
    [
        Option("--entry", value="NAME", help="Test only this entry point or export. May be repeated."),
        Option("--spec", value="ID=VALUE", help="Hold a specialization constant at this value. May be repeated."),
        Option("--exact", help="Allow floats no tolerance."),
        Option("--trials", value="N", help=f"How many inputs to aim for. The default is {DEFAULT_TRIALS}."),
        Option("--seed", value="N", help="Try other inputs. The default is 0."),
        JSON,
        SKIP_VALIDATION,
        *TARGET,
    ],
    details="Runs both modules on made-up inputs. AFTER may define what BEFORE leaves undefined. The status is 4 for "
    "a difference, and 3 if no input was usable.",
)
