"""The whole page: totals, a table of the modules, and a section for each."""

from __future__ import annotations

import json
import os
from collections import Counter
from importlib.resources import files

import spirula
from spirula._core.api.disassemble import disassemble
from spirula._core.batch.building import BuiltFile
from spirula._core.errors import SpirulaError
from spirula._core.formats.reader import read_module
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, read_source
from spirula._core.pipeline.steps import load_binary
from spirula._core.report.calls import call_graph, instruction_count
from spirula._core.report.interface import entry_point
from spirula._core.report.markup import Content, Markup, prose, render, table, tag

# A browser must still open the page of a large batch, so the modules share a budget of listed lines.
_LISTED_LINES = 400_000
_LONGEST_LINE = 1000
_FEWEST_LINES_EACH = 40
_CHANGES_UNFOLDED = 4
_MOST_MODULES_UNFOLDED = 3
_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)


class Report:
    """`add` each of `count` results once its outputs are written. `settings` are the flags to show under the title."""

    def __init__(self, count: int, target: Target, settings: list[str]) -> None:
        self._target = target
        self._settings = settings
        self._lines_each = max(_FEWEST_LINES_EACH, _LISTED_LINES // (4 * count or 1))
        self._is_unfolded = count <= _MOST_MODULES_UNFOLDED
        self._results: list[BuiltFile] = []
        self._sections: list[Markup] = []

    def add(self, result: BuiltFile, source: bytes | SpirulaError) -> None:
        with ApiCall():
            if result.error or isinstance(source, SpirulaError):
                body: Content = tag("pre.error", str(result.error or source))
            else:
                body = self._module(result, load_binary(source, self._target))
        self._sections.append(tag("section", tag("h2", result.input), body, id=f"m{len(self._results)}"))
        self._results.append(result)

    def html(self) -> str:
        style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
        head = tag("head", Markup(_HEAD), tag("title", "Spirula build report"), tag("style", Markup(style)))
        title = tag("header", tag("h1", "Spirula build report"), [tag("span.chip", text) for text in self._settings])
        footer = tag("footer", f"Spirula {spirula.__version__}")
        body = tag("body", title, self._totals(), self._overview(), self._sections, footer)
        return f"<!DOCTYPE html>\n{render(tag('html', head, body, lang='en'))}\n"

    def _totals(self) -> Markup:
        built = [result for result in self._results if not result.error]
        before, after = sum(result.input_size for result in built), sum(result.output_size for result in built)
        failed = len(self._results) - len(built)
        return tag(
            "div.totals",
            _figure("Built", len(built)),
            _figure("Legalized", sum(bool(result.changes) for result in built)),
            _figure("Failed", tag("span.bad", failed) if failed else 0),
            _comparison("Bytes", before, after),
        )

    def _overview(self) -> Markup:
        largest = max([1, *(max(result.input_size, result.output_size) for result in self._results)])
        rows = [_overview_row(index, result, largest) for index, result in enumerate(self._results)]
        return tag("nav", table(["Module", "", "#Bytes before", "#After", "#Change", ""], rows))

    def _module(self, result: BuiltFile, before: bytes) -> Content:
        after = read_source(result.output)
        reflection = json.loads(read_source(os.path.splitext(result.output)[0] + ".json"))
        old, new = read_module(before), read_module(after)
        (old_declarations, old_code), (new_declarations, new_code) = self._listings(before), self._listings(after)
        return [
            tag(
                "div.totals",
                _comparison("Bytes", len(before), len(after)),
                _comparison("Instructions in functions", _instructions(old), _instructions(new)),
                _comparison("Functions", len(old.functions), len(new.functions)),
            ),
            _changes(result.changes),
            [entry_point(entry, reflection["data_types"]) for entry in reflection["entry_points"]],
            _before_and_after(
                "Call graph", "div.wrapping", call_graph(old), call_graph(new), is_open=self._is_unfolded
            ),
            _before_and_after("Listing of the functions", "div.pair", old_code, new_code, is_open=self._is_unfolded),
            _before_and_after(
                "Listing of the declarations", "div.pair", old_declarations, new_declarations, is_open=False
            ),
        ]

    def _listings(self, binary: bytes) -> tuple[Content, Content]:
        """What comes before the first function, and the rest."""
        lines = disassemble(binary, header=False, indent=False).expandtabs(4).rstrip("\n").split("\n")
        lines = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines]
        start = next((n for n, line in enumerate(lines) if line.split(" ", 3)[1:3] == ["=", "OpFunction"]), len(lines))
        return self._listing(lines[:start]), self._listing(lines[start:])

    def _listing(self, lines: list[str]) -> Content:
        left_out = len(lines) - self._lines_each
        note = tag("p.quiet", left_out, prose(" more lines; `spirula dis` prints them all.")) if left_out > 0 else None
        return [tag("pre", "\n".join(lines[: self._lines_each]), tabindex=0), note]


def _before_and_after(title: str, container: str, before: Content, after: Content, *, is_open: bool) -> Markup:
    pair = tag(container, tag("div", tag("h4", "Before"), before), tag("div", tag("h4", "After"), after))
    return tag("details", tag("summary", title), pair, open="" if is_open else None)


def _overview_row(index: int, result: BuiltFile, largest: int) -> list[Content]:
    link = tag("a", result.input, href=f"#m{index}")
    if result.error:
        return [link, tag("span.chip.bad", "failed"), None, None, None, None]
    sizes = {"before": result.input_size, "after": result.output_size}
    bars = tag("div.bars", [tag(f"div.{when}", style=f"width:{size / largest:.1%}") for when, size in sizes.items()])
    status = tag("span.chip.notable", "legalized") if result.changes else None
    return [link, status, *sizes.values(), _change(*sizes.values()), bars]


def _changes(changes: tuple[str, ...]) -> Content:
    if not changes:
        return tag("p.quiet", "Legal as it was.")
    items = [
        tag("li", prose(change), tag("i", f" ({count:,} times)") if count > 1 else None)
        for change, count in Counter(changes).items()
    ]
    rest = items[_CHANGES_UNFOLDED:]
    folded = tag("details", tag("summary", len(rest), " more"), tag("ul", rest)) if rest else None
    return tag("div.changes", tag("h3", "What was legalized"), tag("ul", items[:_CHANGES_UNFOLDED]), folded)


def _instructions(module: Module) -> int:
    return sum(map(instruction_count, module.functions))


def _figure(label: str, *value: Content) -> Markup:
    return tag("div", tag("span.label", label), tag("b", value))


def _comparison(label: str, before: int, after: int) -> Markup:
    return _figure(label, tag("span.was", before, " → "), after, " ", _change(before, after))


def _change(before: int, after: int) -> Content:
    percent = round(100 * (after - before) / before) if before else 0
    return (
        tag("small.good" if percent < 0 else "small", f"{percent:+}%".replace("-", "\N{MINUS SIGN}"))
        if percent
        else None
    )
