"""HTML in which text is escaped unless it is known to be markup, so that no name from a module can become any."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from spirula._core.errors import printable


class Markup:
    def __init__(self, html: str) -> None:
        self.html = html


Content = Markup | str | int | None | Iterable["Content"]


def render(content: Content) -> str:
    if isinstance(content, Markup):
        return content.html
    if isinstance(content, str):
        return escape("\n".join(map(printable, content.split("\n"))), quote=False)
    if isinstance(content, int):
        return f"{content:,}"
    return "" if content is None else "".join(map(render, content))


def tag(selector: str, *children: Content, **attributes: str | int | float | None) -> Markup:
    """`selector` is the element and its classes, as in `td.number`. An attribute that is None is left out."""
    name, *classes = selector.split(".")
    pairs = {"class": " ".join(filter(None, classes)) or None, **attributes}
    spelled = "".join(
        f' {key.replace("_", "-")}="{escape(printable(str(value)))}"'
        for key, value in pairs.items()
        if value is not None
    )
    return Markup(f"<{name}{spelled}>{render(children)}</{name}>")


def table(headings: Sequence[str], rows: Iterable[Sequence[Content]]) -> Markup:
    """A heading that starts with `#` has a column of numbers."""
    styles = [".number" if heading.startswith("#") else "" for heading in headings]
    head = tag("tr", [tag(f"th{style}", text.lstrip("#")) for style, text in zip(styles, headings, strict=True)])
    body = [tag("tr", [tag(f"td{style}", cell) for style, cell in zip(styles, row, strict=True)]) for row in rows]
    return tag("div.scroll", tag("table", tag("thead", head), tag("tbody", body)))


def prose(text: str) -> Content:
    """A message, with what it has in backquotes set as code."""
    return [tag("code", part) if index % 2 else part for index, part in enumerate(text.split("`"))]
