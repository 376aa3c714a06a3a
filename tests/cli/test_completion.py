import subprocess

import pytest

from spirula._core.cli.commands import SUMMARIES
from support.commands import spirula


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("spirula ''", [*SUMMARIES, "--help", "--version"]),
        ("spirula bu", ["build"]),
        ("spirula opt in.spv --strip-d", ["--strip-debug"]),
        ("spirula val --format ''", ["text", "gnu", "json"]),
        ("spirula val --target-env = vulkan1.3", ["vulkan1.3"]),
        ("/usr/bin/spirula-opt --inline = a", ["auto", "all"]),
        ("spirula val ''", []),
    ],
)
def test_bash(program, line, expected):
    script = spirula("completion", "bash").out
    script += f"COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _spirula; echo ${{COMPREPLY[@]}}"
    done = subprocess.run([program("bash"), "--norc"], input=script, capture_output=True, text=True, check=True)
    assert done.stdout.split() == expected


def test_unknown_shell():
    assert spirula("completion", "csh").status == 2
