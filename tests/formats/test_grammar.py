import runpy
from pathlib import Path

from spirula._core.grammar import specs

ROOT = Path(__file__).parents[2]


def test_generated_tables_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    generator = runpy.run_path(str(ROOT / "tools" / "generate_grammar.py"))
    for name, text in generator["generate"]().items():
        assert (generator["GRAMMAR"] / "generated" / name).read_text() == text, name


def test_every_instruction_is_found_by_its_name():
    for opcode in specs.all_opcodes():
        spec = specs.instruction(opcode)
        if specs.is_extended(opcode):
            assert specs.extended_set_of(opcode).instruction_named(spec.name) is spec
        else:
            assert specs.core_instruction_named(spec.name) is spec
