import runpy

import pytest

from spirula._core.cli.commands import SUMMARIES
from support import cases

GENERATOR = runpy.run_path(str(cases.ROOT / "tools/generate_command_docs.py"))


@pytest.mark.parametrize("path", GENERATOR["PAGES"], ids=lambda path: path.name)
def test_pages_follow_the_declarations(path):
    page = path.read_text(encoding="utf-8")
    assert page == GENERATOR["regenerated"](page), "run `make command-docs`"


def test_every_command_has_a_section():
    page = GENERATOR["PAGES"][0].read_text(encoding="utf-8")
    assert [name for name in SUMMARIES if f"## {name}\n\n<!-- generated: {name} -->" not in page] == []
