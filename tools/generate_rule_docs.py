"""Rewrites the generated parts of docs/rules.md from the validator's rules and the grammar.

A part stands between `<!-- generated: NAME -->` and `<!-- end -->`, where NAME is a key of `_PARTS`.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from spirula._core.grammar.specs import (
    NO_VERSION,
    InstructionSpec,
    all_opcodes,
    extended_set_of,
    instruction,
    is_extended,
    operand_kind,
)
from spirula._core.validate.engine.rule import Rule
from spirula._core.validate.families import every_family
from spirula._core.validate.instructions import pointers

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
STANDALONE_VUIDS = re.sub(r"#.*", "", Path(__file__).with_name("standalone_vuids.txt").read_text()).split()
_PART = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.S)
_RULES = [rule for family in every_family() for rule in family.rules]


def regenerated(page: str) -> str:
    return _PART.sub(lambda part: f"{part[1]}{_PARTS[part[2]]()}\n{part[3]}", page)


def _table(rules: list[Rule]) -> str:
    rows = ["| rule | what must hold | VUIDs |", "|---|---|---|"]
    for rule in rules:
        marks = " †" * rule.fixable + " ‡" * rule.stops_passes
        vuids = ", ".join(vuid.removeprefix("VUID-") for vuid in rule.vuids.split())
        rows.append(f"| `{rule.name}`{marks} | {rule.summary} | {vuids} |")
    return "\n".join(rows)


def _errors() -> str:
    sections = [(family.title, [rule for rule in family.rules if not rule.spec_only]) for family in every_family()]
    return "\n\n".join(f"### {title}\n\n{_table(rules)}" for title, rules in sections if rules)


def _warnings() -> str:
    return _table([rule for rule in _RULES if rule.spec_only])


def _paragraph(lead: str, names: Iterable[str]) -> str:
    return textwrap.fill(f"{lead} {', '.join(names)}.", 120, break_on_hyphens=False, break_long_words=False)


def _unchecked_vuids() -> str:
    checked = {vuid for rule in _RULES for vuid in rule.vuids.split()}
    unchecked = [vuid for vuid in STANDALONE_VUIDS if vuid not in checked]
    total = len(STANDALONE_VUIDS)
    if not unchecked:
        return f"All {total} StandaloneSpirv VUIDs are checked."
    return _paragraph(
        f"Of the {total} StandaloneSpirv VUIDs, {total - len(unchecked)} are checked. These aren't:", unchecked
    )


def _origin(spec: InstructionSpec) -> str | None:
    """The extension or extended set that brings an instruction; None for one of the core."""
    if is_extended(spec.opcode):
        return extended_set_of(spec.opcode).name.rstrip(".")
    needs = spec.availability
    capabilities = [operand_kind("Capability").enumerant(value) for value in needs.capabilities]
    names = needs.extensions + [name for each in capabilities if each for name in each.availability.extensions]
    return names[0] if names and needs.version == NO_VERSION else None


def _unchecked_extensions() -> str:
    families = [family for family in every_family() if family is not pointers.FAMILY]  # that one only refuses pointers
    checks = [each for family in families for each in family.instruction_checks]
    checked = {code for check, opcodes in checks if check is not pointers.check_no_logical_pointers for code in opcodes}
    states: dict[str, set[bool]] = {}
    for spec in map(instruction, all_opcodes()):
        origin = _origin(spec)
        if origin and (spec.operands or spec.has_type) and spec.group != "Annotation":
            states.setdefault(origin, set()).add(spec.opcode in checked)
    states["DebugInfo"] |= {False}  # Its one check looks at few of the operands.
    return "\n\n".join(
        _paragraph(lead, sorted(name for name, state in states.items() if state == wanted))
        for lead, wanted in (("Checked in part:", {True, False}), ("Not checked:", {False}))
    )


_PARTS = {"errors": _errors, "warnings": _warnings, "vuids": _unchecked_vuids, "extensions": _unchecked_extensions}

if __name__ == "__main__":
    PAGE.write_text(regenerated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
