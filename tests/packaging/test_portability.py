"""What can be checked on one platform of how the product would fare on the others."""

import ast
import shlex
import tomllib

from support import commands, oracles
from support.cases import ROOT

# What Python's manual marks as available only on Unix, or only on Linux.
UNIX_MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}
UNIX_NAMES = {
    "os": "chown fchmod fork getuid geteuid getpgid killpg mkfifo nice pread pwrite sched_getaffinity setsid uname "
    "wait wait3 wait4 O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK WNOHANG",
    "signal": "alarm pause setitimer pthread_sigmask SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGQUIT SIGUSR1 SIGWINCH",
}


def unix_only(source):
    """The names that it uses without asking `hasattr` first."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names} & UNIX_MODULES
        elif isinstance(node, ast.ImportFrom):
            found |= {node.module} & UNIX_MODULES
            found |= {alias.name for alias in node.names} & set(UNIX_NAMES.get(node.module, "").split())
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            is_guarded = f'hasattr({node.value.id}, "{node.attr}")' in source
            if node.attr in UNIX_NAMES.get(node.value.id, "").split() and not is_guarded:
                found.add(node.attr)
    return found


def test_the_product_uses_nothing_that_only_unix_has():
    assert unix_only("import fcntl, os\nfrom signal import SIGKILL\nos.fork()") == {"fcntl", "SIGKILL", "fork"}
    found = {path: unix_only(path.read_text(encoding="utf-8")) for path in (ROOT / "src/spirula").rglob("*.py")}
    assert len(found) > 100
    assert {path.name: names for path, names in found.items() if names} == {}


def test_the_command_that_cibuildwheel_tries_each_wheel_with(tmp_path, monkeypatch):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["cibuildwheel"]
    program, *words = [word.format(project=ROOT) for word in shlex.split(settings["test-command"])]
    monkeypatch.chdir(tmp_path)
    assert program == "spirula" and commands.spirula(*words).status == 0
    assert oracles.validate((tmp_path / "built/blur.comp.spv").read_bytes(), "vulkan1.2") is None
