"""Qualcomm's weighted sampling, box filters, block matching and extended gathers."""

from __future__ import annotations

from spirula._core.grammar import Capability, Decoration, op
from spirula._core.grammar.specs import spell
from spirula._core.hints import Final
from spirula._core.ir.nodes import NOTHING, Inst
from spirula._core.semantics.images import SPARSE
from spirula._core.validate.engine.context import Context
from spirula._core.validate.engine.family import Family
from spirula._core.validate.instructions.faults import wrong_operand
from spirula._core.validate.instructions.pointers import check_no_logical_pointers
from spirula._core.validate.instructions.shapes import UNKNOWN, known_value
from spirula._core.validate.instructions.signatures import STRICT_OPERAND, declare

FAMILY: Final[Family] = Family("Image processing")
_DECORATION: Final = FAMILY.rule(
    "processing-texture",
    "Weights and the blocks to match are loaded from variables with their decorations.",
)
_OTHER_USE: Final = FAMILY.rule("processing-texture-use", "A texture with such a decoration serves nothing else.")
_GATHER_MODE: Final = FAMILY.rule(
    "gather-mode", "OpImageGatherQCOM has a mode from 0 to 3, and that mode's capability."
)

_MATCHES: Final = [
    op.ImageBlockMatchSSDQCOM, op.ImageBlockMatchSADQCOM, op.ImageBlockMatchGatherSSDQCOM,
    op.ImageBlockMatchGatherSADQCOM,
]  # fmt: skip
_WINDOW_MATCHES: Final = [op.ImageBlockMatchWindowSSDQCOM, op.ImageBlockMatchWindowSADQCOM]
_ORDINARY_USES: Final = [
    *range(op.ImageSampleImplicitLod, op.ImageQuerySamples + 1),
    *SPARSE.opcodes,
    op.ImageGatherQCOM,
]
# The operands of OpSampledImage.
_TEXTURE: Final = 0
_SAMPLER: Final = 1
_MODE: Final = 3  # of OpImageGatherQCOM
_LAST_MODE: Final = 3

# fmt: off
declare(FAMILY, STRICT_OPERAND, [
    ("_ <- TypeSampledImage, float[2], TypeSampledImage", [op.ImageSampleWeightedQCOM]),
    ("_ <- TypeSampledImage, float[2], float[2]", [op.ImageBoxFilterQCOM]),
    ("_ <- TypeSampledImage, uint[2], TypeSampledImage, uint[2], uint[2]", _MATCHES + _WINDOW_MATCHES),
])
# fmt: on


def _source(handle: Inst, part: int) -> Inst:
    """The pointer that the texture or the sampler of a handle is loaded through, or NOTHING."""
    load = handle.args[part] if handle.op == op.SampledImage else handle
    return load.pointer if load.op == op.Load else NOTHING


def _expect_decoration(context: Context, inst: Inst, operand: int, part: int, kind: int) -> None:
    if context.is_sound(inst) and not _source(inst.args[operand], part).has_decoration(kind):
        demand = f"be loaded from a variable that is decorated {spell('Decoration', kind)}"
        wrong_operand(context, _DECORATION, inst, operand, demand)


def _check_weights(context: Context, inst: Inst) -> None:
    _expect_decoration(context, inst, 2, _TEXTURE, Decoration.WeightTextureQCOM)


def _check_blocks(context: Context, inst: Inst) -> None:
    for operand in (0, 2):
        _expect_decoration(context, inst, operand, _TEXTURE, Decoration.BlockMatchTextureQCOM)
        if inst.op in _WINDOW_MATCHES:
            _expect_decoration(context, inst, operand, _SAMPLER, Decoration.BlockMatchSamplerQCOM)


def _check_ordinary_use(context: Context, inst: Inst) -> None:
    for kind in (Decoration.WeightTextureQCOM, Decoration.BlockMatchTextureQCOM, Decoration.BlockMatchSamplerQCOM):
        is_texture = _source(inst.args[0], _TEXTURE).has_decoration(kind)
        if is_texture or _source(inst.args[0], _SAMPLER).has_decoration(kind):
            demand = f"not come from a variable that is decorated {spell('Decoration', kind)}"
            wrong_operand(context, _OTHER_USE if is_texture else STRICT_OPERAND, inst, 0, demand)
            return


def _check_gather_mode(context: Context, gather: Inst) -> None:
    mode = known_value(gather.args[_MODE])
    needed = Capability.ImageGatherLinearQCOM if mode == 0 else Capability.ImageGatherExtendedModesQCOM
    if mode > _LAST_MODE:
        wrong_operand(context, _GATHER_MODE, gather, _MODE, f"be from 0 to {_LAST_MODE}")
    elif mode != UNKNOWN and not context.has(needed):
        context.report(_GATHER_MODE, gather, f"mode {mode} needs the capability {spell('Capability', needed)}", _MODE)
    elif not gather.args[_MODE].is_constant:
        wrong_operand(context, STRICT_OPERAND, gather, _MODE, "be a constant")


FAMILY.on(check_no_logical_pointers, op.ImageSampleWeightedQCOM, op.ImageBoxFilterQCOM, *_MATCHES, *_WINDOW_MATCHES)
FAMILY.on(_check_weights, op.ImageSampleWeightedQCOM)
FAMILY.on(_check_blocks, *_MATCHES, *_WINDOW_MATCHES)
FAMILY.on(_check_ordinary_use, *_ORDINARY_USES)
FAMILY.on(_check_gather_mode, op.ImageGatherQCOM)
