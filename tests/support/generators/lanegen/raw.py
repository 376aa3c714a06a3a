"""Write a program as the assembly that `dxc -fcgl -Vd` would make of it, which isn't legal yet.

Every argument goes through a `param.var` variable. A page is a pointer, in variables, structs, parameters and results.
A mark is an OpCopyObject with NonUniform, wherever the source has it, and doesn't follow the value.
"""

from __future__ import annotations

import itertools

from support.generators.lanegen import floats
from support.generators.lanegen import program as tree
from support.generators.lanegen.modes import mode_lines
from support.generators.lanegen.program import Type

TYPES = {
    Type.UINT: "%uint", Type.MARKED: "%uint", Type.PAGE: "%page", Type.ROWS: "%rows", Type.HOLDER: "%Holder",
    None: "%void",
}  # fmt: skip
# The storage class and the block type at each binding.
BUFFERS = {
    "io": ("StorageBuffer", "%Page"),
    "tables": ("Uniform", "%Table"),
    "shelves": ("StorageBuffer", "%Shelf"),
    "pages": ("StorageBuffer", "%Page"),
    "spares": ("StorageBuffer", "%Page"),
}
BINARY = {
    "+": "OpIAdd %uint", "-": "OpISub %uint", "*": "OpIMul %uint", "%": "OpUMod %uint",
    "^": "OpBitwiseXor %uint", ">>": "OpShiftRightLogical %uint",
    "==": "OpIEqual %bool", "!=": "OpINotEqual %bool", "<": "OpULessThan %bool",
}  # fmt: skip
SUBGROUP = {
    "Add": "IAdd %uint {} Reduce", "Min": "UMin %uint {} Reduce", "Max": "UMax %uint {} Reduce",
    "Xor": "BitwiseXor %uint {} Reduce", "ExclusiveAdd": "IAdd %uint {} ExclusiveScan",
    "BroadcastFirst": "BroadcastFirst %uint {}", "Ballot": "Ballot %v4uint {}", "Any": "Any %bool {}",
    "Elect": "Elect %bool {}",
}  # fmt: skip
SUBGROUP_SCOPE = 3
# DXC declares MinLod in every module, used or not.
CAPABILITIES = ("MinLod", "Shader", "GroupNonUniformArithmetic", "GroupNonUniformBallot", "GroupNonUniformVote")
INDEXING = ("UniformBufferArrayNonUniformIndexing", "StorageBufferArrayNonUniformIndexing")
DECORATIONS = """OpDecorate %lane BuiltIn LocalInvocationIndex
OpDecorate %invocation BuiltIn GlobalInvocationId
OpDecorate %spec SpecId 0
OpDecorate %words ArrayStride 4
OpDecorate %stored_rows ArrayStride 16
OpMemberDecorate %Page 0 Offset 0
OpDecorate %Page Block
OpMemberDecorate %Table 0 Offset 0
OpDecorate %Table Block
OpMemberDecorate %Shelf 0 Offset 0
OpMemberDecorate %Shelf 0 NonWritable
OpDecorate %Shelf Block"""
DECLARATIONS = f"""%void = OpTypeVoid
%bool = OpTypeBool
%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
%uint = OpTypeInt 32 0
%v3uint = OpTypeVector %uint 3
%v4uint = OpTypeVector %uint 4
%spec = OpSpecConstant %uint {tree.SPEC_VALUE}
%row_count = OpConstant %uint {tree.ROW_COUNT}
%words = OpTypeRuntimeArray %uint
%stored_rows = OpTypeArray %v4uint %row_count
%rows = OpTypeArray %v4uint %row_count
%Page = OpTypeStruct %words
%Table = OpTypeStruct %stored_rows
%Shelf = OpTypeStruct %stored_rows
%page = OpTypePointer StorageBuffer %Page
%Holder = OpTypeStruct %uint %uint %page"""
FLOAT_DECLARATIONS = f"""%half = OpTypeFloat 16
%v2half = OpTypeVector %half 2
%float = OpTypeFloat 32
%v2float = OpTypeVector %float 2
%float_0 = OpConstant %float 0
%rounder = OpConstant %float {floats.ROUNDER}"""


def assembly(program: tree.Program) -> str:
    return _Emitter(program).text()


class _Emitter:
    def __init__(self, program):
        self.program = program
        self.numbers = itertools.count(1)
        self.names, self.decorations, self.declarations, self.code = [], [], {}, []
        self.variables = []  # of the current function
        self.targets = {}  # the labels that "break" and "continue" go to
        self.marked = set()
        self.is_open = False  # whether the current block still lacks its terminator

    def text(self):
        program, modes = self.program, mode_lines(self.program)
        self.constant(0)
        interface = self.interface()
        self.entry_point()
        for function in reversed(program.functions):
            self.function(function)
        capabilities = [*CAPABILITIES]
        capabilities += ["ShaderNonUniform"] if program.has_marks else []
        capabilities += INDEXING if program.declares_indexing else []
        capabilities += ["Float16"] if program.float_modes else []
        lines = [
            *(f"OpCapability {name}" for name in capabilities),
            *modes.capabilities,
            *modes.extensions,
            '%std = OpExtInstImport "GLSL.std.450"',
            "OpMemoryModel Logical GLSL450",
            f'OpEntryPoint GLCompute %main "main" {" ".join(interface)}',
            f"OpExecutionMode %main LocalSize {tree.LANES} 1 1",
            *modes.modes,
            "OpSource HLSL 620",
            *self.names,
            DECORATIONS,
            *self.decorations,
            DECLARATIONS,
            *([FLOAT_DECLARATIONS] if program.float_modes else []),
            *(f"{name} = {text}" for name, text in self.declarations.items()),
            *self.code,
        ]
        return "\n".join([*lines, ""])

    def interface(self):
        variables = [("lane", "Input", "%uint"), ("invocation", "Input", "%v3uint")]
        for binding, array in enumerate(tree.BINDINGS):
            storage, content = BUFFERS[array]
            if array != "io":
                length = self.constant(self.program.length(array))
                content = self.declare(f"%array_of_{array}", f"OpTypeArray {content} {length}")
            variables.append((array, storage, content))
            self.decorations += [f"OpDecorate %{array} DescriptorSet 0", f"OpDecorate %{array} Binding {binding}"]
        variables += [(variable.name, "Private", TYPES[variable.type]) for variable in self.program.globals]
        return [
            self.declare(self.named(f"%{name}", name), f"OpVariable {self.pointer(storage, content)} {storage}")
            for name, storage, content in variables
        ]

    def declare(self, name, text):
        self.declarations.setdefault(name, text)
        return name

    def constant(self, value):
        return self.declare(f"%uint_{value}", f"OpConstant %uint {value}")

    def pointer(self, storage, content):
        if (storage, content) == ("StorageBuffer", "%Page"):
            return "%page"
        return self.declare(f"%ptr_{storage}_{content[1:]}", f"OpTypePointer {storage} {content}")

    def signature(self, *types):
        return self.declare("%fn_" + "_".join(name[1:] for name in types), f"OpTypeFunction {' '.join(types)}")

    def named(self, result, name):
        self.names.append(f'OpName {result} "{name}"')
        return result

    def fresh(self, stem):
        return f"%{stem}_{next(self.numbers)}"

    def emit(self, instruction, *operands):
        result = self.fresh("v")
        self.code.append(" ".join([result, "=", instruction, *map(str, operands)]))
        return result

    def access(self, instruction, *operands):
        """An access chain or a load, which DXC marks if an operand is marked."""
        result = self.emit(instruction, *operands)
        return self.mark(result) if self.program.marks_accesses and self.marked & set(operands) else result

    def mark(self, result):
        self.marked.add(result)
        self.decorations.append(f"OpDecorate {result} NonUniform")
        return result

    def begin(self, label):
        self.code.append(f"{label} = OpLabel")
        self.is_open = True

    def end(self, *lines):
        if self.is_open:
            self.code += lines
        self.is_open = False

    def local(self, result, name, kind):
        self.variables.append(
            f"{self.named(result, name)} = OpVariable {self.pointer('Function', TYPES[kind])} Function"
        )
        return result

    def entry_point(self):
        self.code += [f"{self.named('%main', 'main')} = OpFunction %void None {self.signature('%void')}"]
        self.begin(self.fresh("entry"))
        self.emit("OpFunctionCall %void %src_main")
        self.end("OpReturn", "OpFunctionEnd")

    def function(self, function):
        name = "src.main" if function.name == "main" else function.name
        result, control = TYPES[function.result], "DontInline" if function.dont_inline else "None"
        pointers = [self.pointer("Function", TYPES[p.variable.type]) for p in function.parameters]
        own = self.named(f"%{name.replace('.', '_')}", name)
        self.code.append(f"{own} = OpFunction {result} {control} {self.signature(result, *pointers)}")
        for parameter, pointer in zip(function.parameters, pointers, strict=True):
            name = parameter.variable.name
            self.code.append(f"{self.named(f'%{name}', name)} = OpFunctionParameter {pointer}")
        self.begin(self.fresh("bb_entry"))
        start, self.variables = len(self.code), []
        for variable in function.locals:
            self.local(f"%{variable.name}", variable.name, variable.type)
        self.block(function.body)
        self.end("OpUnreachable" if function.result else "OpReturn")
        self.code[start:start] = self.variables
        self.code.append("OpFunctionEnd")

    def block(self, statements):
        for statement in statements:
            if self.is_open:
                self.statement(statement)

    def arm(self, label, statements, following):
        self.begin(label)
        self.block(statements)
        self.end(f"OpBranch {following}")

    def statement(self, statement):
        match statement:
            case tree.Assign(target, value):
                stored = self.value(value)
                self.code.append(f"OpStore {self.address(target)} {stored}")
            case tree.Call(target, function, arguments):
                passed = list(map(self.argument, function.parameters, arguments))
                result = self.emit("OpFunctionCall", TYPES[function.result], f"%{function.name}", *passed)
                if target:
                    self.code.append(f"OpStore %{target.name} {result}")
            case tree.If(condition, then, otherwise):
                yes, merge = self.fresh("if_true"), self.fresh("if_merge")
                no = self.fresh("if_false") if otherwise else merge
                self.end(f"OpSelectionMerge {merge} None", f"OpBranchConditional {self.value(condition)} {yes} {no}")
                self.arm(yes, then, merge)
                if otherwise:
                    self.arm(no, otherwise, merge)
                self.begin(merge)
            case tree.Switch():
                self.switch(statement)
            case tree.Loop():
                self.loop(statement)
            case tree.Jump(keyword):
                self.end(f"OpBranch {self.targets[keyword]}")
            case tree.Return(value):
                self.end(f"OpReturnValue {self.value(value)}" if value else "OpReturn")

    def argument(self, parameter, argument):
        if parameter.passing == "inout":
            return self.address(argument)
        variable = parameter.variable
        temporary = self.local(self.fresh("param_var"), f"param.var.{variable.name}", variable.type)
        self.code.append(f"OpStore {temporary} {self.value(argument)}")
        return temporary

    def switch(self, switch):
        labels, merge = [self.fresh("switch") for _ in switch.cases], self.fresh("switch_merge")
        cases = list(zip(labels, switch.cases, strict=True))
        default = next(label for label, case in cases if not case.labels)
        pairs = " ".join(f"{value} {label}" for label, case in cases for value in case.labels)
        self.end(f"OpSelectionMerge {merge} None", f"OpSwitch {self.value(switch.selector)} {default} {pairs}")
        outer, self.targets = self.targets, {**self.targets, "break": merge}
        for (label, case), following in zip(cases, [*labels[1:], merge], strict=True):
            self.arm(label, case.body, following)
        self.targets = outer
        self.begin(merge)

    def loop(self, loop):
        header, body, latch, merge = (self.fresh(f"for_{part}") for part in ("check", "body", "continue", "merge"))
        self.end(f"OpBranch {header}")
        self.begin(header)
        self.end(f"OpLoopMerge {merge} {latch} {loop.control}", self.branch_if(loop.test, body, merge))
        outer, self.targets = self.targets, {"break": merge, "continue": latch}
        self.arm(body, loop.body, latch)
        self.targets = outer
        self.begin(latch)
        self.block([loop.step] if loop.step else [])
        self.end(self.branch_if(loop.again, header, merge))
        self.begin(merge)

    def branch_if(self, condition, yes, no):
        return f"OpBranchConditional {self.value(condition)} {yes} {no}" if condition else f"OpBranch {yes}"

    def chain(self, storage, content, base, *indices):
        return self.access("OpAccessChain", self.pointer(storage, content), base, *indices)

    def address(self, place):
        match place:
            case tree.Variable(name):
                return f"%{name}"
            case tree.Field(holder, member):
                index = self.constant(tree.HOLDER_FIELDS.index(member))
                return self.chain("Function", TYPES[member], self.address(holder), index)
            case tree.Word(page, at):
                return self.chain("StorageBuffer", "%uint", self.value(page), "%uint_0", self.value(at))
            case tree.Rows(tree.Descriptor(array, index)):
                return self.chain(BUFFERS[array][0], "%stored_rows", f"%{array}", self.value(index), "%uint_0")
            case tree.Cell(rows, row, column):
                storage = BUFFERS[rows.table.array][0] if isinstance(rows, tree.Rows) else "Function"
                vector = self.chain(storage, "%v4uint", self.address(rows), self.value(row))
                return self.chain(storage, "%uint", vector, self.constant(column))

    def value(self, expression):
        match expression:
            case tree.Constant(value):
                return f"%{value}".lower() if isinstance(value, bool) else self.constant(value)
            case tree.Input("spec"):
                return "%spec"
            case tree.Input("lane"):
                return self.emit("OpLoad %uint %lane")
            case tree.Input("invocation"):
                return self.emit("OpCompositeExtract %uint", self.emit("OpLoad %v3uint %invocation"), 0)
            case tree.Variable(_, kind) | tree.Field(_, kind):
                return self.emit("OpLoad", TYPES[kind], self.address(expression))
            case tree.Word() | tree.Cell():
                return self.access("OpLoad %uint", self.address(expression))
            case tree.Binary(symbol, left, right):
                return self.emit(BINARY[symbol], self.value(left), self.value(right))
            case tree.Select(condition, yes, no):
                return self.emit("OpSelect %uint", *map(self.value, (condition, yes, no)))
            case tree.Subgroup(operation, operand):
                instruction = "OpGroupNonUniform" + SUBGROUP[operation].format(self.constant(SUBGROUP_SCOPE))
                result = self.emit(instruction, *([self.value(operand)] if operand else []))
                return self.emit("OpCompositeExtract %uint", result, 0) if operation == "Ballot" else result
            case tree.Mark(index):
                return self.mark(self.emit("OpCopyObject %uint", self.value(index)))
            case tree.Descriptor(array, index):
                return self.chain(*BUFFERS[array], f"%{array}", self.value(index)) if index else f"%{array}"
            case tree.Rows():
                stored = self.access("OpLoad %stored_rows", self.address(expression))
                rows = [self.emit("OpCompositeExtract %v4uint", stored, row) for row in range(tree.ROW_COUNT)]
                return self.emit("OpCompositeConstruct %rows", *rows)
            case tree.Length(page):
                return self.emit("OpArrayLength %uint", self.value(page), 0)
            case tree.FloatProbe(operation, operands):
                return self.float_probe(operation, [self.value(operand) for operand in operands])
            case tree.SpecHalf(bits):
                wide = self.declare(f"%float_bits_{bits}", f"OpConstant %float {floats.float_of(bits).hex()}")
                half = self.declare(f"%half_bits_{bits}", f"OpSpecConstantOp %half FConvert {wide}")
                return self.twice(half)

    def twice(self, half):
        return self.emit("OpBitcast %uint", self.emit("OpCompositeConstruct %v2half", half, half))

    def float_probe(self, operation, words):
        emit = self.emit
        if operation == "unpack":
            pair = emit("OpExtInst %v2float %std UnpackHalf2x16", *words)
            return emit("OpBitcast %uint", emit("OpCompositeExtract %float", pair, 0))
        operands = [emit("OpBitcast %float", word) for word in words]
        match operation:
            case "pack":
                pair = emit("OpCompositeConstruct %v2float", *operands, "%float_0")
                return emit("OpExtInst %uint %std PackHalf2x16", pair)
            case "narrow":
                return self.twice(emit("OpFConvert %half", *operands))
            case "round":
                result = emit("OpFSub %float", emit("OpFAdd %float", *operands, "%rounder"), "%rounder")
            case _:
                result = emit("OpFAdd %float" if operation == "add" else "OpFMul %float", *operands)
        return emit("OpBitcast %uint", result)
