"""spirv-val in a process of its own, since some invalid modules crash it."""

import multiprocessing
import os

from support import oracles

_PATIENCE = 20  # seconds
NO_VERDICT = object()  # it crashed or hung


class Peer:
    def __init__(self):
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop()

    def verdicts(self, modules):
        """For each of the seeds or mutants: spirv-val's error, None if it is valid, or NO_VERDICT."""
        found = []
        while len(found) < len(modules):
            if self._process is None:
                self._start()
            try:
                self._pipe.send([(each.binary, each.env, each.flags) for each in modules[len(found) :]])
                while len(found) < len(modules) and self._pipe.poll(_PATIENCE):
                    found.append(self._pipe.recv())
            except (EOFError, ConnectionError):
                pass
            if len(found) < len(modules):
                found.append(NO_VERDICT)
                self._stop()
        return found

    def _start(self):
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._pipe.recv()  # so that a peer that can't start is an error, and not a run of crashes

    def _stop(self):
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def _serve(pipe):
    pipe.send(oracles.version())
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # its last words
    while True:
        try:
            batch = pipe.recv()
        except EOFError:
            return
        for binary, env, flags in batch:
            pipe.send(oracles.validate(binary, env, *flags))
