"""`spirula opt`."""

from __future__ import annotations

from spirula._core.cli import peer_flags, spec_defaults
from spirula._core.cli.optimizer_flags import OPTIMIZING, optimizer_options
from spirula._core.cli.options import Arguments, Command, Option
from spirula._core.cli.rewrite_flags import REWRITING
from spirula._core.cli.shared import LEGALIZING, OUTPUT, SKIP_VALIDATION, TARGET
from spirula._core.cli.streams import source, write_output
from spirula._core.errors import InternalError, UsageError
from spirula._core.hints import TYPE_CHECKING
from spirula._core.ir.module import Module
from spirula._core.pipeline.boundary import ApiCall
from spirula._core.pipeline.keywords import BuildOptions
from spirula._core.pipeline.optimization import Optimization
from spirula._core.pipeline.steps import work_on

if TYPE_CHECKING:
    from spirula._core.cli.pass_watcher import PassWatcher
    from spirula._core.pipeline.legalization import Legalization

_WATCHING = {
    "--validate-after-all": "Validate after each pass, and name the first that breaks the module.",
    "--print-all": "List the module on standard error after each pass that changes it.",
    "--time-report": "Show the time that each pass took.",
}
# Like a pass flag, each of these asks spirv-opt for that one job and no more.
_SINGLE_JOBS = ("--strip-debug", "--strip-nonsemantic", "--strip-reflect", "--freeze-spec-const", spec_defaults.FLAG)


def run(arguments: Arguments) -> None:
    actions = [action for option, _ in arguments.given for action in peer_flags.ACTIONS.get(option, ())]
    keywords = _options(arguments, actions)
    legalization = _legalization(arguments, actions, keywords)
    asked = Optimization(keywords, legalization.target if legalization else None)
    defaults = spec_defaults.given_in(arguments)
    watcher = _watcher(arguments, asked)
    with ApiCall():
        original, module, legal, optimization = work_on(
            source(arguments.inputs[0]), asked.target, lambda binary: _read(binary, asked, legalization)
        )
        with optimization.trusting(original, legalizes=legalization is not None):
            if defaults:
                optimization.spec_defaults = spec_defaults.as_bits(module, defaults)
            if watcher:
                watcher.finished("reading")
            try:
                _warn(optimization.apply(module, watcher.finished if watcher else None))
            except InternalError as failure:
                if watcher and watcher.errors:
                    optimization.blame_input(legal, failure, watcher.errors)
                raise
            binary, written = optimization.write(module, legal)
            if written is not None:
                written.release()  # A persistent worker would have to collect it.
            assurance = optimization.verify(legal, binary)
            _warn(assurance.warnings)
            if assurance.is_before_rewrites:
                _warn((f"the output is {assurance.wording}; what those changed is not verified",))
    if watcher and arguments.flag("--time-report"):
        watcher.finished("writing")
        watcher.show_times()
    write_output(arguments.text("-o"), binary)


def _options(arguments: Arguments, actions: list[str]) -> BuildOptions:
    options = optimizer_options(arguments)
    given = [option for option, _ in arguments.given]
    if any(option in peer_flags.ACTIONS or option in REWRITING or option.names[0] in _SINGLE_JOBS for option in given):
        options.setdefault("level", "O0")
    passes = [action for action in actions if action not in (peer_flags.LEGALIZE, peer_flags.INLINE_ALL)]
    options["passes"] = [*options.get("passes", ()), *passes]
    if peer_flags.INLINE_ALL in actions and options.setdefault("inline", "all") != "all":
        raise UsageError(f"--inline-entry-points-exhaustive contradicts --inline={options['inline']}; leave one out")
    if arguments.flag("--strip-reflect"):
        options["strip_nonsemantic"] = True
    options["freeze_spec_constants"] = arguments.flag("--freeze-spec-const")
    return options


def _legalization(arguments: Arguments, actions: list[str], keywords: BuildOptions) -> Legalization | None:
    if peer_flags.LEGALIZE in actions:
        from spirula._core.pipeline.legalization import Legalization

        return Legalization(keywords)
    if any(map(arguments.flag, ("--allow-copies", "--debug-values", "--no-debug-values"))):
        raise UsageError("--allow-copies, --debug-values and --no-debug-values need --legalize-hlsl")
    return None


def _watcher(arguments: Arguments, optimization: Optimization) -> PassWatcher | None:
    if not any(map(arguments.flag, _WATCHING)):
        return None
    from spirula._core.cli.pass_watcher import PassWatcher

    validates, prints = arguments.flag("--validate-after-all"), arguments.flag("--print-all")
    return PassWatcher(optimization.target, validates=validates, prints=prints)


def _read(
    binary: bytes, optimization: Optimization, legalization: Legalization | None
) -> tuple[bytes, Module, bytes, Optimization]:
    """The binary as it came, its legal form as a module and as a binary, and what to do with that."""
    with optimization.trusting(binary, legalizes=legalization is not None):
        if legalization is None:
            return binary, optimization.read(binary), binary, optimization
        legal = legalization.run(binary)
    _warn((*[str(change) for change in legal.changes if change.is_warning], *legal.assurance.warnings))
    own = optimization.for_legalized(legal)
    _warn(tuple(own.doubts))
    return binary, legal.module, legal.binary, own


def _warn(warnings: tuple[str, ...]) -> None:
    for warning in warnings:
        from spirula._core.cli.terminal import say

        say(warning, "warning")


COMMAND = Command(
    run,
    "[IN]",
    [
        OUTPUT,
        Option("-Oconfig", value="FILE", help="Read more flags from a file, where # starts a comment."),
        *LEGALIZING,
        SKIP_VALIDATION,
        *[Option(name, help=help) for name, help in _WATCHING.items()],
        *OPTIMIZING,
        Option("--strip-reflect", help="The same as --strip-nonsemantic.", group=peer_flags.GROUP),
        Option(
            "--freeze-spec-const", help="Freeze every specialization constant at its default.", group=peer_flags.GROUP
        ),
        Option(
            spec_defaults.FLAG,
            value='"ID:VALUE ..."',
            help="Change the defaults of those of these specialization constants that the module has. Numbers are as "
            "in assembly, so 010 is 8. What is no number there is read as for --spec.",
            group=peer_flags.GROUP,
        ),
        *peer_flags.ACTIONS,
        *TARGET,
    ],
    details="The default is -O. With a pass, rewrite or strip flag and no level, only that job is done, "
    "as in spirv-opt. The input must be valid, except with --legalize-hlsl.",
    expand=peer_flags.expand_config_files,
    refusals=peer_flags.REFUSALS,
)
