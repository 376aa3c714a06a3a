"""Calls the Spirula of a source tree, which this process may not have imported."""

import os
import pickle
import subprocess
import sys

_PROGRAM = """
import pickle, sys, spirula
assert spirula.__file__.startswith(sys.argv[1]), spirula.__file__
calls = pickle.load(sys.stdin.buffer)
pickle.dump([getattr(spirula, name)(module, **options) for name, module, options in calls], sys.stdout.buffer)
"""


def call_all(source_folder, calls):
    """The result of each (name of a public function, module, keywords)."""
    done = subprocess.run(
        [sys.executable, "-c", _PROGRAM, str(source_folder)],
        input=pickle.dumps(calls),
        capture_output=True,
        env={**os.environ, "PYTHONPATH": str(source_folder)},
    )
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)
