import os
import re
import subprocess

import pytest

from support import oracles
from support.commands import PROGRAM
from support.commands import spirula as command

HOSTILE = 'OpName %a "\x1b]0;title\x07 \x9b \udc9b \r \u202e" %a = OpTypeInt 32 0'


def test_as_writes_out_spv_like_spirv_as(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "%9 = OpTypeVoid\n"
    assert command("as", "--target-env", "vulkan1.1", "--preserve-numeric-ids", "-", stdin=text.encode()).status == 0
    assert (tmp_path / "out.spv").read_bytes() == oracles.assemble(text, "vulkan1.1", preserve_numeric_ids=True)


def test_as_points_at_the_mistake(tmp_path):
    path = tmp_path / "a.spvasm"
    path.write_text("OpNop\nOpCapability \x1bShader\n")
    outcome = command("as", path, "-o", tmp_path / "a.spv")
    assert outcome.status == 1 and f"{path}:2:14" in outcome.err and "\x1b" not in outcome.err
    assert not (tmp_path / "a.spv").exists()


def test_a_listing_in_a_pipe_keeps_its_strings(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    binary = oracles.assemble(HOSTILE)
    assert command("as", "-o", "-", stdin=command("dis", stdin=binary).data).data == binary


def test_colour_adds_nothing_but_colour():
    binary = oracles.assemble('OpName %a "x ; \\" 5" %a = OpTypeInt 32 0')
    coloured = command("dis", "--no-color", "--color", stdin=binary).out
    assert '\x1b[32m"x ; \\" 5"\x1b[0m' in coloured and "\x1b[31m32\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == command("dis", "--color", "--no-color", stdin=binary).out


@pytest.mark.parametrize("flags", [[], ["--no-color"], ["-o", "TERMINAL"]])
def test_strings_send_no_control_codes_to_a_terminal(flags):
    screen, terminal = os.openpty()
    words = [os.ttyname(terminal) if flag == "TERMINAL" else flag for flag in flags]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*PROGRAM, "dis", *words], input=oracles.assemble(HOSTILE), stdout=terminal, env=env, check=True)
    shown = ""
    while "OpTypeInt" not in shown:
        shown += os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert ("\x1b[" in shown) == (not flags)
    assert "\\x1b]0;title\\x07" in shown
    assert re.sub(r"\x1b\[[\d;]*m|\r\n", "", shown).isprintable()


FLOW = r"""
    OpName %f "say \"hi\"\\ &lt; \\N" OpName %head "head" OpName %g "other(i1;"
    %void = OpTypeVoid %int = OpTypeInt 16 1 %bool = OpTypeBool %sig = OpTypeFunction %void
    %n = OpUndef %int %c = OpUndef %bool
    %f = OpFunction %void None %sig
    %10 = OpLabel OpBranch %head
    %head = OpLabel OpLoopMerge %13 %12 None OpBranchConditional %c %12 %13
    %12 = OpLabel OpSwitch %n %head -1 %13 2 %13
    %13 = OpLabel OpReturn
    OpFunctionEnd
    %g = OpFunction %void None %sig %20 = OpLabel OpReturn OpFunctionEnd
"""


def test_cfg_draws_every_edge_and_quotes_names():
    graph = command("cfg", stdin=oracles.assemble(FLOW, preserve_numeric_ids=True)).out
    edges = re.findall(r'(\d+) -> (\d+)(?: \[label="([^"]*)")?', graph)
    assert edges == [
        ("10", "2", ""),
        ("2", "12", "true"),
        ("2", "13", "false"),
        ("2", "13", "merge"),
        ("2", "12", "continue"),
        ("12", "2", "default"),
        ("12", "13", "-1, 2"),
    ]
    assert r'label="say \"hi\"\\ &amp;lt; \\N";' in graph


def test_cfg_picks_functions_by_name():
    graph = command("cfg", "--function", "other", "--instructions", stdin=FLOW.encode()).out
    assert graph.count("subgraph") == 1 and r'"OpReturn\l"' in graph
    outcome = command("cfg", "--function", "absent", stdin=FLOW.encode())
    assert outcome.status == 2 and "other(i1;" in outcome.err
