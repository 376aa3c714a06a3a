"""Optimize shaders one at a time through a persistent worker: `python worker_client.py OUT_FOLDER SHADER...`.

It doesn't import Spirula. A client in any other language does the same: start the worker once, then write a line of
JSON for each job and read a line back.
"""

import json
import subprocess
import sys
from pathlib import Path

if len(sys.argv) < 3:
    sys.exit("usage: python worker_client.py OUT_FOLDER SHADER...")
folder, *shaders = map(Path, sys.argv[1:])
if len({shader.stem for shader in shaders}) < len(shaders):
    sys.exit("two of the shaders would have the same output; their names must differ before the last suffix")
folder.mkdir(parents=True, exist_ok=True)
failures = 0
command = [sys.executable, "-m", "spirula", "--persistent_worker"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:
    for shader in shaders:
        arguments = ["opt", "-O", str(shader), "-o", str(folder / shader.with_suffix(".spv").name)]
        print(json.dumps({"arguments": arguments, "requestId": 0}), file=worker.stdin, flush=True)
        response = json.loads(worker.stdout.readline())
        print(response["output"], end="", file=sys.stderr)
        failures += response["exitCode"] != 0
# Leaving the block closes the worker's input, which ends it.
sys.exit(1 if failures else 0)
