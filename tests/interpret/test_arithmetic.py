"""Every operation that `evaluate` defines, at every width, against lavapipe over edge values.

Results must have the same bits, except where the specification leaves them undefined or Vulkan leaves latitude:
denormals may flush, and the functions in APPROXIMATE need only be close, and only on ordinary numbers.
"""

import functools
import itertools
import math
import random
import re
import struct

import numpy as np
import pytest

import spirula
from spirula._core.grammar.generated import glsl, op
from spirula._core.semantics.operations import is_evaluable
from support import oracles

# Operand types, then the result's. I and F have the width under test; `ordinary` values replace the edges after a `~`.
SIGNATURES = {
    "I I I": "IAdd ISub IMul UDiv SDiv UMod SRem SMod BitwiseAnd BitwiseOr BitwiseXor UMin UMax SMin SMax "
    "ShiftLeftLogical ShiftRightLogical ShiftRightArithmetic",
    "I I": "SNegate Not SAbs SSign",
    "I I I I": "UClamp SClamp",
    "I I bool": "IEqual INotEqual ULessThan ULessThanEqual UGreaterThan UGreaterThanEqual SLessThan SLessThanEqual "
    "SGreaterThan SGreaterThanEqual",
    "I I s2I": "IAddCarry ISubBorrow UMulExtended SMulExtended",
    "I i16": "UConvert SConvert",
    "I i64": "UConvert SConvert",
    "I f16": "ConvertSToF ConvertUToF",
    "I f32": "ConvertSToF ConvertUToF",
    "I f64": "ConvertSToF ConvertUToF",
    "F F F": "FAdd FSub FMul FDiv FMin FMax NMin NMax Step",
    "F F": "FNegate FAbs FSign Floor Ceil Trunc RoundEven Fract Sqrt",
    "F F F F": "FClamp NClamp",
    "F F bool": "FOrdEqual FOrdNotEqual FOrdLessThan FOrdGreaterThan FOrdLessThanEqual FOrdGreaterThanEqual "
    "FUnordEqual FUnordNotEqual FUnordLessThan FUnordGreaterThan FUnordLessThanEqual FUnordGreaterThanEqual",
    "F bool": "IsNan IsInf",
    "F i16": "ConvertFToS ConvertFToU",
    "F i32": "ConvertFToS ConvertFToU",
    "F i64": "ConvertFToS ConvertFToU",
    "F f32": "FConvert",
    "F f64": "FConvert",
    "F I": "Bitcast",
    "F s2F": "ModfStruct",
    "F sFi32": "FrexpStruct",
    "~F f16": "FConvert",
    "~F F": "Round InverseSqrt",
    "~F F F": "FRem FMod",
    "~F F F F": "Fma FMix SmoothStep",
    "~F i32 F": "Ldexp",
    "~v3F F": "Length",
    "~v3F v3F": "Normalize",
    "~v3F v3F F": "Dot Distance",
    "~v3F v3F v3F": "Cross Reflect",
    "~v3F v3F v3F v3F": "FaceForward",
    "~v3F v3F F v3F": "Refract",
    "~v3F F v3F": "VectorTimesScalar",
    "~m2v3F F m2v3F": "MatrixTimesScalar",
    "~m2v3F v2F v3F": "MatrixTimesVector",
    "~v3F m2v3F v2F": "VectorTimesMatrix",
    "~m2v3F m3v2F m3v3F": "MatrixTimesMatrix",
    "~v3F v2F m2v3F": "OuterProduct",
    "~m2v3F m3v2F": "Transpose",
    "~m4v4F F": "Determinant",
    "~m3v3F m3v3F": "MatrixInverse",
}
UP_TO_32_BITS = {
    "~F F": "Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Exp Exp2 Log Log2 Radians Degrees",
    "~F F F": "Pow Atan2",
}
ONLY_32_BITS = {
    "I I": "BitCount BitReverse FindILsb FindUMsb FindSMsb",
    "I I I I": "BitFieldUExtract BitFieldSExtract",
    "I I I I I": "BitFieldInsert",
    "F F": "QuantizeToF16",
    "bool bool bool": "LogicalAnd LogicalOr LogicalEqual LogicalNotEqual",
    "bool bool": "LogicalNot",
    "v3bool bool": "Any All",
    "v2bool v2I v2I v2I": "Select",
    "v3I I I": "VectorExtractDynamic",
    "v3I I I v3I": "VectorInsertDynamic",
    "v4i8 v4i8 I": "SDot UDot SUDot",
    "v4i8 v4i8 I I": "SDotAccSat UDotAccSat SUDotAccSat",
    "v4i8 I": "Bitcast",
    "i64 v4i16": "Bitcast",
    "~v4F I": "PackSnorm4x8 PackUnorm4x8",
    "~v2F I": "PackSnorm2x16 PackUnorm2x16 PackHalf2x16",
    "I v4F": "UnpackSnorm4x8 UnpackUnorm4x8",
    "I v2F": "UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16",
    "v2I f64": "PackDouble2x32",
    "f64 v2I": "UnpackDouble2x32",
}
APPROXIMATE = {"FDiv", "Sqrt", "UnpackSnorm4x8", "UnpackUnorm4x8", "UnpackSnorm2x16", "UnpackUnorm2x16"}
ROWS = 14 * 14


def operations(width):
    tables = [SIGNATURES] + [UP_TO_32_BITS] * (width <= 32) + [ONLY_32_BITS] * (width == 32)
    for signature, names in itertools.chain(*(table.items() for table in tables)):
        types = signature.lstrip("~").replace("I", f"i{width}").replace("F", f"f{width}").split()
        for name in names.split():
            if "f8" not in "".join(types) and not (
                name in ("UConvert", "SConvert", "FConvert") and len(set(types)) == 1
            ):
                yield name, types[:-1], types[-1], signature[0] == "~"


@functools.cache
def parts(name):
    if match := re.fullmatch(r"[vms](\d)(.*)", name):
        return [match[2]] * int(match[1])
    return [name[1:4], name[4:]] if name[0] == "s" else []


@functools.cache
def scalars(name):
    return [scalar for part in parts(name) for scalar in scalars(part)] or [name]


def float_bits(number, scalar):
    return int(np.array(number, f"f{int(scalar[1:]) // 8}").view(f"u{int(scalar[1:]) // 8}"))


def number(bits, scalar):
    code = {"f16": "<e", "f32": "<f", "f64": "<d"}[scalar]
    return struct.unpack_from(code, bits.to_bytes(8, "little"))[0]


def edges(scalar):
    if scalar == "bool":
        return [0, 1] * 7
    width = int(scalar[1:])
    if scalar[0] == "i":
        half = 1 << (width - 1)
        return [
            n % (1 << width) for n in (0, 1, 2, 3, 7, width - 1, width, -1, -2, -7, half, half - 1, half + 1, half // 3)
        ]
    limits = np.finfo(f"f{width // 8}")
    special = [0.0, -0.0, math.inf, -math.inf, math.nan, limits.max, limits.tiny, limits.smallest_subnormal]
    return [float_bits(n, scalar) for n in (*special, 1.0, -1.5, 2.5, -0.3, 1 + limits.eps, 32769.0)]


def operand_rows(operands, is_ordinary, rng):
    """Every pair of edges for the first two scalars, and random ones for the rest."""
    flat = [scalar for operand in operands for scalar in scalars(operand)]
    if is_ordinary:
        return [
            [
                float_bits(rng.choice([-1, 1, 1]) * rng.uniform(0.1, 2.4), s) if s[0] == "f" else rng.randrange(6)
                for s in flat
            ]
            for _ in range(ROWS)
        ]
    choices = [edges(scalar) for scalar in flat]
    return [
        [each[(row % 14, row // 14)[at]] if at < 2 else rng.choice(each) for at, each in enumerate(choices)]
        for row in range(ROWS)
    ]


class Shader:
    """Each invocation reads a row of operands and writes a row of results, a 64-bit integer for each scalar."""

    def __init__(self):
        self.types = {}
        self.body = []
        self.read = self.written = 0

    def type(self, name):
        if name not in self.types:
            inner = [self.type(part) for part in parts(name)]
            self.types[name] = {
                "b": "OpTypeBool",
                "i": f"OpTypeInt {name[1:]} 0",
                "f": f"OpTypeFloat {name[1:]}",
                "v": f"OpTypeVector {inner and inner[0]} {len(inner)}",
                "m": f"OpTypeMatrix {inner and inner[0]} {len(inner)}",
                "s": f"OpTypeStruct {' '.join(inner)}",
            }[name[0]]
        return f"%{name}"

    def emit(self, opcode, result, *operands):
        self.body.append(f"%r{len(self.body)} = Op{opcode} {self.type(result)} {' '.join(map(str, operands))}")
        return f"%r{len(self.body) - 1}"

    def cell(self, buffer, column):
        self.body.append(f"%r{len(self.body)} = OpAccessChain %cell %{buffer} %c0 %row %c{column}")
        return f"%r{len(self.body) - 1}"

    def load(self, name):
        if parts(name):
            return self.emit("CompositeConstruct", name, *map(self.load, parts(name)))
        value = self.emit("Load", "i64", self.cell("operands", self.read))
        self.read += 1
        if name == "bool":
            return self.emit("IEqual", name, value, "%one")
        value = value if name[1:] == "64" else self.emit("UConvert", f"i{name[1:]}", value)
        return value if name[0] == "i" else self.emit("Bitcast", name, value)

    def store(self, name, value):
        for index, part in enumerate(parts(name)):
            self.store(part, self.emit("CompositeExtract", part, value, index))
        if not parts(name):
            if name[0] != "i":
                value = self.emit(
                    *(
                        ("Select", "i64", value, "%one", "%zero")
                        if name == "bool"
                        else ("Bitcast", f"i{name[1:]}", value)
                    )
                )
            value = value if name in ("bool", "i64", "f64") else self.emit("UConvert", "i64", value)
            self.body.append(f"OpStore {self.cell('results', self.written)} {value}")
            self.written += 1

    def binary(self):
        for name in ("v3i32", "i64"):
            self.type(name)
        capabilities = "Shader Int8 Int16 Int64 Float16 Float64 DotProduct DotProductInputAll SignedZeroInfNanPreserve"
        buffers = [("operands", self.read), ("results", self.written)]
        lines = [f"OpCapability {name}" for name in capabilities.split()]
        lines += ['%glsl = OpExtInstImport "GLSL.std.450"', "OpMemoryModel Logical GLSL450"]
        lines += ['OpEntryPoint GLCompute %main "main" %id %operands %results', "OpExecutionMode %main LocalSize 1 1 1"]
        lines += [f"OpExecutionMode %main SignedZeroInfNanPreserve {width}" for width in (16, 32, 64)]
        lines += ["OpDecorate %id BuiltIn GlobalInvocationId"]
        for binding, (b, count) in enumerate(buffers):
            lines += [
                f"OpDecorate %{b} DescriptorSet 0",
                f"OpDecorate %{b} Binding {binding}",
                f"OpDecorate %{b}S Block",
            ]
            lines += [f"OpDecorate %{b}R ArrayStride 8", f"OpDecorate %{b}A ArrayStride {8 * count}"]
            lines += [f"OpMemberDecorate %{b}S 0 Offset 0"]
        lines += [f"%{name} = {declaration}" for name, declaration in self.types.items()]
        lines += [f"%c{n} = OpConstant %i32 {n}" for n in range(max(self.read, self.written) + 1)]
        lines += ["%zero = OpConstant %i64 0", "%one = OpConstant %i64 1", "%cell = OpTypePointer StorageBuffer %i64"]
        for b, count in buffers:
            lines += [f"%{b}R = OpTypeArray %i64 %c{count}", f"%{b}A = OpTypeRuntimeArray %{b}R"]
            lines += [f"%{b}S = OpTypeStruct %{b}A", f"%{b}P = OpTypePointer StorageBuffer %{b}S"]
            lines += [f"%{b} = OpVariable %{b}P StorageBuffer"]
        lines += ["%input = OpTypePointer Input %v3i32", "%id = OpVariable %input Input", "%void = OpTypeVoid"]
        lines += ["%signature = OpTypeFunction %void", "%main = OpFunction %void None %signature", "%start = OpLabel"]
        lines += ["%ids = OpLoad %v3i32 %id", "%row = OpCompositeExtract %i32 %ids 0"]
        return oracles.assemble("\n".join([*lines, *self.body, "OpReturn", "OpFunctionEnd"]), "vulkan1.3")


@functools.cache
def is_tiny(bits, scalar):
    return scalar[0] == "f" and 0 < abs(number(bits, scalar)) < float(np.finfo(f"f{int(scalar[1:]) // 8}").tiny)


def is_open(name, given):
    """Which operand FClamp picks is open beside a NaN, and lavapipe doesn't order its zeros."""
    if name == "FClamp" and any(not abs(number(*each)) > 0 for each in given):
        return True
    return any(is_tiny(*each) for each in given)


def agrees(name, is_ordinary, scalar, ours, theirs):
    if ours == theirs or scalar[0] != "f":
        return ours == theirs
    x, y = number(ours, scalar), number(theirs, scalar)
    if math.isnan(x) and (math.isnan(y) or is_ordinary):
        return True
    if is_ordinary or name in APPROXIMATE:
        tolerance = {"f16": 3e-2, "f32": 1e-3, "f64": 1e-9}[scalar] if is_ordinary else {"f16": 3e-3}.get(scalar, 3e-7)
        return math.isclose(x, y, rel_tol=tolerance, abs_tol=tolerance * is_ordinary)
    return False


@pytest.mark.parametrize("width", [8, 16, 32, 64])
@pytest.mark.parametrize("is_ordinary", [False, True], ids=["edges", "ordinary"])
def test_agrees_with_lavapipe(width, is_ordinary, runner):
    shader, rng = Shader(), random.Random(width)
    count = 24 if is_ordinary else ROWS
    chosen = [each for each in operations(width) if each[3] == is_ordinary]
    if not chosen:
        assert width == 8  # There are no 8-bit IEEE floats.
        return
    inputs = [operand_rows(operands, is_ordinary, rng) for _, operands, _, _ in chosen]
    for name, operands, result, _ in chosen:
        values = [shader.load(operand) for operand in operands]
        opcode, *prefix = ["ExtInst", "%glsl", name] if hasattr(glsl, name) else [name]
        shader.store(result, shader.emit(opcode, result, *prefix, *values))
    binary = shader.binary()
    assert oracles.validate(binary, "vulkan1.3") is None
    table = np.array([[bits for rows in inputs for bits in rows[row]] for row in range(count)], "u8")
    job = {
        "groups": [count, 1, 1],
        "buffers": {"0.0": table.view("u4").ravel().tolist(), "0.1": [0] * 2 * shader.written * count},
    }
    theirs = runner.run(binary, **job)["0.1"]
    ours = spirula.run(binary, allow_undefined=True, **job).buffers["0.1"]

    wrong, compared, word = {}, set(), 0
    for row in range(count):
        for index, (name, operands, result, _) in enumerate(chosen):
            given = list(zip(inputs[index][row], [s for operand in operands for s in scalars(operand)], strict=True))
            for scalar in scalars(result):
                if ours[word] is not None and not is_open(name, given):
                    mine, other = (words[word] | words[word + 1] << 32 for words in (ours, theirs))
                    compared.add(index)
                    if not is_tiny(mine, scalar) and not agrees(name, is_ordinary, scalar, mine, other):
                        wrong.setdefault(f"{name} {result}", []).append(
                            ([hex(b) for b, _ in given], hex(mine), hex(other))
                        )
                word += 2
    assert not wrong, "\n".join(f"{name}: {len(rows)} like {rows[:3]}" for name, rows in wrong.items())
    assert len(compared) == len(chosen)


def test_no_operation_is_left_out():
    tested = {getattr(glsl, name, None) or getattr(op, name) for name, *_ in operations(32)}
    untested = {
        name
        for opcodes in (op, glsl)
        for name, opcode in vars(opcodes).items()
        if type(opcode) is int and name != "BASE" and is_evaluable(opcode) and opcode not in tested
    }
    moves = "CompositeConstruct CompositeExtract CompositeInsert CompositeConstructReplicateEXT VectorShuffle"
    moves += " CopyObject CopyLogical"
    not_in_lavapipe = (
        "IsFinite IsNormal SignBitSet LessOrGreater Ordered Unordered SatConvertSToU SatConvertUToS FmaKHR"
    )
    assert untested == {*moves.split(), *not_in_lavapipe.split()}
