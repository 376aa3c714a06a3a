"""The work that DXC leaves to its optimizer. The expected bindings are those of DXC's own output, without -fcgl."""

import re
from pathlib import Path

import pytest

import spirula
from support import oracles
from support.commands import spirula as command

INPUTS = Path(__file__).parent / "inputs"
ARRAY, PAIR = ((INPUTS / f"{name}.spvasm").read_text() for name in ("flatten-resource-array", "combined-image-sampler"))
FLATTENED = ["0.0 SAMPLED_IMAGE 1", "0.1 SAMPLED_IMAGE 1", "0.2 SAMPLED_IMAGE 1", "0.3 SAMPLER 1"]
WHOLE = ["0.0 SAMPLED_IMAGE 3", "0.3 SAMPLER 1"]
ATTRIBUTE = "[[vk::combinedImageSampler]]"


def bindings(module):
    assert oracles.validate(module, "vulkan1.1") is None
    return [
        f"{row.set}.{row.binding} {row.type} {row.count}" for row in spirula.reflect(module).entry_points[0].bindings
    ]


def built(text, **options):
    result = spirula.build(oracles.assemble(text, "vulkan1.1"), target_env="vulkan1.1", **options)
    return bindings(result.binary), " ".join(result.warnings)


@pytest.mark.parametrize("level", ["O0", "O", "Os"])
def test_debug_info_is_followed(level):
    assert built(ARRAY, level=level, strip_debug=True) == (FLATTENED, "")
    assert built(PAIR, level=level, rebind={"1.0": "2.5"}) == (["2.5 COMBINED_IMAGE_SAMPLER 1"], "")


def test_opt_follows_it_when_it_legalizes():
    done = command("opt", "--legalize-hlsl", "-o", "-", stdin=oracles.assemble(ARRAY, "vulkan1.1"))
    assert bindings(done.data) == FLATTENED


def test_an_array_stays_if_the_flag_was_not_given():
    assert built(ARRAY.replace(" -fspv-flatten-resource-arrays", "")) == (WHOLE, "")
    assert built(ARRAY, disable=["descriptor-scalar-replacement"]) == (WHOLE, "")


def test_numbers_alone_only_get_a_warning():
    silent = re.sub("OpModuleProcessed.*", "", ARRAY)
    rows, warning = built(silent)
    assert rows == WHOLE and "add --descriptor-scalar-replacement" in warning
    assert built(silent, passes=["descriptor-scalar-replacement"]) == (FLATTENED, "")
    assert built(silent.replace("Binding 3", "Binding 4"))[1] == ""


@pytest.mark.parametrize(
    "written", ["", f"/* {ATTRIBUTE} */", f"// {ATTRIBUTE}\n", f"\n#ifdef X\n{ATTRIBUTE}\n#endif\n"]
)
def test_a_shared_binding_alone_only_gets_a_warning(written):
    unsure = PAIR.replace(ATTRIBUTE, written)
    rows, warning = built(unsure)
    assert rows == ["1.0 SAMPLED_IMAGE 1"] and "add --convert-to-sampled-image 1:0" in warning
    assert built(unsure, convert_to_sampled_image=["1:0"]) == (["1.0 COMBINED_IMAGE_SAMPLER 1"], "")
