"""The tour shows what the code does, and the worked example of a new pass works."""

import re
import runpy
import shutil

import pytest

import spirula
from spirula._core.formats.reader import read_module
from support import cases, elsewhere, oracles, sketches
from support.generators import cfggen

TOUR = runpy.run_path(str(cases.ROOT / "tools/generate_tour.py"))
PASS = "hoist-arithmetic"


def test_tour():
    page = TOUR["PAGE"].read_text(encoding="utf-8")
    source = TOUR["source_in"](page)
    stages = TOUR["listings"](source)
    assert [match[2] for match in TOUR["LISTING"].finditer(page)] == list(stages), "give each stage a listing"
    assert page == TOUR["regenerated"](page), "run `make tour`"
    built = spirula.build(spirula.assemble(source)).binary
    assert f"({len(built)} bytes)" in stages["bytes out"]
    assert oracles.validate(built, "vulkan1.3") is None


@pytest.mark.parametrize("page", ["tour.md", "architecture.md"])
def test_named_files_exist(page):
    text = (cases.ROOT / "docs" / page).read_text(encoding="utf-8")
    named = set(re.findall(r"`([\w/]+(?:\.py|/))`", re.sub(r"(?s)### A pass.*?### ", "", text)))
    homes = [cases.ROOT, cases.ROOT / "src/spirula/_core"]
    assert named
    assert sorted(name for name in named if not any((home / name).exists() for home in homes)) == []


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A copy of the source with the example applied, and the example's case."""
    page = (cases.ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\*\*\d\. .*?`(\S+)`.*?^```\w+\n(.*?)^```", page, re.M | re.S)
    (new_file, code), (table_file, row), (case_file, case) = steps
    root = tmp_path_factory.mktemp("example")
    shutil.copytree(cases.ROOT / "src/spirula", root / "src/spirula")
    core = root / "src/spirula/_core"
    assert not (core / new_file).exists()
    (core / new_file).write_text(code, encoding="utf-8")
    table = (core / table_file).read_text(encoding="utf-8")
    for context, added in re.findall(r"^ (.*\n)((?:\+.*\n)+)", row, re.M):
        assert table.count(context) == 1, context
        table = table.replace(context, context + re.sub(r"(?m)^\+", "", added))
    (core / table_file).write_text(table, encoding="utf-8")
    (root / case_file).parent.mkdir(parents=True)
    (root / case_file).write_text(case, encoding="utf-8")
    return root / "src", cases.CaseFile(root / case_file)


def test_the_example_passes_its_case(extended, runner):
    source, case = extended
    calls = [("optimize", case.module, options) for options in (case.options, {"level": "O0"})]
    hoisted, untouched = elsewhere.call_all(source, calls)
    case.check(lambda _: hoisted, runner)
    case.check_same_behaviour(hoisted, runner)
    assert case.failures(untouched, runner)


def test_the_example_keeps_the_behaviour_of_generated_control_flow(extended, runner):
    modules = [cfggen.program(seed) for seed in range(40)]
    options = {"target_env": cfggen.ENV, "level": "O0"}
    promoted = [with_products(spirula.optimize(each, passes=["memory", "control"], **options)) for each in modules]
    outputs = elsewhere.call_all(extended[0], [("optimize", each, {"passes": [PASS], **options}) for each in promoted])
    new_preheaders = 0
    for seed, (before, after) in enumerate(zip(promoted, outputs, strict=True)):
        assert oracles.validate(after, cfggen.ENV) is None, seed
        if added := block_count(after) - block_count(before):
            new_preheaders += added
            buffers = cfggen.buffers(seed)
            assert runner.run(after, buffers=buffers) == runner.run(before, buffers=buffers), seed
    assert new_preheaders


AFTER_A_BREAK = """
%main = function %void ()
%x = read 0
OpBranch %first
%first = OpLabel
%i = OpPhi %uint %u0 %main_entry %j %latch
%j = OpIAdd %uint %i %u1
%stays = OpULessThan %bool %j %x
OpLoopMerge %second %latch None
OpBranchConditional %stays %latch %break
%break = OpLabel
OpBranch %second
%latch = OpLabel
OpBranch %first
%second = OpLabel
%sum = OpPhi %uint %u0 %break %next %second
%square = OpIMul %uint %j %j
%next = OpIAdd %uint %sum %square
%goes_on = OpULessThan %bool %next %u100
OpLoopMerge %done %second None
OpBranchConditional %goes_on %second %done
%done = OpLabel
write 1 %next
OpReturn
end
"""


def test_a_break_block_is_no_preheader(extended, runner):
    """Invocations that break on different trips don't run it together, as they do the loop that follows."""
    call = ("optimize", sketches.assemble(AFTER_A_BREAK), {"level": "O0", "passes": [PASS]})
    [output] = elsewhere.call_all(extended[0], [call])
    text = oracles.disassemble(output, indent=False)
    first_merge = re.search(r"OpLoopMerge (%\w+)", text)[1]
    assert re.search(rf"{first_merge} = OpLabel\n(.*OpPhi.*\n)?.*OpIMul.*\nOpBranch ", text), text
    assert runner.run(output, buffers={"0.0": [7, 0]}) == {"0.0": [7, 147]}


def with_products(binary):
    """Each loop gets something to hoist."""
    text = oracles.disassemble(binary)
    factor = re.search(r"(%\w+) = OpConstant %uint ", text)[1]
    text = re.sub("OpLoopMerge", lambda at: f"%product{at.start()} = OpIMul %uint {factor} {factor}\n{at[0]}", text)
    return oracles.assemble(text, cfggen.ENV)


def block_count(binary):
    return sum(len(function.blocks) for function in read_module(binary).functions)
