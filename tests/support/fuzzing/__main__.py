"""Fuzzes the readers and everything behind them. The first findings of each kind are saved in WORK/findings."""

import argparse
import faulthandler
import os
import random
import resource
import sys
import time
import zlib
from collections import Counter
from pathlib import Path

_MEMORY = 3 << 30
_MAX_TRIAL_BYTES = 30_000
_TRIALS_A_SEED = 20
_HOPELESS_SECONDS = 600
_SAVED_OF_A_KIND = 20  # One message may have several causes.


class Campaign:
    def __init__(self, arguments, peer):
        self.arguments, self.peer = arguments, peer
        self.counts, self.gists = Counter(), Counter()
        self.start = self.last_finding = self.last_summary = time.monotonic()

    def attempt(self, data):
        from support.fuzzing.trial import Trial

        # Compiled code can crash, or loop without looking at signals. That ends the campaign, and this is the cause.
        (self.arguments.work / "latest.trial").write_bytes(data)
        faulthandler.dump_traceback_later(_HOPELESS_SECONDS, exit=True)
        trial = Trial(data, self.peer, patience=5 if self.arguments.unguided else 30)
        self.counts.update(trials=1, valid=trial.is_valid, built=trial.is_built, findings=len(trial.findings))
        for finding in trial.findings:
            self.last_finding = time.monotonic()
            self.gists[finding.gist] += 1
            if (count := self.gists[finding.gist]) <= _SAVED_OF_A_KIND:
                path = self.arguments.work / "findings" / f"{zlib.crc32(finding.gist.encode()):08x}-{count}.trial"
                path.write_bytes(data)
                path.with_suffix(".spv").write_bytes(trial.module)
                path.with_suffix(".txt").write_text(ascii(finding.gist) + "\n" + finding.details, errors="replace")
                print(f"{path}: {finding.gist!a}", flush=True)
        if time.monotonic() - self.last_summary > 60:
            self.summarize()
        return trial

    def summarize(self):
        now = self.last_summary = time.monotonic()
        counts = ", ".join(f"{count} {what}" for what, count in self.counts.items())
        times = f"{now - self.start:.0f} s ({time.process_time():.0f} of CPU), {now - self.last_finding:.0f} s"
        print(f"{times} without a finding: {counts}", flush=True)

    def finish_if_due(self):
        if time.monotonic() - self.start > 60 * self.arguments.minutes:
            self.summarize()
            self.peer.__exit__()
            os._exit(bool(self.gists))  # libFuzzer would report SystemExit as a crash.

    def run_unguided(self, corpus):
        """Mutants that still build are mutated further. Choosing a feature first keeps rare ones in play."""
        from support.fuzzing.corpus import by_extension, by_opcode
        from support.fuzzing.damage import damage

        generator = random.Random(self.arguments.seed)
        trials = [path.read_bytes() for path in sorted(corpus.iterdir())]
        groupings = [by_opcode(trials), by_extension(trials), [trials]]
        while True:
            data = generator.choice(generator.choice(generator.choice(groupings)))
            for _ in range(_TRIALS_A_SEED):
                mutant = damage(data, generator)
                data = mutant if self.attempt(mutant).is_built else data
                self.finish_if_due()

    def run_guided(self, corpus):
        import atheris

        from support.fuzzing.damage import damage

        def mutate(data, max_size, seed):
            return atheris.Mutate(data, max_size) if seed % 20 == 0 else damage(data, random.Random(seed))[:max_size]

        def attempt(data):
            self.attempt(data)
            self.finish_if_due()

        flags = [f"-max_len={_MAX_TRIAL_BYTES}", f"-seed={self.arguments.seed}", "-verbosity=0", "-rss_limit_mb=0"]
        flags += ["-reload=0", "-cross_over=0", f"-artifact_prefix={self.arguments.work}/"]
        atheris.Setup([sys.argv[0], *flags, str(corpus)], attempt, custom_mutator=mutate)
        atheris.Fuzz()


def _instrument():
    """Import the product with coverage counters, but for the tables, whose lookups would only slow it down."""
    import importlib
    import pkgutil

    import atheris

    import spirula._core.grammar.specs

    with atheris.instrument_imports(include=["spirula"]):
        for module in pkgutil.walk_packages(spirula.__path__, "spirula."):
            if not any(part in module.name for part in ("__main__", ".cli", ".report", "dtypes")):
                importlib.import_module(module.name)


def _fill(corpus, folders):
    from support.fuzzing import corpus as sources

    trials = [] if any(corpus.iterdir()) else sources.own_trials()
    for data in trials + [data for folder in folders for data in sources.trials_in(folder)]:
        if len(data) <= _MAX_TRIAL_BYTES:
            (corpus / f"{zlib.crc32(data):08x}").write_bytes(data)


def main():
    parser = argparse.ArgumentParser(prog="python -m support.fuzzing", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="more binaries to start from")
    parser.add_argument("--work", type=Path, default=Path("out/fuzz"), help="where the corpus and the findings go")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--unguided", action="store_true", help="do without atheris, as the compiled build must")
    parser.add_argument("--replay", nargs="+", type=Path, metavar="TRIAL", help="only try these saved findings again")
    arguments = parser.parse_args()
    if not arguments.unguided and not arguments.replay:
        _instrument()
    from support.mutation.peer import Peer

    corpus = arguments.work / "corpus"
    for folder in (corpus, arguments.work / "findings"):
        folder.mkdir(parents=True, exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    with Peer() as peer:
        if arguments.replay:
            campaign = Campaign(arguments, peer)
            return int(any([campaign.attempt(path.read_bytes()).findings for path in arguments.replay]))  # noqa: C419
        _fill(corpus, arguments.folders)
        campaign = Campaign(arguments, peer)
        return campaign.run_unguided(corpus) if arguments.unguided else campaign.run_guided(corpus)


if __name__ == "__main__":
    sys.exit(main())
