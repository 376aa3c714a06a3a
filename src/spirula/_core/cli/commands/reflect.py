"""`spirula reflect`."""

from __future__ import annotations

import os

from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import JSON, NEVER_VALIDATING, OPTIONAL_OUTPUT, SPEC, TARGET, target_options
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import counted, say
from spirula._core.errors import UsageError
from spirula._core.pipeline.boundary import ApiCall, make_target
from spirula._core.pipeline.reflection import pipeline_document, reflection_document
from spirula._core.reflect.document import Row, to_json


def run(arguments: Arguments) -> int:
    target, spec = make_target(target_options(arguments)), arguments.pairs("--spec")
    is_pipeline = arguments.flag("--pipeline")
    if arguments.flag("--emit") and (is_pipeline or arguments.flag("--json")):
        raise UsageError(f"--emit can't be combined with {'--pipeline' if is_pipeline else '--json'}")
    if is_pipeline:
        document = pipeline_document(map(source, arguments.inputs), arguments.texts("--entry"), spec, target)
    elif os.path.isdir(arguments.inputs[0]):
        raise UsageError("this takes files; `spirula build` reflects each module of a folder")
    elif len(arguments.inputs) > 1:
        raise UsageError("several modules need --pipeline; `spirula build` reflects each of many")
    elif arguments.flag("--entry"):
        raise UsageError("--entry needs --pipeline")
    else:
        document = reflection_document(source(arguments.inputs[0]), spec, target)
    with ApiCall():
        text = _formatted(document, arguments)
    write_output(arguments.text("-o"), text)
    if is_pipeline and document["conflicts"]:
        say(f"the stages don't make a pipeline: {counted(len(document['conflicts']), 'conflict')}", "error")
        return 1
    return 0


def _formatted(document: Row, arguments: Arguments) -> str:
    if arguments.flag("--json"):
        return to_json(document)
    if arguments.flag("--emit"):
        from spirula._core.reflect.host.code import host_code

        return host_code(document, arguments.text("--emit"))
    from spirula._core.reflect.tables import module_text, pipeline_text

    return (pipeline_text if arguments.flag("--pipeline") else module_text)(document) + "\n"


COMMAND = Command(
    run,
    "IN...",
    [
        JSON,
        Option("--emit", choices=("c", "rust"), help="Print each block as a host struct with explicit padding."),
        Option("--pipeline", help="Merge the modules' stages into one pipeline layout, and check that they fit."),
        Option("--entry", value="NAME", help="With --pipeline, take only these entry points. May be repeated."),
        SPEC,
        OPTIONAL_OUTPUT,
        NEVER_VALIDATING,
        *TARGET,
    ],
    details="The module need not be legal, and is not validated. With --pipeline, a conflict gives exit status 1.",
)
