"""Every rewrite rule fires when it may and only then, and leaves a valid module that computes the same words."""

import itertools
import re
import struct

import pytest

import spirula
from spirula._core.grammar import op
from spirula._core.optimize.values import patterns
from support import oracles, proofs, sketches

ENV = "vulkan1.1"
RULES = patterns.all_rules()
# Powers of two, so that regrouping and reciprocals are exact.
CONSTANTS = {"int": {"#a": 5, "#b": 3, "#k": 5}, "float": {"#a": 4.0, "#b": 0.5}}
UNSIGNED_ONLY = ("UDiv", "UMod")
FLOATS = [struct.unpack("I", struct.pack("f", value))[0] for value in (3.0, 2.0, -8.0, 1.0)]


class Sketch:
    """A function for each rule's pattern, and an entry point that stores what they give."""

    def __init__(self, rules, lanes, signedness, decoration=None):
        self.lanes, self.signedness, self.decoration = lanes, signedness, decoration
        self.head = ['%glsl = OpExtInstImport "GLSL.std.450"', "%mat2 = OpTypeMatrix %v2float 2"]
        self.functions, self.main, self.ids = [], [], itertools.count()
        for number, rule in enumerate(rules):
            self.add(number, rule.pattern)
        lines = [*self.head, *self.functions, "%main = function %void ()", *self.main, "OpReturn", "end"]
        self.module = sketches.assemble("\n".join(lines), ENV)
        assert oracles.validate(self.module, ENV) is None

    def emit(self, lines, text):
        name = f"%t{next(self.ids)}"
        lines.append(f"{name} = {text}")
        return name

    def type(self, kind, lanes, is_result=False):
        is_signed = self.signedness == "signed" or (self.signedness == "mixed" and is_result)
        scalar = kind if kind != "int" or (is_signed and not self.must_be_unsigned) else "uint"
        return "%mat2" if lanes == "matrix" else f"%{scalar}" if lanes == 1 else f"%v{lanes}{scalar}"

    def add(self, number, pattern):
        names = [term.text for term in proofs.terms(pattern)]
        self.must_be_unsigned = "Select" in names or any(name in UNSIGNED_ONLY for name in names)
        lanes = "matrix" if "MatrixTimesScalar" in names else 2 if "VectorTimesScalar" in names else self.lanes
        kind, self.parameters, self.body = proofs.result_kind(pattern), {}, []
        result, of = self.build(pattern, kind, lanes, number), self.type(kind, lanes, True)
        declared = ", ".join(f"{name}: {self.type(*shape)}" for name, shape in self.parameters.items())
        self.functions += [f"%rule{number} = function {of} ({declared})", *self.body, f"OpReturnValue {result}", "end"]
        arguments = [self.argument(n, *shape) for n, shape in enumerate(self.parameters.values())]
        value = self.emit(self.main, f"OpFunctionCall {of} %rule{number} {' '.join(arguments)}")
        if lanes != 1:
            path = "1 1" if lanes == "matrix" else "1"
            value = self.emit(self.main, f"OpCompositeExtract {self.type(kind, 1, True)} {value} {path}")
        word = f"OpSelect %uint {value} %u1 %u2" if kind == "bool" else f"OpBitcast %uint {value}"
        self.main.append(f"write {8 + number} {self.emit(self.main, word)}")

    def splat(self, lines, opcode, kind, lanes, scalar):
        if lanes == "matrix":
            column = self.splat(lines, opcode, kind, 2, scalar)
            return self.emit(lines, f"{opcode} %mat2 {column} {column}")
        return scalar if lanes == 1 else self.emit(lines, f"{opcode} {self.type(kind, lanes)}" + f" {scalar}" * lanes)

    def argument(self, position, kind, lanes):
        word = self.emit(self.main, f"read {position + 4 * (kind == 'float')}")
        cast = f"OpULessThan %bool {word} %u9" if kind == "bool" else f"OpBitcast {self.type(kind, 1)} {word}"
        return self.splat(self.main, "OpCompositeConstruct", kind, lanes, self.emit(self.main, cast))

    def build(self, term, kind, lanes, number):
        if term.kind == patterns.ANY_VALUE:
            self.parameters[f"%{term.text}{number}_"] = (kind, lanes)
            return f"%{term.text}{number}_"
        if term.kind != patterns.OPERATION:
            value = CONSTANTS[kind][term.text] if term.kind == patterns.ANY_CONSTANT else term.text
            of = self.type(kind, 1)
            text = f"OpConstant {of} {int(value) & 0xFFFFFFFF if of == '%uint' else value}"
            scalar = f"%{value}" if kind == "bool" else self.emit(self.head, text)
            return self.splat(self.head, "OpConstantComposite", kind, lanes, scalar)
        shapes = [lanes, 1] if term.text.endswith("TimesScalar") else [lanes] * len(term.operands)
        operands = zip(term.operands, proofs.operand_kinds(term, kind), shapes, strict=True)
        args = " ".join(self.build(*operand, number) for operand in operands)
        of = self.type(kind, lanes, True)
        is_core = hasattr(op, term.text)
        name = self.emit(
            self.body, f"Op{term.text} {of} {args}" if is_core else f"OpExtInst {of} %glsl {term.text} {args}"
        )
        if self.decoration:
            self.head.append(f"OpDecorate {name} {self.decoration}")
        return name


def operations(module):
    """The operations in each rule's function, without the casts that mixed signedness needs."""
    bodies = re.findall(r"%rule\d+ = OpFunction .*?OpLabel(.*?)OpReturnValue", oracles.disassemble(module), re.S)
    found = [re.findall(r"= Op(?:ExtInst \S+ \S+ )?(\w+)", body) for body in bodies]
    return [[name for name in names if name != "Bitcast"] for names in found]


def rewritten(module, **options):
    output = spirula.optimize(
        module, target_env=ENV, level="O0", passes=["constants", "values", "dead-code"], **options
    )
    assert oracles.validate(output, ENV) is None
    return output


@pytest.mark.parametrize("lanes", [1, 3])
@pytest.mark.parametrize("signedness", ["unsigned", "signed", "mixed", "fast math"])
def test_rules_fire(lanes, signedness, runner):
    fast_math = signedness == "fast math"
    rules = [rule for rule in RULES if bool(rule.assumes) == fast_math]
    module = Sketch(rules, lanes, signedness).module
    output = rewritten(module, fast_math=fast_math)
    missed = []
    for rule, left in zip(rules, operations(output), strict=True):
        # A replacement may simplify further: to nothing, or a select of booleans to a negation.
        is_negation = rule.replacement.text == "Select" and left == ["LogicalNot"]
        if left not in ([], [rule.replacement.text]) and not is_negation:
            missed.append((rule.text, left))
    assert not missed
    buffers = {"0.0": [7, 0xFFFFFFF3, 100, 2, *FLOATS, *[0] * len(rules)]}
    before, after = (runner.run(each, buffers=buffers)["0.0"][8:] for each in (module, output))
    ignored = {0x80000000, 0} if fast_math else set()
    assert not [rule.text for rule, *words in zip(rules, before, after, strict=True) if len({*words} - ignored) > 1]
    assert not fast_math or [word in ignored for word in before] == [word in ignored for word in after]


def test_inexact_rules_need_fast_math():
    module = Sketch([rule for rule in RULES if rule.assumes], 1, "unsigned").module
    assert operations(rewritten(module)) == operations(module)


def test_no_contraction_stops_every_float_rule():
    module = Sketch([rule for rule in RULES if proofs.uses_floats(rule)], 1, "unsigned", "NoContraction").module
    assert operations(rewritten(module, fast_math=True)) == operations(module)
