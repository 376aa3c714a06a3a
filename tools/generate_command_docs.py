"""Rewrites the generated parts of the manual's pages about commands, from the commands' declarations.

A part stands between `<!-- generated: NAME -->` and `<!-- end -->`. NAME is a command, or a key of `_TABLES`.
"""

from __future__ import annotations

import re
from itertools import groupby
from pathlib import Path

from spirula._core.cli import peer_flags, rewrite_flags
from spirula._core.cli.commands import SUMMARIES, load_command
from spirula._core.cli.helptext import option_rows, usage
from spirula._core.cli.shared import TARGET_GROUP
from spirula._core.optimize.passes import all_passes

PAGES = [
    Path(__file__).parents[1] / "docs" / f"{name}.md"
    for name in ("commands", "moving-from-spirv-tools", "optimizer", "rewrites")
]
_PART = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.S)
_SHOWN_ONCE = (TARGET_GROUP, peer_flags.GROUP, rewrite_flags.GROUP)


def regenerated(page: str) -> str:
    return _PART.sub(lambda part: f"{part[1]}{_TABLES.get(part[2], _command)(part[2])}\n{part[3]}", page)


def _prose(text: str) -> str:
    pieces = text.split("`")
    pieces[::2] = [re.sub(r"(?<![\w-])(--[a-z][\w=-]*|-[a-zA-Z]\w?\b|-(?= ))", r"`\1`", piece) for piece in pieces[::2]]
    return "`".join(pieces)


def _table(headings: tuple[str, str], rows: list[tuple[list[str], str]]) -> str:
    cells = [(", ".join(f"`{name}`" for name in names), _prose(text)) for names, text in rows]
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in [headings, ("---", "---"), *cells]]
    return "\n".join(f"| {line} |" for line in lines)


def _flags(rows: list[tuple[list[str], str]]) -> str:
    return _table(("flag", "what it does"), rows)


def _command(name: str) -> str:
    command = load_command(name)
    parts = [f"{SUMMARIES[name]}.", f"```text\n{usage(name, command)}\n```"]
    for paragraph in filter(None, command.details.split("\n\n")):
        parts.append(f"```text\n{paragraph}\n```" if paragraph.startswith("  ") else _prose(paragraph))
    rows = [row for group, rows in option_rows(command).items() if group not in _SHOWN_ONCE for row in rows]
    if rows := [row for row in rows if not {"--help", "--version"} & set(row[0])]:
        parts.append(_flags(rows))
    return "\n\n".join(parts)


def _refusals(_: str) -> str:
    rows = []
    for name in SUMMARIES:
        for reason, flags in groupby(load_command(name).refusals.items(), lambda pair: pair[1]):
            first, *rest = (flag for flag, _ in flags)
            rows.append(([f"{name} {first}", *rest], f"{reason[0].upper()}{reason[1:]}."))
    return _table(("flag", "why"), rows)


def _pipeline(_: str) -> str:
    lines = ["| pass | sweep | what it does |", "| --- | --- | --- |"]
    for row in all_passes():
        sweeps = ", ".join(f"`{name}`" for name in row.sweeps) or ("on request" if row.when is None else "")
        lines.append(f"| `{row.name}` | {sweeps} | {_prose(row.summary)} |")
    return "\n".join(lines)


_TABLES = {
    "pipeline": _pipeline,
    "overview": lambda _: "\n".join(
        [
            "| command | job |",
            "| --- | --- |",
            *(f"| [`{name}`](#{name}) | {text} |" for name, text in SUMMARIES.items()),
        ]
    ),
    "target": lambda _: _flags(option_rows(load_command("val"))[TARGET_GROUP]),
    "passes": lambda _: _flags(option_rows(load_command("opt"))[peer_flags.GROUP]),
    "rewrites": lambda _: _flags(option_rows(load_command("opt"))[rewrite_flags.GROUP]),
    "refusals": _refusals,
}

if __name__ == "__main__":
    for path in PAGES:
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8")
