"""Reads the files under tests/validate/rules: valid modules whose comments say how to break them.

    ;=== vulkan1.2 --scalar-block-layout        starts a module, and names its environment and flags
    %sum = OpIAdd %int %a %b
    ;! RULE: %sum = OpIAdd %int %a %half        replaces the last ordinary line
    ;+ RULE: OpNop // OpNop                     adds lines here
    ;- RULE                                     removes the last ordinary line

Each comment is one case, whose valid twin is the module as it stands. Comments that say `RULE#TAG` with the same rule
and tag make one case together. `RULE+OTHER` expects both rules, and `ok` expects none. `RULE [ENV --FLAG...]` gives a
case its own environment, flags or both; with no edit, write `;+ RULE [vulkan1.0]`. The module is assembled for its own
environment unless the case names a `spv1.N`, or another version with `as=ENV`.
"""

import dataclasses
import functools
import re
from pathlib import Path

from support import oracles

FOLDER = Path(__file__).resolve().parents[1] / "validate" / "rules"
# Assembly has no way to write a header, so test_header.py triggers the first. spirv-as has no names for the
# others, which are in formats/test_unknown.py.
TRIGGERED_IN_BINARY = {"id-bound", "unknown-feature", "unknown-enumerant"}
_EDIT = re.compile(r";([!+-]) ([a-z0-9+-]+)(#\S*?)?(?: \[(.*?)\])?(?::\s*(.*))?$")


@dataclasses.dataclass
class RuleCase:
    name: str
    rules: set
    text: str
    env: str
    flags: tuple
    assembled_for: str

    @property
    def binary(self):
        return oracles.assemble(self.text, self.assembled_for)

    @property
    def options(self):
        return target_options(self.env, self.flags)


def target_options(env, flags=()):
    """spirv-val's flags as Spirula's keywords."""
    options = {"target_env": env, "limits": {}}
    for flag in flags:
        name, _, value = flag[2:].partition("=")
        if name.startswith("max-"):
            options["limits"][name[4:]] = int(value)
        else:
            options[name.replace("-", "_")] = tuple(map(int, value.split(":"))) if value else True
    return options


def _module_cases(file, header_line, settings, numbered_lines):
    base, edits = [], {}
    for number, line in numbered_lines:
        if not line.startswith((";!", ";+", ";-")):
            base += [line] if line and not line.startswith(";") else []
            continue
        match = _EDIT.match(line)
        assert match, f"{file}:{number}: can't read this edit"
        action, rules, tag, own_settings, text = match.groups()
        edit = (number, action, len(base) - 1, (own_settings or "").split(), (text or "").replace(" // ", "\n"))
        edits.setdefault((rules, tag or number), []).append(edit)
    env, *flags = settings
    yield RuleCase(f"{file}:{header_line}:twin", set(), "\n".join(base), env, tuple(flags), env)
    for (rules, _), group in edits.items():
        lines, added, own = base[:], [""] * len(base), []
        for _, action, index, own_settings, text in group:
            own += own_settings
            if action == "+":
                added[index] += "\n" + text
            else:
                lines[index] = text
        own_env = next((word for word in own if not word.startswith(("--", "as="))), env)
        version = next((word[3:] for word in own if word.startswith("as=")), own_env if own_env[:3] == "spv" else env)
        yield RuleCase(
            f"{file}:{group[0][0]}:{rules}",
            set(rules.split("+")) - {"ok"},
            "\n".join(line + extra for line, extra in zip(lines, added, strict=True)),
            own_env,
            (*flags, *(word for word in own if word.startswith("--"))),
            version,
        )


@functools.cache
def load(folder=FOLDER):
    cases = []
    for path in sorted(folder.rglob("*.spvasm")):
        modules = []
        for number, line in enumerate(map(str.strip, path.read_text().splitlines()), 1):
            if line.startswith(";==="):
                modules.append((number, line.split()[1:], []))
            elif modules:
                modules[-1][2].append((number, line))
        for module in modules:
            cases += _module_cases(path.stem, *module)
    return cases
