"""`spirula cfg`."""

from __future__ import annotations

from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.shared import NEVER_VALIDATING, OPTIONAL_OUTPUT, TARGET, target_options
from spirula._core.cli.streams import source, write_output
from spirula._core.pipeline.boundary import make_target
from spirula._core.report.control_flow import control_flow_graph


def run(arguments: Arguments) -> None:
    target = make_target(target_options(arguments))
    functions, with_instructions = arguments.texts("--function"), arguments.flag("--instructions")
    graph = control_flow_graph(source(arguments.inputs[0]), target, functions, with_instructions=with_instructions)
    write_output(arguments.text("-o"), graph)


COMMAND = Command(
    run,
    "[IN]",
    [
        OPTIONAL_OUTPUT,
        Option("--function", value="NAME", help="Draw only this function or entry point. May be repeated."),
        Option("--instructions", help="List each block's instructions."),
        NEVER_VALIDATING,
        *TARGET,
    ],
    details="Dashed edges lead to merge blocks, and dotted ones to continue targets. To see the graph: "
    "spirula cfg shader.spv | dot -Tsvg -o shader.svg",
)
