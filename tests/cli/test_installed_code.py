"""A build trusts neither the outputs nor the workers of other code, whatever its version number."""

import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import spirula as api
from spirula._core.pipeline.builder import Builder, Products
from support.commands import spirula, spirula_process

PACKAGE = Path(api.__file__).parent


class Copy:
    """Another install of the Spirula under test."""

    def __init__(self, root):
        shutil.copytree(PACKAGE, root / "spirula")
        self.libraries = [Path(shutil.copy(path, root)) for path in PACKAGE.parent.glob("spirula__mypyc*")]
        self.source = root / "spirula/_core/api/build.py"
        self.env = {**os.environ, "PYTHONPATH": str(root)}

    def edit(self):
        """So that neither the size nor the time of modification shows it."""
        times = self.source.stat()
        self.source.write_bytes(self.source.read_bytes().replace(b'"""', b"'''", 2))
        os.utime(self.source, ns=(times.st_atime_ns, times.st_mtime_ns))

    def call(self, *task):
        code = "import sys, pickle; f, *args = pickle.load(sys.stdin.buffer); pickle.dump(f(*args), sys.stdout.buffer)"
        reply = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(task), env=self.env)
        return pickle.loads(reply)


@pytest.fixture
def copy(tmp_path_factory):
    return Copy(tmp_path_factory.mktemp("install"))


def test_changed_code_builds_again(folder, shader, copy):
    folder({"a.spv": shader})

    def is_built():
        done = spirula_process("build", "a.spv", "-o", "out", env=copy.env)
        assert done.status == 0, done.err
        return "1 built" in done.err

    assert [is_built(), is_built()] == [True, False]
    copy.edit()
    assert [is_built(), is_built()] == [True, False]
    for library in copy.libraries:
        library.write_bytes(library.read_bytes() + b"\0")
        assert is_built()


def test_a_worker_needs_the_same_source_but_not_the_same_files(folder, shader, copy):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *task):
            return super().submit(copy.call, *task)

    with Elsewhere(1) as executor:
        assert api.build_all({"a": shader}, "same", executor=executor)[0].status == "built"
        copy.edit()
        assert "other code" in str(api.build_all({"a": shader}, "other", executor=executor)[0].error)
    assert os.listdir() == ["same"]


def test_a_skipped_input_shows_its_warnings_again(folder, shader, monkeypatch):
    warnings = ("copied `é \udcff` in and out", "two\nlines")
    made = Builder({}).products(shader)
    monkeypatch.setattr(Builder, "products", lambda *_: Products(made.binary, made.reflection, 1, warnings, warnings))
    record = folder({"a.spv": shader}) / "out/.spirula-cache"
    first, second = (spirula("build", "a.spv", "-o", "out").err.splitlines() for _ in range(2))
    assert "1 unchanged" in second[-1] and "warning: copied" in second[0]
    assert first[:-1] == second[:-1]
    assert api.build_all("a.spv", "out") == [api.BuiltFile("a.spv", "out/a.spv", "unchanged", warnings=warnings)]
    record.write_bytes(record.read_bytes().rpartition(b" ")[0])
    assert api.build_all("a.spv", "out")[0].status == "built"
