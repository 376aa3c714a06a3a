"""The comments in which a case states its expectations. `docs/development.md` lists them.

As a command, this makes one case file of each NAME.spvasm that has the judge's NAME.json beside it.
"""

from __future__ import annotations

import argparse
import difflib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from support import judge, oracles

DEFAULT_ENV = "vulkan1.2"
_OF_THE_DISPATCH = ("entry", "groups", "push", "spec")
_WITH_A_KEY = ("buffer", "expect", "reflect")
NAMES = (
    *("env", "model", "flags", "options", "modes"),
    *("contains", "lacks", "never", "count", "keeps", "words", "runs", "verdict"),
    *_OF_THE_DISPATCH,
    *_WITH_A_KEY,
)
_LINE = re.compile(r"^(?://|;) ?([a-z]+)(?: (\S+))?:(?: (.*))?$", re.M)


def words_in(text: str) -> list[int | None]:
    return [None if word == "_" else int(word, 0) for word in text.split()]


class Directives:
    def __init__(self, text: str) -> None:
        self._lines = []
        for name, key, value in _LINE.findall(text):
            if name in NAMES and bool(key) == (name in _WITH_A_KEY):
                self._lines.append((name, key, value))
            elif near := difflib.get_close_matches(name, NAMES, 1, 0.8):
                # Taken for prose, a misspelt expectation would never fail.
                raise ValueError(f"{f'{name} {key}'.strip()!r} is no directive; see `{near[0]}` in docs/development.md")

    def all(self, name: str) -> list[str]:
        return [value for found, _, value in self._lines if found == name]

    def first(self, name: str, default: str) -> str:
        return [*self.all(name), default][0]

    def _by_key(self, name: str) -> dict[str, str]:
        """A long value may continue under the same name and key."""
        values: dict[str, str] = {}
        for found, key, value in self._lines:
            if found == name:
                values[key] = f"{values.get(key, '')} {value}"
        return values

    def for_judge(self) -> dict[str, Any]:
        """What `judge.py` checks, in its form. The patterns are left to `CaseFile`, which asks more of them."""
        expected = {"env": self.first("env", DEFAULT_ENV), "keeps": " ".join(self.all("keeps")).split()}
        if entries := self._by_key("reflect"):
            expected["reflect"] = {name: json.loads(text) for name, text in entries.items()}
        if self.all("expect"):
            expected["run"] = self._dispatch()
        elif unused := [name for name in ("buffer", *_OF_THE_DISPATCH) if self.all(name)]:
            raise ValueError(f"`{unused[0]}` needs an `expect`")
        return expected

    def _dispatch(self) -> dict[str, Any]:
        pairs = [pair.split("=") for pair in self.first("spec", "").split()]
        return {
            "entry": self.first("entry", "main"),
            "groups": words_in(self.first("groups", "1 1 1")),
            "push": words_in(self.first("push", "")),
            "spec": {spec_id: int(bits, 0) for spec_id, bits in pairs},
            "buffers": {key: words_in(text) for key, text in self._by_key("buffer").items()},
            "expect": {key: words_in(text) for key, text in self._by_key("expect").items()},
        }


def _spelt(words: list[int | None]) -> str:
    return " ".join("_" if word is None else hex(word) if word >= 1 << 24 else str(word) for word in words)


def _on_one_line(pattern: str) -> str:
    """Editors drop a space at the end of a line."""
    return re.sub(" $", "[ ]", pattern.replace("\n", r"\n"))


def _from_judge(expected: Mapping[str, Any], module: bytes) -> Iterator[str]:
    if expected["env"] != DEFAULT_ENV:
        yield f"env: {expected['env']}"
    if expected.get("keeps"):
        yield f"keeps: {' '.join(expected['keeps'])}"
    for pattern in expected.get("contains", []):
        yield f"contains: {_on_one_line(pattern)}"
    for pattern in expected.get("lacks", []):
        is_in_input = re.search(pattern, oracles.disassemble(module, indent=False), re.M)
        yield f"{'lacks' if is_in_input else 'never'}: {_on_one_line(pattern)}"
    for entry, reflection in expected.get("reflect", {}).items():
        yield f"reflect {entry}: {json.dumps(reflection)}"
    run = expected.get("run", {})
    if run.get("entry", "main") != "main":
        yield f"entry: {run['entry']}"
    if run.get("groups", [1, 1, 1]) != [1, 1, 1]:
        yield f"groups: {_spelt(run['groups'])}"
    if run.get("push"):
        yield f"push: {_spelt(run['push'])}"
    if run.get("spec"):
        yield "spec: " + " ".join(f"{spec_id}={_spelt([bits])}" for spec_id, bits in run["spec"].items())
    for name, buffers in (("buffer", run.get("buffers", {})), ("expect", run.get("expect", {}))):
        for key, words in buffers.items():
            yield from (f"{name} {key}: {_spelt(words[at : at + 16])}" for at in range(0, len(words), 16))


def convert(source: Path, folder: Path) -> Path:
    """Write the pair as one file in `folder`, with the directives after its opening comment."""
    lines = list(_from_judge(*judge.load_case(source)))
    if "opt" in folder.resolve().parts[-2:]:
        lines.insert(0, "modes: all")
    text = source.read_text(encoding="utf-8")
    end = re.match(r"(;.*\n)*", text).end()
    case = folder / source.name
    folder.mkdir(parents=True, exist_ok=True)
    case.write_text(text[:end] + "".join(f"; {line}\n" for line in lines) + text[end:], encoding="utf-8")
    return case


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path, metavar="NAME.spvasm")
    parser.add_argument("folder", type=Path, help="where the cases go, such as tests/cases/opt/memory")
    arguments = parser.parse_args()
    for source in arguments.sources:
        try:
            print(convert(source, arguments.folder))
        except judge.Failure as failure:
            parser.exit(1, f"{source}: {failure}\n")


if __name__ == "__main__":
    main()
