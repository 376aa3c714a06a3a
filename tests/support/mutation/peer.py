"""spirv-val in a process of its own, since some invalid modules crash it."""

import multiprocessing
import os

from support import oracles

_PATIENCE = 20  # seconds


class PeerCrashed(Exception):
    pass


class Peer:
    def __init__(self):
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop()

    def validate(self, binary, env, flags):
        """spirv-val's error, or None for a valid module."""
        if self._process is None:
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
            self._process.start()
            theirs.close()
        try:
            self._pipe.send((binary, env, flags))
            if self._pipe.poll(_PATIENCE):
                return self._pipe.recv()
        except (EOFError, ConnectionError):
            pass
        self._stop()
        raise PeerCrashed

    def _stop(self):
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def _serve(pipe):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # its last words
    while True:
        try:
            binary, env, flags = pipe.recv()
        except EOFError:
            return
        pipe.send(oracles.validate(binary, env, *flags))
