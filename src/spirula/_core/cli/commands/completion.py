"""`spirula completion`: scripts that list every command and flag, so that pressing Tab starts no interpreter."""

from __future__ import annotations

from spirula._core.cli.commands import SUMMARIES, load_command
from spirula._core.cli.options import Arguments, Command, Option, suggestion
from spirula._core.cli.streams import write_output
from spirula._core.errors import UsageError

# The commands that are also installed as programs of their own, such as `spirula-opt`.
_PROGRAMS = ("as", "dis", "link", "opt", "val")

_BASH = """\
_spirula() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command=${COMP_WORDS[1]} words=
    local program=${COMP_WORDS[0]##*/}
    if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD-2]}; fi
    if [[ $program == spirula-* ]]; then command=${program#spirula-}; elif ((COMP_CWORD == 1)); then command=; fi
    case "$command $previous $current" in
@CASES@
    esac
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _spirula @PROGRAMS@
"""


def run(arguments: Arguments) -> None:
    shell = arguments.inputs[0]
    if shell not in _SCRIPTS:
        raise UsageError(f"no completion for {shell!r}{suggestion(shell, _SCRIPTS) or '; choose bash, zsh or fish'}")
    write_output("-", _SCRIPTS[shell]({name: load_command(name).options for name in SUMMARIES}))


def _bash(commands: dict[str, list[Option]]) -> str:
    cases = [("' '*", [*commands, "--help", "--version"])]
    for command, options in commands.items():
        for option in options:
            if option.choices and not option.optional:
                cases.append(("|".join(f"'{command} {name} '*" for name in option.names), list(option.choices)))
        cases.append((f"'{command} '*' -'*", [name for option in options for name in option.names]))
    cases.append(("'completion completion '*", list(_SCRIPTS)))
    lines = "\n".join(f"        {pattern}) words='{' '.join(words)}' ;;" for pattern, words in cases)
    return _BASH.replace("@CASES@", lines).replace("@PROGRAMS@", _program_names())


def _zsh(commands: dict[str, list[Option]]) -> str:
    lines = [
        f"#compdef {_program_names()}",
        "_spirula() {",
        "    local command=${service#spirula-}",
        "    if [[ $service == spirula ]]; then",
        "        if ((CURRENT == 2)); then",
        f"            local -a names=({' '.join(_quoted(f'{name}:{text}') for name, text in SUMMARIES.items())})",
        "            _describe command names",
        "            return",
        "        fi",
        "        command=$words[2]; shift words; ((CURRENT--))",
        "    fi",
        "    case $command in",
    ]
    for command, options in commands.items():
        specs = [_zsh_spec(name, option) for option in options for name in option.names]
        specs.append(f"1:shell:({' '.join(_SCRIPTS)})" if command == "completion" else "*:input:_files")
        lines.append(f"        {command}) _arguments {' '.join(map(_quoted, specs))} ;;")
    lines += [
        "    esac",
        "}",
        f'if [[ $funcstack[1] == _spirula ]]; then _spirula "$@"; else compdef _spirula {_program_names()}; fi',
    ]
    return "\n".join(lines) + "\n"


def _zsh_spec(name: str, option: Option) -> str:
    description = _first_sentence(option.help).replace("[", "\\[").replace("]", "\\]")
    if not option.value:
        return f"*{name}[{description}]"
    joiner = "=-" if option.optional else "=" if len(name) > 2 else ""
    return f"*{name}{joiner}[{description}]:value:" + (f"({' '.join(option.choices)})" if option.choices else "_files")


def _fish(commands: dict[str, list[Option]]) -> str:
    lines = []
    for command, options in commands.items():
        lines.append(f"complete -c spirula -f -n __fish_use_subcommand -a {command} -d {_quoted(SUMMARIES[command])}")
        for option in options:
            words = [
                f"-l {name[2:]}" if name.startswith("--") else f"{'-s' if len(name) == 2 else '-o'} {name[1:]}"
                for name in option.names
            ]
            if option.value and not option.optional:
                words.append(f"-x -a {_quoted(' '.join(option.choices))}" if option.choices else "-r")
            spec = " ".join([*words, "-d", _quoted(_first_sentence(option.help))])
            lines.append(f"complete -c spirula -n '__fish_seen_subcommand_from {command}' {spec}")
            if command in _PROGRAMS:
                lines.append(f"complete -c spirula-{command} {spec}")
    lines.append(f"complete -c spirula -f -n '__fish_seen_subcommand_from completion' -a '{' '.join(_SCRIPTS)}'")
    return "\n".join(lines) + "\n"


def _program_names() -> str:
    return " ".join(["spirula", *(f"spirula-{name}" for name in _PROGRAMS)])


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].rstrip(".")


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"


_SCRIPTS = {"bash": _bash, "zsh": _zsh, "fish": _fish}
COMMAND = Command(
    run,
    "SHELL",
    [],
    details="SHELL is bash, zsh or fish. Add its line to the shell's start-up file:\n\n"
    '  eval "$(spirula completion bash)"\n'
    '  eval "$(spirula completion zsh)"      # after compinit\n'
    "  spirula completion fish | source",
)
