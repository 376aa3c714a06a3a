"""Rounding against NumPy, and constants. `tests/interpret` checks every operation against lavapipe."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from spirula import UsageError
from spirula._core.formats.reader import read_module
from spirula._core.grammar import FPRoundingMode, glsl, op
from spirula._core.semantics import floats, reals
from spirula._core.semantics.constants import ConstantValues, make_constant
from spirula._core.semantics.specialization import resolve_spec
from spirula._core.semantics.values import UNDEF
from support import oracles


def as_number(bits, width):
    return np.dtype(f"u{width // 8}").type(bits).view(f"f{width // 8}")


def as_bits(number, width):
    with np.errstate(all="ignore"):
        narrow = np.dtype(f"f{width // 8}").type(number)
    return floats.nan_bits(width) if np.isnan(narrow) else int(narrow.view(f"u{width // 8}"))


def samples(width, count):
    rng = random.Random(width)
    top = floats.infinity_bits(width)
    edges = [0, 1, 1 << floats.fraction_bits(width), top - 1, top, top + 1, as_bits(1, width), as_bits(0.5, width)]
    edges += [bits | floats.sign_bit(width) for bits in edges]
    return edges + [rng.getrandbits(width) if n % 2 else as_bits(rng.uniform(-4, 4), width) for n in range(count)]


@pytest.mark.parametrize("width", [16, 32, 64])
def test_arithmetic_is_correctly_rounded(width):
    operations = {op.FAdd: np.add, op.FSub: np.subtract, op.FMul: np.multiply, op.FDiv: np.divide}
    with np.errstate(all="ignore"):
        for a in samples(width, 30):
            for b in samples(width, 30):
                for opcode, reference in operations.items():
                    expected = as_bits(reference(as_number(a, width), as_number(b, width)), width)
                    assert reals.arithmetic(opcode, a, b, width) == expected


@pytest.mark.parametrize("width", [16, 32])
@pytest.mark.parametrize(
    "name", ["Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Tanh", "Asinh", "Acosh", "Atanh", "Exp",
             "Exp2", "Log", "Log2", "Sqrt", "Floor", "Ceil", "Trunc", "Radians", "Degrees"],
)  # fmt: skip
def test_functions_give_the_nearest_float(name, width):
    reference = getattr(np, name.lower().replace("a", "arc", name[0] == "A"))
    with np.errstate(all="ignore"):
        for bits in samples(width, 400):
            expected = as_bits(reference(np.float64(as_number(bits, width))), width)
            assert reals.function(getattr(glsl, name), bits, 0, 0, width) == expected, hex(bits)


def test_power_and_atan2_give_the_nearest_float():
    numbers = [bits for bits in samples(32, 40) if math.isfinite(as_number(bits, 32)) and as_number(bits, 32)]
    with np.errstate(all="ignore"):
        for a in numbers:
            for b in numbers:
                x, y = np.float64(as_number(a, 32)), np.float64(as_number(b, 32))
                assert reals.function(glsl.Atan2, a, b, 0, 32) == as_bits(np.arctan2(x, y), 32)
                assert reals.function(glsl.Pow, a, b, 0, 32) == (UNDEF if x < 0 else as_bits(x**y, 32))


def test_conversions_and_fma_round_once():
    assert reals.convert(op.ConvertUToF, 2**60 + 2**36 + 1, 64, 32, -1, saturate=False) == as_bits(
        2.0**60 + 2.0**37, 32
    )
    assert reals.convert(op.FConvert, as_bits(1e9, 32), 32, 16, FPRoundingMode.RTZ, saturate=False) == 0x7BFF
    assert reals.convert(op.FConvert, 1, 32, 16, FPRoundingMode.RTP, saturate=False) == 1
    rng = random.Random(0)
    for _ in range(300):
        x, y = rng.uniform(-9, 9), rng.uniform(-9, 9)
        expected = float(Fraction(x) * Fraction(y) - Fraction(x * y))
        assert floats.fused_multiply_add(*(as_bits(n, 64) for n in (x, y, -x * y)), 64) == as_bits(expected, 64)


def module_with(declarations):
    names = "".join(f'OpName %{name} "{name}"\n' for name in ("count", "scale", "flag", "result"))
    text = f"""OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n{names}
        OpDecorate %count SpecId 0\nOpDecorate %scale SpecId 1\nOpDecorate %flag SpecId 2
        %int = OpTypeInt 32 1\n%float = OpTypeFloat 32\n%bool = OpTypeBool\n%one = OpConstant %int 1
        %count = OpSpecConstant %int 5\n%scale = OpSpecConstant %float 1\n%flag = OpSpecConstantTrue %bool
        {declarations}"""
    module = read_module(oracles.assemble(text))
    return module, next((inst for inst in module.globals if inst.name == "result"), None)


def test_a_long_chain_of_specialized_operations():
    chain = "\n".join(f"%c{n + 1} = OpSpecConstantOp %int IAdd %c{n} %one" for n in range(5000))
    _, result = module_with(f"%c0 = OpSpecConstantOp %int SNegate %count\n{chain}".replace("%c5000", "%result"))
    assert ConstantValues().of(result) is None
    assert ConstantValues(use_defaults=True).of(result) == 4995
    assert ConstantValues({0: 5001}).of(result) == 0xFFFFFFFF


def test_a_huge_null_array_is_not_expanded():
    module, result = module_with("""%many = OpConstant %int 2000000000\n%v2 = OpTypeVector %int 2
        %array = OpTypeArray %v2 %many\n%null = OpConstantNull %array
        %result = OpSpecConstantOp %v2 CompositeExtract %null 1999999999""")
    assert ConstantValues().of(result) == [0, 0]
    assert ConstantValues().of(make_constant(module, result.type, [3, UNDEF])) == [3, UNDEF]


def test_ill_typed_and_cyclic_constants_are_unknown():
    for operation in ("IAdd %result %one", "CompositeInsert %one %one 0", "CompositeExtract %one 3"):
        assert ConstantValues().of(module_with(f"%result = OpSpecConstantOp %int {operation}")[1]) is None


def test_specialization_input():
    module, _ = module_with("%result = OpConstantNull %int")
    assert resolve_spec(module, {"count": -1, 1: 2, "2": "false"}) == {0: 0xFFFFFFFF, 1: 0x40000000, 2: 0}
    assert resolve_spec(module, {1: 2, 2: True}, raw_words=True) == {1: 2, 2: 1}
    assert resolve_spec(module, {"scale": "0x7fc00001"}) == {1: 0x7FC00001}
    assert resolve_spec(module, {"scale": "1.0000000596046447753906251"}) == {1: 0x3F800001}
    for given in ({9: 1}, {"size": 1}, {0: 1.5}, {0: 2**31}, {1: "1e39"}, {1: "x"}, {2: 2}, {0: 1, "count": 2}):
        with pytest.raises(UsageError):
            resolve_spec(module, given)
