"""Random pointer programs are cut into two modules that call each other, then linked, legalized and run."""

import re

import pytest

import spirula
from support import cases, oracles

FUNCTION = re.compile(r"^(%\d+) = OpFunction .*?^OpFunctionEnd\n", re.M | re.S)
OWN_VARIABLE = re.compile(r"^((%\d+) = OpVariable %\d+ (?:Private|Workgroup)).*", re.M)


def half(binary, side):
    """Side 0 has the entry point, the variables and every other function. Each side imports the rest."""
    text = oracles.disassemble(binary, raw_id=True, header=False, indent=False)
    main = re.search(r"OpEntryPoint \w+ (%\d+)", text)[1]
    linkage = {match[2]: "Import" if side else "Export" for match in OWN_VARIABLE.finditer(text)}
    declarations, definitions = [], []
    for index, function in enumerate(FUNCTION.finditer(text)):
        if function[1] == main:
            definitions += [] if side else [function[0]]
        elif index % 2 == side:
            linkage[function[1]] = "Export"
            definitions.append(function[0])
        else:
            linkage[function[1]] = "Import"
            declarations.append(re.split(r"%\d+ = OpLabel", function[0])[0] + "OpFunctionEnd\n")
    head = FUNCTION.sub("", text)
    if side:
        head = re.sub(r"^Op(EntryPoint|ExecutionMode).*", "", OWN_VARIABLE.sub(r"\1", head), flags=re.M)
    notes = "".join(f'OpDecorate {name} LinkageAttributes "{name[1:]}" {kind}\n' for name, kind in linkage.items())
    text = "OpCapability Linkage\n" + head.replace("OpDecorate", notes + "OpDecorate", 1)
    text += "".join(declarations + definitions)
    defined = set(re.findall(r"^(%\d+) =", text, re.M))
    text = re.sub(r"^Op(?:Name|Decorate) (%\d+).*", lambda line: line[0] * (line[1] in defined), text, flags=re.M)
    return oracles.assemble(text, f"spv1.{binary[5]}")


@pytest.mark.parametrize("case", [cases.generated(level, seed) for level in range(4) for seed in range(3)], ids=str)
def test_a_split_program_keeps_its_results(case, runner):
    def rejoin(binary):
        linked = spirula.link([half(binary, 1), half(binary, 0)], target_env=case.env)
        return spirula.legalize(linked, target_env=case.env)

    case.check(rejoin, runner)
