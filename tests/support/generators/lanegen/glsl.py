"""Write a program as GLSL, which glslang turns into a legal module.

GLSL has no references to buffers, so a page is a number here, and functions turn it into an access. A mark doesn't
follow a value either, so it is written at each access.
"""

from __future__ import annotations

import re

from support import oracles
from support.generators.lanegen import floats
from support.generators.lanegen import program as tree
from support.generators.lanegen.modes import mode_lines
from support.generators.lanegen.program import Type

ENV = "vulkan1.2"
PAGE_STRIDE = 256
TYPES = {**dict.fromkeys(Type, "uint"), Type.ROWS: f"uvec4[{tree.ROW_COUNT}]", Type.HOLDER: "Holder", None: "void"}
INPUTS = {"lane": "gl_LocalInvocationIndex", "invocation": "gl_GlobalInvocationID.x", "spec": "spec"}
CONTROLS = {"None": "", "Unroll": "[[unroll]] ", "DontUnroll": "[[dont_unroll]] "}
FLOAT_OPERATIONS = {
    "add": "floatBitsToUint(uintBitsToFloat({}) + uintBitsToFloat({}))",
    "multiply": "floatBitsToUint(uintBitsToFloat({}) * uintBitsToFloat({}))",
    "narrow": "packFloat2x16(f16vec2(float16_t(uintBitsToFloat({}))))",
    "pack": "packHalf2x16(vec2(uintBitsToFloat({}), 0))",
    "unpack": "floatBitsToUint(unpackHalf2x16({}).x)",
    "round": f"floatBitsToUint((uintBitsToFloat({{}}) + {floats.ROUNDER}) - {floats.ROUNDER})",
}
HEADER = """#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = {lanes}) in;
layout(constant_id = 0) const uint spec = {spec}u;
layout(binding = 0) buffer Io {{ uint words[]; }} io;
layout(binding = 1) uniform Table {{ uvec4 rows[{rows}]; }} tables[{span}];
layout(binding = 2) readonly buffer Shelf {{ uvec4 rows[{rows}]; }} shelves[{span}];
layout(binding = 3) buffer Page {{ uint words[]; }} pages[{span}];
layout(binding = 4) buffer Spare {{ uint words[]; }} spares[2];
struct Holder {{ uint uint_; uint marked_; uint page_; }};"""
# What each function does with the words of the page that it is given.
PAGE_FUNCTIONS = {
    "pageWord": ("uint page, uint at", "result = {}[at];"),
    "pageLength": ("uint page", "result = uint({}.length());"),
    "pageStore": ("uint page, uint at, uint value", "{}[at] = value;"),
}


def source(program: tree.Program) -> str:
    return _Writer(program).text()


def assembly(program: tree.Program) -> str:
    """What glslang makes of the source, with what GLSL can't say: DontInline and the execution modes."""
    text = oracles.disassemble(oracles.glslang(source(program), "comp", ENV), header=False, indent=False)
    for function in program.functions:
        if function.dont_inline:
            text = re.sub(rf"^(%{function.name}_\w* = OpFunction \S+) None", r"\1 DontInline", text, flags=re.M)
    lines = mode_lines(program)
    for before, added in (("%1 = OpExtInstImport", lines.extensions), ("OpExecutionMode ", lines.modes)):
        text = text.replace(before, "\n".join([*added, before]), 1)
    return "\n".join([*lines.capabilities, text])


class _Writer:
    def __init__(self, program):
        self.program = program
        self.spec_halves = {}

    def text(self):
        program = self.program
        functions = [line for function in program.functions for line in self.function(function)]
        lines = [HEADER.format(lanes=tree.LANES, spec=tree.SPEC_VALUE, rows=tree.ROW_COUNT, span=program.span)]
        for bits, number in self.spec_halves.items():
            lines.append(f"layout(constant_id = {number}) const float wide{number} = {floats.float_of(bits)!r};")
            lines.append(f"const float16_t half{number} = float16_t(wide{number});")
        if program.float_modes:
            lines.append("float16_t modeHalf; float modeFloat; uint modeFlags = 0u; // what the modes refer to")
        lines += [f"{self.declared(variable)};" for variable in program.globals]
        for name in PAGE_FUNCTIONS:
            if any(name in line for line in functions):
                lines += self.page_function(name)
        return "\n".join([*lines, *functions, ""])

    def page_function(self, name):
        parameters, action = PAGE_FUNCTIONS[name]
        lines = ["uint result = 0u;"]
        for number, array in enumerate(tree.PAGE_ARRAYS):
            if self.program.has_marks:
                access = action.format(f"{array}[nonuniformEXT(page % {PAGE_STRIDE}u)].words")
                lines.append(f"if (page / {PAGE_STRIDE}u == {number}u) {access}")
            else:
                lines.append(f"[[dont_unroll]] for (uint n = 0u; n < {self.program.length(array)}u; n++)")
                lines.append(f"  if (page == {number * PAGE_STRIDE}u + n) {action.format(f'{array}[n].words')}")
        return _braced(f"uint {name}({parameters})", [*lines, "return result;"])

    def declared(self, variable):
        return f"{TYPES[variable.type]} {variable.name}"

    def function(self, function):
        parameters = [
            ("inout " if p.passing == "inout" else "") + self.declared(p.variable) for p in function.parameters
        ]
        body = self.block(function.body)
        names = set(re.findall(r"\w+", " ".join(body)))
        variables = [f"{self.declared(variable)};" for variable in function.locals if variable.name in names]
        return _braced(f"{TYPES[function.result]} {function.name}({', '.join(parameters)})", variables + body)

    def block(self, statements):
        return [line for statement in statements for line in self.statement(statement)]

    def statement(self, statement):
        match statement:
            case tree.Assign():
                return [f"{self.assignment(statement)};"]
            case tree.Call(target, function, arguments):
                call = f"{function.name}({', '.join(map(self.value, arguments))});"
                return [f"{target.name} = {call}" if target else call]
            case tree.If(condition, then, otherwise):
                lines = _braced(f"if ({self.value(condition)})", self.block(then))
                return lines + _braced("else", self.block(otherwise)) if otherwise else lines
            case tree.Switch(selector, cases):
                lines = []
                for case in cases:
                    labels = " ".join(f"case {label}u:" for label in case.labels) or "default:"
                    lines += _braced(labels, self.block(case.body))
                return _braced(f"switch ({self.value(selector)})", lines)
            case tree.Loop(body, test, step, again, control):
                steps = [self.assignment(step)] if step else []
                if again:
                    tail = f"while ({', '.join([*steps, self.value(again)])});"
                    return [*_braced(f"{CONTROLS[control]}do", self.block(body)), tail]
                head = f"for (; {self.value(test) if test else ''}; {''.join(steps)})"
                return _braced(CONTROLS[control] + head, self.block(body))
            case tree.Jump(keyword):
                return [f"{keyword};"]
            case tree.Return(value):
                return [f"return {self.value(value)};" if value else "return;"]

    def assignment(self, assign):
        target, value = assign.target, self.value(assign.value)
        if isinstance(target, tree.Word) and not isinstance(target.page, tree.Descriptor):
            return f"pageStore({self.value(target.page)}, {self.value(target.at)}, {value})"
        return f"{self.value(target)} = {value}"

    def buffer(self, descriptor):
        if descriptor.index is None:
            return descriptor.array
        index = self.value(descriptor.index)
        return f"{descriptor.array}[{f'nonuniformEXT({index})' if tree.is_marked(descriptor.index) else index}]"

    def value(self, expression):
        match expression:
            case tree.Constant(value):
                return str(value).lower() if isinstance(value, bool) else f"{value}u"
            case tree.Input(name):
                return INPUTS[name]
            case tree.Variable(name):
                return name
            case tree.Field(holder, member):
                return f"{holder.name}.{member.value}_"
            case tree.Binary(symbol, left, right):
                return f"({self.value(left)} {symbol} {self.value(right)})"
            case tree.Select(condition, yes, no):
                return f"({self.value(condition)} ? {self.value(yes)} : {self.value(no)})"
            case tree.Subgroup(operation, operand):
                call = f"subgroup{operation}({self.value(operand) if operand else ''})"
                return f"{call}.x" if operation == "Ballot" else call
            case tree.Mark(index):
                return self.value(index)
            case tree.Descriptor(array, index):
                return f"({tree.PAGE_ARRAYS.index(array) * PAGE_STRIDE}u + {self.value(index)})"
            case tree.Rows(table):
                return f"{self.buffer(table)}.rows"
            case tree.Cell(rows, row, column):
                return f"{self.value(rows)}[{self.value(row)}].{'xyzw'[column]}"
            case tree.Word(tree.Descriptor() as page, at):
                return f"{self.buffer(page)}.words[{self.value(at)}]"
            case tree.Word(page, at):
                return f"pageWord({self.value(page)}, {self.value(at)})"
            case tree.Length(tree.Descriptor() as page):
                return f"uint({self.buffer(page)}.words.length())"
            case tree.Length(page):
                return f"pageLength({self.value(page)})"
            case tree.FloatProbe(operation, operands):
                return FLOAT_OPERATIONS[operation].format(*map(self.value, operands))
            case tree.SpecHalf(bits):
                number = self.spec_halves.setdefault(bits, len(self.spec_halves) + 1)
                return f"packFloat2x16(f16vec2(half{number}))"


def _braced(head, lines):
    return [f"{head} {{", *(f"  {line}" for line in lines), "}"]
