import runpy

from spirula._core.validate.families import every_family
from support import cases

GENERATOR = runpy.run_path(str(cases.ROOT / "tools/generate_rule_docs.py"))


def test_page_is_current():
    page = GENERATOR["PAGE"].read_text(encoding="utf-8")
    assert GENERATOR["regenerated"](page) == page, "run `make rule-docs`"


def test_rules_cite_vuids_that_exist():
    cited = {vuid for family in every_family() for rule in family.rules for vuid in rule.vuids.split()}
    assert {vuid for vuid in cited if not vuid.startswith("VUID-")} <= set(GENERATOR["STANDALONE_VUIDS"])
