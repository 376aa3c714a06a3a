"""`spirula reflect`."""

from __future__ import annotations

import os

from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import JSON, NEVER_VALIDATING, OPTIONAL_OUTPUT, SPEC, TARGET, target_options
from spirula._core.cli.streams import source, write_output
from spirula._core.cli.terminal import counted, say
from spirula._core.errors import UsageError
from spirula._core.pipeline.boundary import ApiCall, make_target
from spirula._core.pipeline.reflection import pipeline_document, reflection_document, reflection_documents
from spirula._core.reflect.document import Row, to_json


def run(arguments: Arguments) -> int:
    target, spec = make_target(target_options(arguments)), arguments.pairs("--spec")
    is_pipeline = arguments.flag("--pipeline")
    emits = arguments.flag("--emit")
    if emits and arguments.flag("--json"):
        raise UsageError("--emit can't be combined with --json; run the command once for each")
    if arguments.flag("--prefix") and not emits:
        raise UsageError("--prefix needs --emit")
    if any(map(os.path.isdir, arguments.inputs)):
        raise UsageError("this takes files; `spirula build` reflects each module of a folder")
    if arguments.flag("--entry") and not is_pipeline:
        raise UsageError("--entry needs --pipeline")
    if len(arguments.inputs) > 1 and not is_pipeline and not emits:
        raise UsageError("several modules need --pipeline or --emit; `spirula build` reflects each of many")
    if is_pipeline or len(arguments.inputs) > 1:
        modules = reflection_documents(map(source, arguments.inputs), spec, target)
    else:
        modules = [(reflection_document(source(arguments.inputs[0]), spec, target), None)]
    document = pipeline_document(modules, arguments.texts("--entry"), target) if is_pipeline else modules[0][0]
    with ApiCall():
        text = _host_code([each for each, _ in modules], arguments) if emits else _formatted(document, arguments)
    if not emits or not is_pipeline or not document["conflicts"]:
        write_output(arguments.text("-o"), text)
    for conflict in document["conflicts"] if emits and is_pipeline else []:
        say(conflict["message"], "error")
    if is_pipeline and document["conflicts"]:
        say(f"the stages don't make a pipeline: {counted(len(document['conflicts']), 'conflict')}", "error")
        return 1
    return 0


def _host_code(documents: list[Row], arguments: Arguments) -> str:
    from spirula._core.reflect.host.code import host_code

    return host_code(documents, arguments.text("--emit"), arguments.text("--prefix"))


def _formatted(document: Row, arguments: Arguments) -> str:
    if arguments.flag("--json"):
        return to_json(document)
    from spirula._core.reflect.tables import module_text, pipeline_text

    return (pipeline_text if arguments.flag("--pipeline") else module_text)(document) + "\n"


COMMAND = Command(
    run,
    "IN...",
    [
        JSON,
        Option(
            "--emit", choices=("c", "rust"), help="Print the modules' blocks as host structs with explicit padding."
        ),
        Option("--prefix", value="TEXT", help="With --emit, start the name of each type with this."),
        Option("--pipeline", help="Merge the modules' stages into one pipeline layout, and check that they fit."),
        Option("--entry", value="NAME", help="With --pipeline, take only these entry points. May be repeated."),
        SPEC,
        OPTIONAL_OUTPUT,
        NEVER_VALIDATING,
        *TARGET,
    ],
    details="The module need not be legal, and is not validated. With --pipeline, a conflict gives exit status 1.",
)
