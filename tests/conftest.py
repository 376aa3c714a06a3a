import importlib.util

import pytest
from hypothesis import HealthCheck, settings

from support import cases, oracles
from support.vkrun import Runner

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--require-compiled", action="store_true", help="fail unless the compiled build is under test")


def pytest_sessionstart(session):
    if session.config.getoption("--require-compiled") and not importlib.util.find_spec("spirula__mypyc"):
        pytest.exit("the installed Spirula is plain Python; it takes a C compiler, or use `make quick`", returncode=1)
    try:
        for name in ("spirv-val", "glslang"):
            oracles.tool(name)
    except oracles.MissingOracle as error:
        pytest.exit(str(error), returncode=1)


@pytest.fixture(scope="session")
def runner():
    """Lavapipe, in one worker process for the whole run."""
    with Runner() as lavapipe:
        yield lavapipe


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds other projects' test files."""
    if not (cases.SHARED / "corpus").is_dir():
        pytest.skip("../shared is absent")
    return cases.SHARED
