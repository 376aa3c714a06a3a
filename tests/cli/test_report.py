from html.parser import HTMLParser

import pytest

from support import reports


class Page(HTMLParser):
    """Each element as its name, attributes and text."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(html)
        assert self._open == []

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, "text": "", **dict(attrs)})
        if tag != "meta":
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for element in self._open:
            element["text"] += data

    def texts(self, tag):
        return [element["text"] for element in self.elements if element["tag"] == tag]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return reports.write_report(tmp_path_factory.mktemp("report"))


@pytest.fixture(scope="module")
def page(path):
    return Page(path.read_text(encoding="utf-8"))


def test_is_self_contained(page):
    assert not {element["tag"] for element in page.elements} & {"script", "link", "img", "iframe", "object"}
    assert all(element.get("href", "#").startswith("#") and "src" not in element for element in page.elements)
    assert not any(word in page.texts("style")[0] for word in ("url(", "@import"))


def test_names_stay_text(page, path):
    assert not [key for element in page.elements for key in element if key.startswith("on")]
    for tag in ("h3", "td", "figcaption", "title", "pre"):
        assert any(reports.MARKUP[:30] in text for text in page.texts(tag)), tag
    assert "\x1b" not in path.read_text(encoding="utf-8")


def test_byte_map(page):
    spans = [
        (element["class"].split()[0], element["title"])
        for element in page.elements
        if "style" in element and "title" in element
    ]
    assert list(dict.fromkeys(spans))[: len(reports.CAMERA_MAP)] == reports.CAMERA_MAP


def test_has_every_part(page, path):
    layout, _, illegal, broken = page.texts("section")
    sizes = [(path.parent / name / "a-layout.spv").stat().st_size for name in ("in", "out")]
    assert f"{sizes[0]:,} → {sizes[1]:,}" in layout
    assert all(part in layout for part in ("UNIFORM_BUFFER", "workgroup 8", "Legal as it was", "OpFunctionCall"))
    assert "because" in illegal
    assert "truncated" in broken
    assert "shade" in page.texts("text")


def test_is_the_same_on_a_rebuild(path):
    first = path.read_bytes()
    assert reports.write_report(path.parent).read_bytes() == first
