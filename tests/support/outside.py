"""What an application, a driver or another stage can see of a module, read from `spirv-dis`'s listing."""

import re
import shlex

from support import oracles

_PLACES = ("DescriptorSet", "Binding", "Location", "Component", "Index", "BuiltIn", "LinkageAttributes")
_INTERNAL = ("Private", "Workgroup", "Function")


def facts(module: bytes) -> set[tuple[str, ...]]:
    """Each fact starts with its kind, and holds no id, so that those of two modules can be compared."""
    lines = oracles.disassemble(module, raw_id=True, header=False, indent=False).splitlines()
    lines = [shlex.split(line) if '"' in line else line.split() for line in lines if _is_declaration(line)]
    definitions = {words[0]: words[2:] for words in lines if words[1] == "="}
    names = {words[1]: words[2] for words in lines if words[0] == "OpName"}
    decorations: dict[str, list[list[str]]] = {}
    for words in lines:
        if words[0].startswith("OpDecorate"):
            decorations.setdefault(words[1], []).append(words[2:])

    def describe(word: str) -> str:
        own = [" ".join(each) for each in decorations.get(word, []) if each[0] in (*_PLACES, "SpecId")]
        definition = definitions.get(word, [word])
        if definition[0] == "OpVariable":
            return " ".join([definition[2], *sorted(own)])
        return " ".join(own) or definition[-1]

    found: set[tuple[str, ...]] = set()
    for result, definition in definitions.items():
        own = decorations.get(result, [])
        is_variable = definition[0] == "OpVariable" and definition[2] not in _INTERNAL
        if is_variable or any(each[0] in (*_PLACES, "SpecId") for each in own):
            subject = describe(result)
            found.add(("declared", subject))
            found |= {("decorated", subject, *map(describe, each)) for each in own}
            found |= {("named", subject, names[result])} if result in names else set()
            if subject.startswith("SpecId"):
                found.add(("default", subject, definition[0], *definition[2:]))
    entries = {words[2]: f"{words[1]} {words[3]}" for words in lines if words[0] == "OpEntryPoint"}
    for words in lines:
        if words[0] == "OpEntryPoint":
            found.add(("entry", entries[words[2]]))
            listed = [word for word in words[4:] if definitions[word][2] not in _INTERNAL]
            found |= {("listed", describe(word), entries[words[2]]) for word in listed}
        elif words[0].startswith("OpExecutionMode"):
            found.add(("mode", entries[words[1]], *map(describe, words[2:])))
    return found


def _is_declaration(line: str) -> bool:
    kinds = "EntryPoint|ExecutionMode|Name|Decorate|Variable|Constant|SpecConstant|Function "
    return bool(re.match(rf"(%\d+ = )?Op({kinds})", line))
