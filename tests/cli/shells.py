"""Completion in zsh and fish, which `make test-shells` runs."""

import os
import pty
import select
import subprocess

import pytest

from support.commands import spirula

LINES = [
    ("spirula bui", "build"),
    ("spirula opt in.spv --strip-d", "--strip-debug"),
    ("spirula val --format g", "gnu"),
    ("spirula-opt --inline=no", "--inline=none"),
]
LINE_EDITOR_IS_UP = b"\x1b[?2004h"


@pytest.mark.parametrize(("line", "word"), LINES)
def test_fish(program, folder, line, word):
    script = "function spirula; end; function spirula-opt; end\n"  # fish completes only for programs that exist.
    script += f"{spirula('completion', 'fish').out}complete -C '{line}'"
    env = {"HOME": str(folder()), "PATH": os.environ["PATH"]}
    done = subprocess.run([program("fish"), "--no-config"], input=script, capture_output=True, text=True, env=env)
    assert done.stdout.split("\t")[0].strip() == word


def read_until(terminal, text):
    screen = b""
    while text not in screen and select.select([terminal], [], [], 20)[0]:
        screen += os.read(terminal, 4096)
    return screen


@pytest.mark.parametrize(("line", "word"), LINES)
def test_zsh(program, folder, line, word):
    start = 'autoload compinit; compinit -u -D\nspirula() { print -r "<$*>" }; spirula-opt() { spirula $@ }\n'
    root = folder({".zshrc": start + spirula("completion", "zsh").out})
    outside, inside = pty.openpty()
    env = {"ZDOTDIR": str(root), "TERM": "xterm", "PATH": os.environ["PATH"]}
    streams = {"stdin": inside, "stdout": inside, "stderr": inside}
    with subprocess.Popen([program("zsh"), "-d", "-i"], **streams, env=env, start_new_session=True) as shell:
        read_until(outside, LINE_EDITOR_IS_UP)
        os.write(outside, f"{line}\t\r".encode())
        screen = read_until(outside, b">\r\n")
        shell.kill()
    assert f"{word}>".encode() in screen
