"""Images and samplers as users write them."""

from __future__ import annotations

import math
from collections.abc import Mapping

from spirula._core.errors import UsageError
from spirula._core.grammar import Dim, op
from spirula._core.grammar.specs import operand_kind
from spirula._core.hints import Any, Final
from spirula._core.interpret.inputs import COMPARISONS, Inputs, Picture, Sampler, level_key
from spirula._core.interpret.shapes import LEAF, MemoryShape
from spirula._core.interpret.texels import (
    CHANNELS,
    channel_widths,
    coordinate_count,
    filtered_axes,
    format_of,
    require_texel_type,
    stored_channel,
)
from spirula._core.interpret.typed import from_user
from spirula._core.ir.nodes import Inst
from spirula._core.semantics.floats import from_float

_MAX_TEXELS: Final = 1 << 24
_IMAGE_KEYS: Final = ["size", "texels", "format", "levels", "sampler"]
_SAMPLER_KEYS: Final = [
    "filter", "mag_filter", "min_filter", "mipmap", "address", "border", "compare", "bias", "min_lod", "max_lod",
    "unnormalized",
]  # fmt: skip
_FILTERS: Final = ["nearest", "linear"]
_ADDRESS_MODES: Final = ["repeat", "mirrored-repeat", "clamp-to-edge", "clamp-to-border", "mirror-clamp-to-edge"]


def can_be_given(handle_type: Inst) -> bool:
    return handle_type.op == op.TypeImage or handle_type.op == op.TypeSampledImage or handle_type.op == op.TypeSampler


def give_handle(inputs: Inputs, key: str, handle_type: Inst, given: Any, what: str) -> None:
    """An image, a sampler, or an image with its sampler."""
    if handle_type.op == op.TypeSampler:
        inputs.samplers[key] = _sampler(given, what)
        return
    if not isinstance(given, Mapping) or "size" not in given or any(name not in _IMAGE_KEYS for name in given):
        raise UsageError(f'{what} takes {{"size": [...], "texels": [...]}}, and perhaps "format", "levels", "sampler"')
    if handle_type.op == op.TypeSampledImage:
        inputs.samplers[key] = _sampler(given.get("sampler", {}), f"the sampler of {what}")
    elif "sampler" in given:
        raise UsageError(f"{what} has no sampler of its own; give the sampler that it is used with by its name")
    image_type = handle_type if handle_type.op == op.TypeImage else handle_type.element
    for level, picture in enumerate(_levels(image_type, given, what)):
        inputs.pictures[level_key(key, level)] = picture


def _levels(image_type: Inst, given: Any, what: str) -> list[Picture]:
    require_texel_type(image_type)
    size, count = given["size"], coordinate_count(image_type)
    if not isinstance(size, list | tuple) or len(size) != count or not all(type(n) is int and n > 0 for n in size):
        raise UsageError(f"the size of {what} is a list of {count} positive numbers")
    if math.prod(size) > _MAX_TEXELS:
        raise UsageError(f"{what} has more than {_MAX_TEXELS:,} texels; give a smaller one")
    format_name = str(given.get("format", format_of(image_type)))
    if operand_kind("ImageFormat").enumerant_named(format_name) is None:
        raise UsageError(f"{format_name!r} is no SPIR-V image format; write it like Rgba8 or R32f")
    axes, further = filtered_axes(image_type), given.get("levels", [])
    has_levels = image_type.args[1].value != Dim.Buffer and not image_type.args[4].value
    most = max(size[:axes]).bit_length() - 1 if has_levels else 0
    if not isinstance(further, list | tuple) or len(further) > most:
        raise UsageError(f'"levels" of {what} lists the texels of each level after the first, and there are {most}')
    pictures: list[Picture] = []
    for level, texels in enumerate([given.get("texels", [0] * math.prod(size)), *further]):
        own = [max(extent >> level, 1) if axis < axes else extent for axis, extent in enumerate(size)]
        which = f"level {level} of {what}" if level else what
        leaf = MemoryShape(LEAF, image_type.element, 1)
        stored = [_texel(leaf, texel, format_name, which) for texel in _rows(texels, math.prod(own), which)]
        pictures.append(Picture(own, stored, image_type, format_name))
    return pictures


def _rows(texels: Any, total: int, what: str) -> Any:
    if hasattr(texels, "reshape") and texels.size % total == 0:
        return texels.reshape(total, -1).tolist()
    if not isinstance(texels, list | tuple) or len(texels) != total:
        raise UsageError(f"{what} takes a list of {total} texels, row after row")
    return texels


def _texel(leaf: MemoryShape, given: Any, format_name: str, what: str) -> list[int]:
    channels = list(given) if isinstance(given, list | tuple) else [given]
    if len(channels) > CHANNELS:
        raise UsageError(f"a texel of {what} has at most {CHANNELS} components")
    texel: list[int] = [from_user(leaf, channel, f"a texel of {what}") for channel in channels]
    texel += [0, 0, 0, from_float(1.0, leaf.type.width) if leaf.type.op == op.TypeFloat else 1][len(texel) :]
    for index, width in enumerate(channel_widths(format_name)):
        texel[index] = stored_channel(texel[index], leaf.type, format_name, width)
    if min(texel) < 0:
        raise UsageError(f"the texel {given!r} of {what} doesn't fit {format_name}")
    return texel


def _sampler(given: Any, what: str) -> Sampler:
    if not isinstance(given, Mapping) or any(name not in _SAMPLER_KEYS for name in given):
        raise UsageError(f"{what} takes an object with any of {', '.join(_SAMPLER_KEYS)}")
    sampler = Sampler()
    both = _one_of(given.get("filter", sampler.mag_filter), _FILTERS, f"the filter of {what}")
    sampler.mag_filter = _one_of(given.get("mag_filter", both), _FILTERS, f"mag_filter of {what}")
    sampler.min_filter = _one_of(given.get("min_filter", both), _FILTERS, f"min_filter of {what}")
    sampler.mipmap = _one_of(given.get("mipmap", sampler.mipmap), _FILTERS, f"mipmap of {what}")
    address = given.get("address", sampler.address)
    modes = list(address) if isinstance(address, list | tuple) and 0 < len(address) <= 3 else [address]
    sampler.address = [_one_of(mode, _ADDRESS_MODES, f"address of {what}") for mode in (modes + modes[-1:] * 2)[:3]]
    border = given.get("border", sampler.border)
    if not isinstance(border, list | tuple) or len(border) != CHANNELS:
        raise UsageError(f"the border of {what} is a list of {CHANNELS} numbers")
    sampler.border = [_number(channel, f"the border of {what}") for channel in border]
    comparison = given.get("compare", COMPARISONS[sampler.compare])
    sampler.compare = COMPARISONS.index(_one_of(comparison, COMPARISONS, f"compare of {what}"))
    sampler.bias = _number(given.get("bias", sampler.bias), f"the bias of {what}")
    sampler.min_lod = _number(given.get("min_lod", sampler.min_lod), f"min_lod of {what}")
    sampler.max_lod = _number(given.get("max_lod", sampler.max_lod), f"max_lod of {what}")
    if sampler.min_lod > sampler.max_lod:
        raise UsageError(f"min_lod of {what} is above its max_lod; lower it")
    unnormalized = given.get("unnormalized", False)
    if not isinstance(unnormalized, bool):
        raise UsageError(f"unnormalized of {what} is true or false, not {unnormalized!r}")
    sampler.is_unnormalized = unnormalized
    return sampler


def _one_of(given: Any, choices: list[str], what: str) -> str:
    if not isinstance(given, str) or given not in choices:
        raise UsageError(f"{what} is one of {', '.join(choices)}; not {given!r}")
    return given


def _number(given: Any, what: str) -> float:
    number = given.item() if hasattr(given, "item") else given
    if not isinstance(number, int | float) or not abs(number) < 1e39:
        raise UsageError(f"{what} takes a finite number, not {given!r}")
    return float(number)
