"""The grammar as rows of text, parsed on first use. Written by tools/generate_grammar.py; do not edit."""

# ruff: noqa
# fmt: off
from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

FIRST_EXTENDED_OP: Final = 8192
OPS_PER_SET: Final = 256
OP_LIMIT: Final = 12288
EXTENDED_SETS: list[str] = ["GLSL.std.450", "OpenCL.std", "NonSemantic.Shader.DebugInfo.", "OpenCL.DebugInfo.100", "DebugInfo", "SPV_AMD_gcn_shader", "SPV_AMD_shader_ballot", "SPV_AMD_shader_explicit_vertex_parameter", "SPV_AMD_shader_trinary_minmax", "NonSemantic.DebugPrintf", "NonSemantic.DebugBreak", "NonSemantic.ClspvReflection.", "NonSemantic.VkspReflection.", "TOSA.001000.1", "Arm.MotionEngine.100"]
TYPE_OPS: list[int] = [19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 322, 327, 4163, 4190, 4417, 4456, 4472, 5076, 5115, 5281, 5288, 5313, 5341, 5358, 5370, 5371, 5700, 5701, 5702, 5703, 5704, 5705, 5706, 5707, 5708, 5709, 5710, 5711, 5712, 6086, 6090, 6199]
CONSTANT_OPS: list[int] = [41, 42, 43, 44, 45, 46, 323, 4461, 5103, 5129, 5147, 5600, 6091]
SPEC_CONSTANT_OPS: list[int] = [48, 49, 50, 51, 52, 4462, 5104, 5148, 6092, 6251, 6252, 6253]
# number, and names | operands | capabilities | extensions | first version | last version | class
INSTRUCTIONS: str = """\
0 OpNop||||1.0||Miscellaneous
1 OpUndef|IdResultType::;IdResult::|||1.0||Miscellaneous
2 OpSourceContinued|LiteralString::Continued Source|||1.0||Debug
3 OpSource|SourceLanguage::;LiteralInteger::Version;IdRef:?:File;LiteralString:?:Source|||1.0||Debug
4 OpSourceExtension|LiteralString::Extension|||1.0||Debug
5 OpName|IdRef::Target;LiteralString::Name|||1.0||Debug
6 OpMemberName|IdRef::Type;LiteralInteger::Member;LiteralString::Name|||1.0||Debug
7 OpString|IdResult::;LiteralString::String|||1.0||Debug
8 OpLine|IdRef::File;LiteralInteger::Line;LiteralInteger::Column|||1.0||Debug
10 OpExtension|LiteralString::Name|||1.0||Extension
11 OpExtInstImport|IdResult::;LiteralString::Name|||1.0||Extension
12 OpExtInst|IdResultType::;IdResult::;IdRef::Set;LiteralExtInstInteger::Instruction;IdRef:*:Operand 1|||1.0||Extension
14 OpMemoryModel|AddressingModel::;MemoryModel::|||1.0||Mode-Setting
15 OpEntryPoint|ExecutionModel::;IdRef::Entry Point;LiteralString::Name;IdRef:*:Interface|||1.0||Mode-Setting
16 OpExecutionMode|IdRef::Entry Point;ExecutionMode::Mode|||1.0||Mode-Setting
17 OpCapability|Capability::Capability|||1.0||Mode-Setting
19 OpTypeVoid|IdResult::|||1.0||Type-Declaration
20 OpTypeBool|IdResult::|||1.0||Type-Declaration
21 OpTypeInt|IdResult::;LiteralInteger::Width;LiteralInteger::Signedness|||1.0||Type-Declaration
22 OpTypeFloat|IdResult::;LiteralInteger::Width;FPEncoding:?:Floating Point Encoding|||1.0||Type-Declaration
23 OpTypeVector|IdResult::;IdRef::Component Type;LiteralInteger::Component Count|||1.0||Type-Declaration
24 OpTypeMatrix|IdResult::;IdRef::Column Type;LiteralInteger::Column Count|0||1.0||Type-Declaration
25 OpTypeImage|IdResult::;IdRef::Sampled Type;Dim::;LiteralInteger::Depth;LiteralInteger::Arrayed;LiteralInteger::MS;LiteralInteger::Sampled;ImageFormat::;AccessQualifier:?:|||1.0||Type-Declaration
26 OpTypeSampler|IdResult::|||1.0||Type-Declaration
27 OpTypeSampledImage|IdResult::;IdRef::Image Type|||1.0||Type-Declaration
28 OpTypeArray|IdResult::;IdRef::Element Type;IdRef::Length|||1.0||Type-Declaration
29 OpTypeRuntimeArray|IdResult::;IdRef::Element Type|1||1.0||Type-Declaration
30 OpTypeStruct|IdResult::;IdRef:*:Member 0 type|||1.0||Type-Declaration
31 OpTypeOpaque|IdResult::;LiteralString::The name of the opaque type.|6||1.0||Type-Declaration
32 OpTypePointer|IdResult::;StorageClass::;IdRef::Type|||1.0||Type-Declaration
33 OpTypeFunction|IdResult::;IdRef::Return Type;IdRef:*:Parameter 0 Type|||1.0||Type-Declaration
34 OpTypeEvent|IdResult::|6||1.0||Type-Declaration
35 OpTypeDeviceEvent|IdResult::|19||1.0||Type-Declaration
36 OpTypeReserveId|IdResult::|17||1.0||Type-Declaration
37 OpTypeQueue|IdResult::|19||1.0||Type-Declaration
38 OpTypePipe|IdResult::;AccessQualifier::Qualifier|17||1.0||Type-Declaration
39 OpTypeForwardPointer|IdRef::Pointer Type;StorageClass::|4 5347||1.0||Type-Declaration
41 OpConstantTrue|IdResultType::;IdResult::|||1.0||Constant-Creation
42 OpConstantFalse|IdResultType::;IdResult::|||1.0||Constant-Creation
43 OpConstant|IdResultType::;IdResult::;LiteralContextDependentNumber::Value|||1.0||Constant-Creation
44 OpConstantComposite|IdResultType::;IdResult::;IdRef:*:Constituents|||1.0||Constant-Creation
45 OpConstantSampler|IdResultType::;IdResult::;SamplerAddressingMode::;LiteralInteger::Param;SamplerFilterMode::|20||1.0||Constant-Creation
46 OpConstantNull|IdResultType::;IdResult::|||1.0||Constant-Creation
48 OpSpecConstantTrue|IdResultType::;IdResult::|||1.0||Constant-Creation
49 OpSpecConstantFalse|IdResultType::;IdResult::|||1.0||Constant-Creation
50 OpSpecConstant|IdResultType::;IdResult::;LiteralContextDependentNumber::Value|||1.0||Constant-Creation
51 OpSpecConstantComposite|IdResultType::;IdResult::;IdRef:*:Constituents|||1.0||Constant-Creation
52 OpSpecConstantOp|IdResultType::;IdResult::;LiteralSpecConstantOpInteger::Opcode|||1.0||Constant-Creation
54 OpFunction|IdResultType::;IdResult::;FunctionControl::;IdRef::Function Type|||1.0||Function
55 OpFunctionParameter|IdResultType::;IdResult::|||1.0||Function
56 OpFunctionEnd||||1.0||Function
57 OpFunctionCall|IdResultType::;IdResult::;IdRef::Function;IdRef:*:Argument 0|||1.0||Function
59 OpVariable|IdResultType::;IdResult::;StorageClass::;IdRef:?:Initializer|||1.0||Memory
60 OpImageTexelPointer|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;IdRef::Sample|||1.0||Memory
61 OpLoad|IdResultType::;IdResult::;IdRef::Pointer;MemoryAccess:?:|||1.0||Memory
62 OpStore|IdRef::Pointer;IdRef::Object;MemoryAccess:?:|||1.0||Memory
63 OpCopyMemory|IdRef::Target;IdRef::Source;MemoryAccess:?:;MemoryAccess:?:|||1.0||Memory
64 OpCopyMemorySized|IdRef::Target;IdRef::Source;IdRef::Size;MemoryAccess:?:;MemoryAccess:?:|4 4473||1.0||Memory
65 OpAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef:*:Indexes|||1.0||Memory
66 OpInBoundsAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef:*:Indexes|||1.0||Memory
67 OpPtrAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4 4442 4441 5347||1.0||Memory
68 OpArrayLength|IdResultType::;IdResult::;IdRef::Structure;LiteralInteger::Array member|1||1.0||Memory
69 OpGenericPtrMemSemantics|IdResultType::;IdResult::;IdRef::Pointer|6||1.0||Memory
70 OpInBoundsPtrAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4||1.0||Memory
71 OpDecorate|IdRef::Target;Decoration::|||1.0||Annotation
72 OpMemberDecorate|IdRef::Structure Type;LiteralInteger::Member;Decoration::|||1.0||Annotation
73 OpDecorationGroup|IdResult::|||1.0||Annotation
74 OpGroupDecorate|IdRef::Decoration Group;IdRef:*:Targets|||1.0||Annotation
75 OpGroupMemberDecorate|IdRef::Decoration Group;PairIdRefLiteralInteger:*:Targets|||1.0||Annotation
77 OpVectorExtractDynamic|IdResultType::;IdResult::;IdRef::Vector;IdRef::Index|||1.0||Composite
78 OpVectorInsertDynamic|IdResultType::;IdResult::;IdRef::Vector;IdRef::Component;IdRef::Index|||1.0||Composite
79 OpVectorShuffle|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;LiteralInteger:*:Components|||1.0||Composite
80 OpCompositeConstruct|IdResultType::;IdResult::;IdRef:*:Constituents|||1.0||Composite
81 OpCompositeExtract|IdResultType::;IdResult::;IdRef::Composite;LiteralInteger:*:Indexes|||1.0||Composite
82 OpCompositeInsert|IdResultType::;IdResult::;IdRef::Object;IdRef::Composite;LiteralInteger:*:Indexes|||1.0||Composite
83 OpCopyObject|IdResultType::;IdResult::;IdRef::Operand|||1.0||Composite
84 OpTranspose|IdResultType::;IdResult::;IdRef::Matrix|0||1.0||Composite
86 OpSampledImage|IdResultType::;IdResult::;IdRef::Image;IdRef::Sampler|||1.0||Image
87 OpImageSampleImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|1||1.0||Image
88 OpImageSampleExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|||1.0||Image
89 OpImageSampleDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|1||1.0||Image
90 OpImageSampleDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|1||1.0||Image
91 OpImageSampleProjImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|1||1.0||Image
92 OpImageSampleProjExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|1||1.0||Image
93 OpImageSampleProjDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|1||1.0||Image
94 OpImageSampleProjDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|1||1.0||Image
95 OpImageFetch|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|||1.0||Image
96 OpImageGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::Component;ImageOperands:?:|1||1.0||Image
97 OpImageDrefGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|1||1.0||Image
98 OpImageRead|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|||1.0||Image
99 OpImageWrite|IdRef::Image;IdRef::Coordinate;IdRef::Texel;ImageOperands:?:|||1.0||Image
100 OpImage|IdResultType::;IdResult::;IdRef::Sampled Image|||1.0||Image
101 OpImageQueryFormat|IdResultType::;IdResult::;IdRef::Image|6||1.0||Image
102 OpImageQueryOrder|IdResultType::;IdResult::;IdRef::Image|6||1.0||Image
103 OpImageQuerySizeLod|IdResultType::;IdResult::;IdRef::Image;IdRef::Level of Detail|6 50||1.0||Image
104 OpImageQuerySize|IdResultType::;IdResult::;IdRef::Image|6 50||1.0||Image
105 OpImageQueryLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate|50||1.0||Image
106 OpImageQueryLevels|IdResultType::;IdResult::;IdRef::Image|6 50||1.0||Image
107 OpImageQuerySamples|IdResultType::;IdResult::;IdRef::Image|6 50||1.0||Image
109 OpConvertFToU|IdResultType::;IdResult::;IdRef::Float Value|||1.0||Conversion
110 OpConvertFToS|IdResultType::;IdResult::;IdRef::Float Value|||1.0||Conversion
111 OpConvertSToF|IdResultType::;IdResult::;IdRef::Signed Value|||1.0||Conversion
112 OpConvertUToF|IdResultType::;IdResult::;IdRef::Unsigned Value|||1.0||Conversion
113 OpUConvert|IdResultType::;IdResult::;IdRef::Unsigned Value|||1.0||Conversion
114 OpSConvert|IdResultType::;IdResult::;IdRef::Signed Value|||1.0||Conversion
115 OpFConvert|IdResultType::;IdResult::;IdRef::Float Value|||1.0||Conversion
116 OpQuantizeToF16|IdResultType::;IdResult::;IdRef::Value|1||1.0||Conversion
117 OpConvertPtrToU|IdResultType::;IdResult::;IdRef::Pointer|4 5347||1.0||Conversion
118 OpSatConvertSToU|IdResultType::;IdResult::;IdRef::Signed Value|6||1.0||Conversion
119 OpSatConvertUToS|IdResultType::;IdResult::;IdRef::Unsigned Value|6||1.0||Conversion
120 OpConvertUToPtr|IdResultType::;IdResult::;IdRef::Integer Value|4 5347||1.0||Conversion
121 OpPtrCastToGeneric|IdResultType::;IdResult::;IdRef::Pointer|6||1.0||Conversion
122 OpGenericCastToPtr|IdResultType::;IdResult::;IdRef::Pointer|6||1.0||Conversion
123 OpGenericCastToPtrExplicit|IdResultType::;IdResult::;IdRef::Pointer;StorageClass::Storage|6||1.0||Conversion
124 OpBitcast|IdResultType::;IdResult::;IdRef::Operand|||1.0||Conversion
126 OpSNegate|IdResultType::;IdResult::;IdRef::Operand|||1.0||Arithmetic
127 OpFNegate|IdResultType::;IdResult::;IdRef::Operand|||1.0||Arithmetic
128 OpIAdd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
129 OpFAdd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
130 OpISub|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
131 OpFSub|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
132 OpIMul|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
133 OpFMul|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
134 OpUDiv|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
135 OpSDiv|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
136 OpFDiv|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
137 OpUMod|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
138 OpSRem|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
139 OpSMod|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
140 OpFRem|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
141 OpFMod|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
142 OpVectorTimesScalar|IdResultType::;IdResult::;IdRef::Vector;IdRef::Scalar|||1.0||Arithmetic
143 OpMatrixTimesScalar|IdResultType::;IdResult::;IdRef::Matrix;IdRef::Scalar|0||1.0||Arithmetic
144 OpVectorTimesMatrix|IdResultType::;IdResult::;IdRef::Vector;IdRef::Matrix|0||1.0||Arithmetic
145 OpMatrixTimesVector|IdResultType::;IdResult::;IdRef::Matrix;IdRef::Vector|0||1.0||Arithmetic
146 OpMatrixTimesMatrix|IdResultType::;IdResult::;IdRef::LeftMatrix;IdRef::RightMatrix|0||1.0||Arithmetic
147 OpOuterProduct|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2|0||1.0||Arithmetic
148 OpDot|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2|||1.0||Arithmetic
149 OpIAddCarry|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
150 OpISubBorrow|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
151 OpUMulExtended|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
152 OpSMulExtended|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
154 OpAny|IdResultType::;IdResult::;IdRef::Vector|||1.0||Relational_and_Logical
155 OpAll|IdResultType::;IdResult::;IdRef::Vector|||1.0||Relational_and_Logical
156 OpIsNan|IdResultType::;IdResult::;IdRef::x|||1.0||Relational_and_Logical
157 OpIsInf|IdResultType::;IdResult::;IdRef::x|||1.0||Relational_and_Logical
158 OpIsFinite|IdResultType::;IdResult::;IdRef::x|6||1.0||Relational_and_Logical
159 OpIsNormal|IdResultType::;IdResult::;IdRef::x|6||1.0||Relational_and_Logical
160 OpSignBitSet|IdResultType::;IdResult::;IdRef::x|6||1.0||Relational_and_Logical
161 OpLessOrGreater|IdResultType::;IdResult::;IdRef::x;IdRef::y|6||1.0|1.5|Relational_and_Logical
162 OpOrdered|IdResultType::;IdResult::;IdRef::x;IdRef::y|6||1.0||Relational_and_Logical
163 OpUnordered|IdResultType::;IdResult::;IdRef::x;IdRef::y|6||1.0||Relational_and_Logical
164 OpLogicalEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
165 OpLogicalNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
166 OpLogicalOr|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
167 OpLogicalAnd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
168 OpLogicalNot|IdResultType::;IdResult::;IdRef::Operand|||1.0||Relational_and_Logical
169 OpSelect|IdResultType::;IdResult::;IdRef::Condition;IdRef::Object 1;IdRef::Object 2|||1.0||Relational_and_Logical
170 OpIEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
171 OpINotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
172 OpUGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
173 OpSGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
174 OpUGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
175 OpSGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
176 OpULessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
177 OpSLessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
178 OpULessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
179 OpSLessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
180 OpFOrdEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
181 OpFUnordEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
182 OpFOrdNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
183 OpFUnordNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
184 OpFOrdLessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
185 OpFUnordLessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
186 OpFOrdGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
187 OpFUnordGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
188 OpFOrdLessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
189 OpFUnordLessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
190 OpFOrdGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
191 OpFUnordGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
194 OpShiftRightLogical|IdResultType::;IdResult::;IdRef::Base;IdRef::Shift|||1.0||Bit
195 OpShiftRightArithmetic|IdResultType::;IdResult::;IdRef::Base;IdRef::Shift|||1.0||Bit
196 OpShiftLeftLogical|IdResultType::;IdResult::;IdRef::Base;IdRef::Shift|||1.0||Bit
197 OpBitwiseOr|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Bit
198 OpBitwiseXor|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Bit
199 OpBitwiseAnd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Bit
200 OpNot|IdResultType::;IdResult::;IdRef::Operand|||1.0||Bit
201 OpBitFieldInsert|IdResultType::;IdResult::;IdRef::Base;IdRef::Insert;IdRef::Offset;IdRef::Count|1 6025||1.0||Bit
202 OpBitFieldSExtract|IdResultType::;IdResult::;IdRef::Base;IdRef::Offset;IdRef::Count|1 6025||1.0||Bit
203 OpBitFieldUExtract|IdResultType::;IdResult::;IdRef::Base;IdRef::Offset;IdRef::Count|1 6025||1.0||Bit
204 OpBitReverse|IdResultType::;IdResult::;IdRef::Base|1 6025||1.0||Bit
205 OpBitCount|IdResultType::;IdResult::;IdRef::Base|||1.0||Bit
207 OpDPdx|IdResultType::;IdResult::;IdRef::P|1||1.0||Derivative
208 OpDPdy|IdResultType::;IdResult::;IdRef::P|1||1.0||Derivative
209 OpFwidth|IdResultType::;IdResult::;IdRef::P|1||1.0||Derivative
210 OpDPdxFine|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
211 OpDPdyFine|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
212 OpFwidthFine|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
213 OpDPdxCoarse|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
214 OpDPdyCoarse|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
215 OpFwidthCoarse|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
218 OpEmitVertex||2||1.0||Primitive
219 OpEndPrimitive||2||1.0||Primitive
220 OpEmitStreamVertex|IdRef::Stream|54||1.0||Primitive
221 OpEndStreamPrimitive|IdRef::Stream|54||1.0||Primitive
224 OpControlBarrier|IdScope::Execution;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Barrier
225 OpMemoryBarrier|IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Barrier
227 OpAtomicLoad|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Atomic
228 OpAtomicStore|IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
229 OpAtomicExchange|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
230 OpAtomicCompareExchange|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Equal;IdMemorySemantics::Unequal;IdRef::Value;IdRef::Comparator|||1.0||Atomic
231 OpAtomicCompareExchangeWeak|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Equal;IdMemorySemantics::Unequal;IdRef::Value;IdRef::Comparator|6||1.0|1.3|Atomic
232 OpAtomicIIncrement|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Atomic
233 OpAtomicIDecrement|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Atomic
234 OpAtomicIAdd|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
235 OpAtomicISub|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
236 OpAtomicSMin|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
237 OpAtomicUMin|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
238 OpAtomicSMax|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
239 OpAtomicUMax|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
240 OpAtomicAnd|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
241 OpAtomicOr|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
242 OpAtomicXor|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
245 OpPhi|IdResultType::;IdResult::;PairIdRefIdRef:*:Variable|||1.0||Control-Flow
246 OpLoopMerge|IdRef::Merge Block;IdRef::Continue Target;LoopControl::|||1.0||Control-Flow
247 OpSelectionMerge|IdRef::Merge Block;SelectionControl::|||1.0||Control-Flow
248 OpLabel|IdResult::|||1.0||Control-Flow
249 OpBranch|IdRef::Target Label|||1.0||Control-Flow
250 OpBranchConditional|IdRef::Condition;IdRef::True Label;IdRef::False Label;LiteralInteger:*:Branch weights|||1.0||Control-Flow
251 OpSwitch|IdRef::Selector;IdRef::Default;PairLiteralIntegerIdRef:*:Target|||1.0||Control-Flow
252 OpKill||1||1.0||Control-Flow
253 OpReturn||||1.0||Control-Flow
254 OpReturnValue|IdRef::Value|||1.0||Control-Flow
255 OpUnreachable||||1.0||Control-Flow
256 OpLifetimeStart|IdRef::Pointer;LiteralInteger::Size|6||1.0||Control-Flow
257 OpLifetimeStop|IdRef::Pointer;LiteralInteger::Size|6||1.0||Control-Flow
259 OpGroupAsyncCopy|IdResultType::;IdResult::;IdScope::Execution;IdRef::Destination;IdRef::Source;IdRef::Num Elements;IdRef::Stride;IdRef::Event|6||1.0||Group
260 OpGroupWaitEvents|IdScope::Execution;IdRef::Num Events;IdRef::Events List|6||1.0||Group
261 OpGroupAll|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|18||1.0||Group
262 OpGroupAny|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|18||1.0||Group
263 OpGroupBroadcast|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::LocalId|18||1.0||Group
264 OpGroupIAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
265 OpGroupFAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
266 OpGroupFMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
267 OpGroupUMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
268 OpGroupSMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
269 OpGroupFMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
270 OpGroupUMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
271 OpGroupSMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
274 OpReadPipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
275 OpWritePipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
276 OpReservedReadPipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Reserve Id;IdRef::Index;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
277 OpReservedWritePipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Reserve Id;IdRef::Index;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
278 OpReserveReadPipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
279 OpReserveWritePipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
280 OpCommitReadPipe|IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
281 OpCommitWritePipe|IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
282 OpIsValidReserveId|IdResultType::;IdResult::;IdRef::Reserve Id|17||1.0||Pipe
283 OpGetNumPipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
284 OpGetMaxPipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
285 OpGroupReserveReadPipePackets|IdResultType::;IdResult::;IdScope::Execution;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
286 OpGroupReserveWritePipePackets|IdResultType::;IdResult::;IdScope::Execution;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
287 OpGroupCommitReadPipe|IdScope::Execution;IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
288 OpGroupCommitWritePipe|IdScope::Execution;IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
291 OpEnqueueMarker|IdResultType::;IdResult::;IdRef::Queue;IdRef::Num Events;IdRef::Wait Events;IdRef::Ret Event|19||1.0||Device-Side_Enqueue
292 OpEnqueueKernel|IdResultType::;IdResult::;IdRef::Queue;IdRef::Flags;IdRef::ND Range;IdRef::Num Events;IdRef::Wait Events;IdRef::Ret Event;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align;IdRef:*:Local Size|19||1.0||Device-Side_Enqueue
293 OpGetKernelNDrangeSubGroupCount|IdResultType::;IdResult::;IdRef::ND Range;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
294 OpGetKernelNDrangeMaxSubGroupSize|IdResultType::;IdResult::;IdRef::ND Range;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
295 OpGetKernelWorkGroupSize|IdResultType::;IdResult::;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
296 OpGetKernelPreferredWorkGroupSizeMultiple|IdResultType::;IdResult::;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
297 OpRetainEvent|IdRef::Event|19||1.0||Device-Side_Enqueue
298 OpReleaseEvent|IdRef::Event|19||1.0||Device-Side_Enqueue
299 OpCreateUserEvent|IdResultType::;IdResult::|19||1.0||Device-Side_Enqueue
300 OpIsValidEvent|IdResultType::;IdResult::;IdRef::Event|19||1.0||Device-Side_Enqueue
301 OpSetUserEventStatus|IdRef::Event;IdRef::Status|19||1.0||Device-Side_Enqueue
302 OpCaptureEventProfilingInfo|IdRef::Event;IdRef::Profiling Info;IdRef::Value|19||1.0||Device-Side_Enqueue
303 OpGetDefaultQueue|IdResultType::;IdResult::|19||1.0||Device-Side_Enqueue
304 OpBuildNDRange|IdResultType::;IdResult::;IdRef::GlobalWorkSize;IdRef::LocalWorkSize;IdRef::GlobalWorkOffset|19||1.0||Device-Side_Enqueue
305 OpImageSparseSampleImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|41||1.0||Image
306 OpImageSparseSampleExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|41||1.0||Image
307 OpImageSparseSampleDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|41||1.0||Image
308 OpImageSparseSampleDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|41||1.0||Image
309 OpImageSparseSampleProjImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|41||None||Image
310 OpImageSparseSampleProjExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|41||None||Image
311 OpImageSparseSampleProjDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|41||None||Image
312 OpImageSparseSampleProjDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|41||None||Image
313 OpImageSparseFetch|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|41||1.0||Image
314 OpImageSparseGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::Component;ImageOperands:?:|41||1.0||Image
315 OpImageSparseDrefGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|41||1.0||Image
316 OpImageSparseTexelsResident|IdResultType::;IdResult::;IdRef::Resident Code|41||1.0||Image
317 OpNoLine||||1.0||Debug
318 OpAtomicFlagTestAndSet|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|6||1.0||Atomic
319 OpAtomicFlagClear|IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|6||1.0||Atomic
320 OpImageSparseRead|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|41||1.0||Image
321 OpSizeOf|IdResultType::;IdResult::;IdRef::Pointer|4||1.1||Miscellaneous
322 OpTypePipeStorage|IdResult::|60||1.1||Type-Declaration
323 OpConstantPipeStorage|IdResultType::;IdResult::;LiteralInteger::Packet Size;LiteralInteger::Packet Alignment;LiteralInteger::Capacity|60||1.1||Pipe
324 OpCreatePipeFromPipeStorage|IdResultType::;IdResult::;IdRef::Pipe Storage|60||1.1||Pipe
325 OpGetKernelLocalSizeForSubgroupCount|IdResultType::;IdResult::;IdRef::Subgroup Count;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|58||1.1||Device-Side_Enqueue
326 OpGetKernelMaxNumSubgroups|IdResultType::;IdResult::;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|58||1.1||Device-Side_Enqueue
327 OpTypeNamedBarrier|IdResult::|59||1.1||Type-Declaration
328 OpNamedBarrierInitialize|IdResultType::;IdResult::;IdRef::Subgroup Count|59||1.1||Barrier
329 OpMemoryNamedBarrier|IdRef::Named Barrier;IdScope::Memory;IdMemorySemantics::Semantics|59||1.1||Barrier
330 OpModuleProcessed|LiteralString::Process|||1.1||Debug
331 OpExecutionModeId|IdRef::Entry Point;ExecutionMode::Mode|||1.2||Mode-Setting
332 OpDecorateId|IdRef::Target;Decoration::||SPV_GOOGLE_hlsl_functionality1|1.2||Annotation
333 OpGroupNonUniformElect|IdResultType::;IdResult::;IdScope::Execution|61||1.3||Non-Uniform
334 OpGroupNonUniformAll|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|62||1.3||Non-Uniform
335 OpGroupNonUniformAny|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|62||1.3||Non-Uniform
336 OpGroupNonUniformAllEqual|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|62||1.3||Non-Uniform
337 OpGroupNonUniformBroadcast|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Invocation Id|64||1.3||Non-Uniform
338 OpGroupNonUniformBroadcastFirst|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
339 OpGroupNonUniformBallot|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|64||1.3||Non-Uniform
340 OpGroupNonUniformInverseBallot|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
341 OpGroupNonUniformBallotBitExtract|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Index|64||1.3||Non-Uniform
342 OpGroupNonUniformBallotBitCount|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value|64||1.3||Non-Uniform
343 OpGroupNonUniformBallotFindLSB|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
344 OpGroupNonUniformBallotFindMSB|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
345 OpGroupNonUniformShuffle|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Invocation Id|65||1.3||Non-Uniform
346 OpGroupNonUniformShuffleXor|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Mask|65||1.3||Non-Uniform
347 OpGroupNonUniformShuffleUp|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Delta|66||1.3||Non-Uniform
348 OpGroupNonUniformShuffleDown|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Delta|66||1.3||Non-Uniform
349 OpGroupNonUniformIAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
350 OpGroupNonUniformFAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
351 OpGroupNonUniformIMul|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
352 OpGroupNonUniformFMul|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
353 OpGroupNonUniformSMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
354 OpGroupNonUniformUMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
355 OpGroupNonUniformFMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
356 OpGroupNonUniformSMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
357 OpGroupNonUniformUMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
358 OpGroupNonUniformFMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
359 OpGroupNonUniformBitwiseAnd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
360 OpGroupNonUniformBitwiseOr|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
361 OpGroupNonUniformBitwiseXor|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
362 OpGroupNonUniformLogicalAnd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
363 OpGroupNonUniformLogicalOr|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
364 OpGroupNonUniformLogicalXor|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
365 OpGroupNonUniformQuadBroadcast|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Index|68||1.3||Non-Uniform
366 OpGroupNonUniformQuadSwap|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Direction|68||1.3||Non-Uniform
400 OpCopyLogical|IdResultType::;IdResult::;IdRef::Operand|||1.4||Composite
401 OpPtrEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.4||Memory
402 OpPtrNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.4||Memory
403 OpPtrDiff|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|4 4442 4441||1.4||Memory
4160 OpColorAttachmentReadEXT|IdResultType::;IdResult::;IdRef::Attachment;IdRef:?:Sample|4166||None||Image
4161 OpDepthAttachmentReadEXT|IdResultType::;IdResult::;IdRef:?:Sample|4167||None||Image
4162 OpStencilAttachmentReadEXT|IdResultType::;IdResult::;IdRef:?:Sample|4168||None||Image
4163 OpTypeTensorARM|IdResult::;IdRef::Element Type;IdRef:?:Rank;IdRef:?:Shape|4174||None||Type-Declaration
4164 OpTensorReadARM|IdResultType::;IdResult::;IdRef::Tensor;IdRef::Coordinates;TensorOperands:?:|4174||None||Tensor
4165 OpTensorWriteARM|IdRef::Tensor;IdRef::Coordinates;IdRef::Object;TensorOperands:?:|4174||None||Tensor
4166 OpTensorQuerySizeARM|IdResultType::;IdResult::;IdRef::Tensor;IdRef::Dimension|4174||None||Tensor
4181 OpGraphConstantARM|IdResultType::;IdResult::;LiteralInteger::GraphConstantID|4191||None||Graph
4182 OpGraphEntryPointARM|IdRef::Graph;LiteralString::Name;IdRef:*:Interface|4191||None||Graph
4183 OpGraphARM|IdResultType::;IdResult::|4191||None||Graph
4184 OpGraphInputARM|IdResultType::;IdResult::;IdRef::InputIndex;IdRef:*:ElementIndex|4191||None||Graph
4185 OpGraphSetOutputARM|IdRef::Value;IdRef::OutputIndex;IdRef:*:ElementIndex|4191||None||Graph
4186 OpGraphEndARM||4191||None||Graph
4190 OpTypeGraphARM|IdResult::;LiteralInteger::NumInputs;IdRef:*:InOutTypes|4191||None||Type-Declaration
4416 OpTerminateInvocation||1|SPV_KHR_terminate_invocation|1.6||Control-Flow
4417 OpTypeUntypedPointerKHR|IdResult::;StorageClass::|4473||None||Type-Declaration
4418 OpUntypedVariableKHR|IdResultType::;IdResult::;StorageClass::;IdRef:?:Data Type;IdRef:?:Initializer|4473||None||Memory
4419 OpUntypedAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef:*:Indexes|4473||None||Memory
4420 OpUntypedInBoundsAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef:*:Indexes|4473||None||Memory
4421 OpSubgroupBallotKHR|IdResultType::;IdResult::;IdRef::Predicate|4423|SPV_KHR_shader_ballot|None||Group
4422 OpSubgroupFirstInvocationKHR|IdResultType::;IdResult::;IdRef::Value|4423|SPV_KHR_shader_ballot|None||Group
4423 OpUntypedPtrAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4473||None||Memory
4424 OpUntypedInBoundsPtrAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4473||None||Memory
4425 OpUntypedArrayLengthKHR|IdResultType::;IdResult::;IdRef::Structure;IdRef::Pointer;LiteralInteger::Array member|4473||None||Memory
4426 OpUntypedPrefetchKHR|IdRef::Pointer Type;IdRef::Num Bytes;IdRef:?:RW;IdRef:?:Locality;IdRef:?:Cache Type|4473||None||Memory
4427 OpFmaKHR|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2;IdRef::Operand 3|6030||None||Arithmetic
4428 OpSubgroupAllKHR|IdResultType::;IdResult::;IdRef::Predicate|4431|SPV_KHR_subgroup_vote|None||Group
4429 OpSubgroupAnyKHR|IdResultType::;IdResult::;IdRef::Predicate|4431|SPV_KHR_subgroup_vote|None||Group
4430 OpSubgroupAllEqualKHR|IdResultType::;IdResult::;IdRef::Predicate|4431|SPV_KHR_subgroup_vote|None||Group
4431 OpGroupNonUniformRotateKHR|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Delta;IdRef:?:ClusterSize|6026||None||Group
4432 OpSubgroupReadInvocationKHR|IdResultType::;IdResult::;IdRef::Value;IdRef::Index|4423|SPV_KHR_shader_ballot|None||Group
4433 OpExtInstWithForwardRefsKHR|IdResultType::;IdResult::;IdRef::Set;LiteralExtInstInteger::Instruction;IdRef:*:Operand 1||SPV_KHR_relaxed_extended_instruction|None||Extension
4434 OpUntypedGroupAsyncCopyKHR|IdResultType::;IdResult::;IdRef::Execution;IdRef::Destination;IdRef::Source;IdRef::Element Num Bytes;IdRef::Num Elements;IdRef::Stride;IdRef::Event;MemoryAccess:?:Destination Memory Operands;MemoryAccess:?:Source Memory Operands|4473||None||Group
4445 OpTraceRayKHR|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Payload|4479|SPV_KHR_ray_tracing|None||Reserved
4446 OpExecuteCallableKHR|IdRef::SBT Index;IdRef::Callable Data|4479|SPV_KHR_ray_tracing|None||Reserved
4447 OpConvertUToAccelerationStructureKHR|IdResultType::;IdResult::;IdRef::Accel|4479 4472|SPV_KHR_ray_tracing SPV_KHR_ray_query|None||Reserved
4448 OpIgnoreIntersectionKHR||4479|SPV_KHR_ray_tracing|None||Reserved
4449 OpTerminateRayKHR||4479|SPV_KHR_ray_tracing|None||Reserved
4450 OpSDot OpSDotKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
4451 OpUDot OpUDotKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
4452 OpSUDot OpSUDotKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
4453 OpSDotAccSat OpSDotAccSatKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
4454 OpUDotAccSat OpUDotAccSatKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
4455 OpSUDotAccSat OpSUDotAccSatKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
4456 OpTypeCooperativeMatrixKHR|IdResult::;IdRef::Component Type;IdScope::Scope;IdRef::Rows;IdRef::Columns;IdRef::Use|6022||None||Type-Declaration
4457 OpCooperativeMatrixLoadKHR|IdResultType::;IdResult::;IdRef::Pointer;IdRef::MemoryLayout;IdRef:?:Stride;MemoryAccess:?:Memory Operand|6022||None||Memory
4458 OpCooperativeMatrixStoreKHR|IdRef::Pointer;IdRef::Object;IdRef::MemoryLayout;IdRef:?:Stride;MemoryAccess:?:Memory Operand|6022||None||Memory
4459 OpCooperativeMatrixMulAddKHR|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::C;CooperativeMatrixOperands:?:Cooperative Matrix Operands|6022||None||Arithmetic
4460 OpCooperativeMatrixLengthKHR|IdResultType::;IdResult::;IdRef::Type|6022||None||Miscellaneous
4461 OpConstantCompositeReplicateEXT|IdResultType::;IdResult::;IdRef::Value|6024||None||Constant-Creation
4462 OpSpecConstantCompositeReplicateEXT|IdResultType::;IdResult::;IdRef::Value|6024||None||Constant-Creation
4463 OpCompositeConstructReplicateEXT|IdResultType::;IdResult::;IdRef::Value|6024||None||Composite
4472 OpTypeRayQueryKHR|IdResult::|4472|SPV_KHR_ray_query|None||Type-Declaration
4473 OpRayQueryInitializeKHR|IdRef::RayQuery;IdRef::Accel;IdRef::RayFlags;IdRef::CullMask;IdRef::RayOrigin;IdRef::RayTMin;IdRef::RayDirection;IdRef::RayTMax|4472|SPV_KHR_ray_query|None||Reserved
4474 OpRayQueryTerminateKHR|IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
4475 OpRayQueryGenerateIntersectionKHR|IdRef::RayQuery;IdRef::HitT|4472|SPV_KHR_ray_query|None||Reserved
4476 OpRayQueryConfirmIntersectionKHR|IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
4477 OpRayQueryProceedKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
4479 OpRayQueryGetIntersectionTypeKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
4480 OpImageSampleWeightedQCOM|IdResultType::;IdResult::;IdRef::Texture;IdRef::Coordinates;IdRef::Weights|4484||None||Image
4481 OpImageBoxFilterQCOM|IdResultType::;IdResult::;IdRef::Texture;IdRef::Coordinates;IdRef::Box Size|4485||None||Image
4482 OpImageBlockMatchSSDQCOM|IdResultType::;IdResult::;IdRef::Target;IdRef::Target Coordinates;IdRef::Reference;IdRef::Reference Coordinates;IdRef::Block Size|4486||None||Image
4483 OpImageBlockMatchSADQCOM|IdResultType::;IdResult::;IdRef::Target;IdRef::Target Coordinates;IdRef::Reference;IdRef::Reference Coordinates;IdRef::Block Size|4486||None||Image
4497 OpBitCastArrayQCOM|IdResultType::;IdResult::;IdRef::Source Array|4496||None||Conversion
4500 OpImageBlockMatchWindowSSDQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
4501 OpImageBlockMatchWindowSADQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
4502 OpImageBlockMatchGatherSSDQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
4503 OpImageBlockMatchGatherSADQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
4540 OpCompositeConstructCoopMatQCOM|IdResultType::;IdResult::;IdRef::Source Array|4496||None||Composite
4541 OpCompositeExtractCoopMatQCOM|IdResultType::;IdResult::;IdRef::Source Cooperative Matrix|4496||None||Composite
4542 OpExtractSubArrayQCOM|IdResultType::;IdResult::;IdRef::Source Array;IdRef::index|4496||None||Composite
5000 OpGroupIAddNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5001 OpGroupFAddNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5002 OpGroupFMinNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5003 OpGroupUMinNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5004 OpGroupSMinNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5005 OpGroupFMaxNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5006 OpGroupUMaxNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5007 OpGroupSMaxNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
5011 OpFragmentMaskFetchAMD|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate|5010|SPV_AMD_shader_fragment_mask|None||Reserved
5012 OpFragmentFetchAMD|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;IdRef::Fragment Index|5010|SPV_AMD_shader_fragment_mask|None||Reserved
5056 OpReadClockKHR|IdResultType::;IdResult::;IdScope::Scope|5055||None||Reserved
5074 OpAllocateNodePayloadsAMDX|IdResultType::;IdResult::;IdScope::Visibility;IdRef::Payload Count;IdRef::Node Index|5067||None||Reserved
5075 OpEnqueueNodePayloadsAMDX|IdRef::Payload Array|5067||None||Reserved
5076 OpTypeNodePayloadArrayAMDX|IdResult::;IdRef::Payload Type|5067||None||Reserved
5078 OpFinishWritingNodePayloadAMDX|IdResultType::;IdResult::;IdRef::Payload|5067||None||Reserved
5090 OpNodePayloadArrayLengthAMDX|IdResultType::;IdResult::;IdRef::Payload Array|5067||None||Reserved
5101 OpIsNodePayloadValidAMDX|IdResultType::;IdResult::;IdRef::Payload Type;IdRef::Node Index|5067||None||Reserved
5103 OpConstantStringAMDX|IdResult::;LiteralString::Literal String|5067||None||Reserved
5104 OpSpecConstantStringAMDX|IdResult::;LiteralString::Literal String|5067||None||Reserved
5110 OpGroupNonUniformQuadAllKHR|IdResultType::;IdResult::;IdRef::Predicate|5087||None||Non-Uniform
5111 OpGroupNonUniformQuadAnyKHR|IdResultType::;IdResult::;IdRef::Predicate|5087||None||Non-Uniform
5115 OpTypeBufferEXT|IdResult::;StorageClass::|5128||None||Type-Declaration
5119 OpBufferPointerEXT|IdResultType::;IdResult::;IdRef::Buffer|5128||None||Memory
5121 OpAbortKHR|IdRef::Message Type;IdRef::Message|5120||None||Control-Flow
5126 OpUntypedImageTexelPointerEXT|IdResultType::;IdResult::;IdRef::ImageType;IdRef::Image;IdRef::Coordinate;IdRef::Sample|5128||None||Memory
5127 OpMemberDecorateIdEXT|IdRef::Structure Type;LiteralInteger::Member;Decoration::|5128||None||Annotation
5129 OpConstantSizeOfEXT|IdResultType::;IdResult::;IdRef::Type|5128||None||Constant-Creation
5147 OpConstantDataKHR|IdResultType::;IdResult::;LiteralInteger:*:Data|5146||None||Constant-Creation
5148 OpSpecConstantDataKHR|IdResultType::;IdResult::;LiteralInteger:*:Data|5146||None||Constant-Creation
5158 OpPoisonKHR|IdResultType::;IdResult::|5156||None||Miscellaneous
5159 OpFreezeKHR|IdResultType::;IdResult::;IdRef::Value|5156||None||Miscellaneous
5249 OpHitObjectRecordHitMotionNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Current Time;IdRef::HitObject Attributes|5383 5341||None||Reserved
5250 OpHitObjectRecordHitWithIndexMotionNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Current Time;IdRef::HitObject Attributes|5383 5341||None||Reserved
5251 OpHitObjectRecordMissMotionNV|IdRef::Hit Object;IdRef::SBT Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Current Time|5383 5341||None||Reserved
5252 OpHitObjectGetWorldToObjectNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5253 OpHitObjectGetObjectToWorldNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5254 OpHitObjectGetObjectRayDirectionNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5255 OpHitObjectGetObjectRayOriginNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5256 OpHitObjectTraceRayMotionNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::RayFlags;IdRef::Cullmask;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Miss Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Time;IdRef::Payload|5383 5341||None||Reserved
5257 OpHitObjectGetShaderRecordBufferHandleNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5258 OpHitObjectGetShaderBindingTableRecordIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5259 OpHitObjectRecordEmptyNV|IdRef::Hit Object|5383||None||Reserved
5260 OpHitObjectTraceRayNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::RayFlags;IdRef::Cullmask;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Miss Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Payload|5383||None||Reserved
5261 OpHitObjectRecordHitNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::HitObject Attributes|5383||None||Reserved
5262 OpHitObjectRecordHitWithIndexNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::HitObject Attributes|5383||None||Reserved
5263 OpHitObjectRecordMissNV|IdRef::Hit Object;IdRef::SBT Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax|5383||None||Reserved
5264 OpHitObjectExecuteShaderNV|IdRef::Hit Object;IdRef::Payload|5383||None||Reserved
5265 OpHitObjectGetCurrentTimeNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5266 OpHitObjectGetAttributesNV|IdRef::Hit Object;IdRef::Hit Object Attribute|5383||None||Reserved
5267 OpHitObjectGetHitKindNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5268 OpHitObjectGetPrimitiveIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5269 OpHitObjectGetGeometryIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5270 OpHitObjectGetInstanceIdNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5271 OpHitObjectGetInstanceCustomIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5272 OpHitObjectGetWorldRayDirectionNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5273 OpHitObjectGetWorldRayOriginNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5274 OpHitObjectGetRayTMaxNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5275 OpHitObjectGetRayTMinNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5276 OpHitObjectIsEmptyNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5277 OpHitObjectIsHitNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5278 OpHitObjectIsMissNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
5279 OpReorderThreadWithHitObjectNV|IdRef::Hit Object;IdRef:?:Hint;IdRef:?:Bits|5383||None||Reserved
5280 OpReorderThreadWithHintNV|IdRef::Hint;IdRef::Bits|5383||None||Reserved
5281 OpTypeHitObjectNV|IdResult::|5383||None||Type-Declaration
5283 OpImageSampleFootprintNV|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::Granularity;IdRef::Coarse;ImageOperands:?:|5282|SPV_NV_shader_image_footprint|None||Image
5288 OpTypeVectorIdEXT OpTypeCooperativeVectorNV|IdResult::;IdRef::Component Type;IdRef::Component Count|5394 5425||None||Type-Declaration
5289 OpCooperativeVectorMatrixMulNV|IdResultType::;IdResult::;IdRef::Input;IdRef::InputInterpretation;IdRef::Matrix;IdRef::MatrixOffset;IdRef::MatrixInterpretation;IdRef::M;IdRef::K;IdRef::MemoryLayout;IdRef::Transpose;IdRef:?:MatrixStride;CooperativeMatrixOperands:?:|5394||None||Reserved
5290 OpCooperativeVectorOuterProductAccumulateNV|IdRef::Pointer;IdRef::Offset;IdRef::A;IdRef::B;IdRef::MemoryLayout;IdRef::MatrixInterpretation;IdRef:?:MatrixStride|5435||None||Reserved
5291 OpCooperativeVectorReduceSumAccumulateNV|IdRef::Pointer;IdRef::Offset;IdRef::V|5435||None||Reserved
5292 OpCooperativeVectorMatrixMulAddNV|IdResultType::;IdResult::;IdRef::Input;IdRef::InputInterpretation;IdRef::Matrix;IdRef::MatrixOffset;IdRef::MatrixInterpretation;IdRef::Bias;IdRef::BiasOffset;IdRef::BiasInterpretation;IdRef::M;IdRef::K;IdRef::MemoryLayout;IdRef::Transpose;IdRef:?:MatrixStride;CooperativeMatrixOperands:?:|5394||None||Reserved
5293 OpCooperativeMatrixConvertNV|IdResultType::;IdResult::;IdRef::Matrix|5431||None||Conversion
5294 OpEmitMeshTasksEXT|IdRef::Group Count X;IdRef::Group Count Y;IdRef::Group Count Z;IdRef:?:Payload|5283||None||Reserved
5295 OpSetMeshOutputsEXT|IdRef::Vertex Count;IdRef::Primitive Count|5283||None||Reserved
5296 OpGroupNonUniformPartitionEXT OpGroupNonUniformPartitionNV|IdResultType::;IdResult::;IdRef::Value|5297||None||Non-Uniform
5299 OpWritePackedPrimitiveIndices4x8NV|IdRef::Index Offset;IdRef::Packed Indices|5266|SPV_NV_mesh_shader|None||Reserved
5300 OpFetchMicroTriangleVertexPositionNV|IdResultType::;IdResult::;IdRef::Accel;IdRef::Instance Id;IdRef::Geometry Index;IdRef::Primitive Index;IdRef::Barycentric|5380||None||Reserved
5301 OpFetchMicroTriangleVertexBarycentricNV|IdResultType::;IdResult::;IdRef::Accel;IdRef::Instance Id;IdRef::Geometry Index;IdRef::Primitive Index;IdRef::Barycentric|5380||None||Reserved
5302 OpCooperativeVectorLoadNV|IdResultType::;IdResult::;IdRef::Pointer;IdRef::Offset;MemoryAccess:?:|5394||None||Memory
5303 OpCooperativeVectorStoreNV|IdRef::Pointer;IdRef::Offset;IdRef::Object;MemoryAccess:?:|5394||None||Memory
5304 OpHitObjectRecordFromQueryEXT|IdRef::Hit Object;IdRef::Ray Query;IdRef::SBT Record Index;IdRef::Hit Object Attributes|5388||None||Reserved
5305 OpHitObjectRecordMissEXT|IdRef::Hit Object;IdRef::Ray Flags;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax|5388||None||Reserved
5306 OpHitObjectRecordMissMotionEXT|IdRef::Hit Object;IdRef::Ray Flags;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Current Time|5388 5341||None||Reserved
5307 OpHitObjectGetIntersectionTriangleVertexPositionsEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5308 OpHitObjectGetRayFlagsEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5309 OpHitObjectSetShaderBindingTableRecordIndexEXT|IdRef::Hit Object;IdRef::SBT Record Index|5388||None||Reserved
5310 OpHitObjectReorderExecuteShaderEXT|IdRef::Hit Object;IdRef::Payload;IdRef:?:Hint;IdRef:?:Bits|5388||None||Reserved
5311 OpHitObjectTraceReorderExecuteEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Payload;IdRef:?:Hint;IdRef:?:Bits|5388||None||Reserved
5312 OpHitObjectTraceMotionReorderExecuteEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Current Time;IdRef::Payload;IdRef:?:Hint;IdRef:?:Bits|5388 5341||None||Reserved
5313 OpTypeHitObjectEXT|IdResult::|5388||None||Type-Declaration
5314 OpReorderThreadWithHintEXT|IdRef::Hint;IdRef::Bits|5388||None||Reserved
5315 OpReorderThreadWithHitObjectEXT|IdRef::Hit Object;IdRef:?:Hint;IdRef:?:Bits|5388||None||Reserved
5316 OpHitObjectTraceRayEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Payload|5388||None||Reserved
5317 OpHitObjectTraceRayMotionEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Current Time;IdRef::Payload|5388 5341||None||Reserved
5318 OpHitObjectRecordEmptyEXT|IdRef::Hit Object|5388||None||Reserved
5319 OpHitObjectExecuteShaderEXT|IdRef::Hit Object;IdRef::Payload|5388||None||Reserved
5320 OpHitObjectGetCurrentTimeEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388 5341||None||Reserved
5321 OpHitObjectGetAttributesEXT|IdRef::Hit Object;IdRef::Hit Object Attribute|5388||None||Reserved
5322 OpHitObjectGetHitKindEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5323 OpHitObjectGetPrimitiveIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5324 OpHitObjectGetGeometryIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5325 OpHitObjectGetInstanceIdEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5326 OpHitObjectGetInstanceCustomIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5327 OpHitObjectGetObjectRayOriginEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5328 OpHitObjectGetObjectRayDirectionEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5329 OpHitObjectGetWorldRayDirectionEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5330 OpHitObjectGetWorldRayOriginEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5331 OpHitObjectGetObjectToWorldEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5332 OpHitObjectGetWorldToObjectEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5333 OpHitObjectGetRayTMaxEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5334 OpReportIntersectionKHR OpReportIntersectionNV|IdResultType::;IdResult::;IdRef::Hit;IdRef::HitKind|5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None||Reserved
5335 OpIgnoreIntersectionNV||5340|SPV_NV_ray_tracing|None||Reserved
5336 OpTerminateRayNV||5340|SPV_NV_ray_tracing|None||Reserved
5337 OpTraceNV|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::PayloadId|5340|SPV_NV_ray_tracing|None||Reserved
5338 OpTraceMotionNV|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Time;IdRef::PayloadId|5341|SPV_NV_ray_tracing_motion_blur|None||Reserved
5339 OpTraceRayMotionNV|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Time;IdRef::Payload|5341|SPV_NV_ray_tracing_motion_blur|None||Reserved
5340 OpRayQueryGetIntersectionTriangleVertexPositionsKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5391||None||Reserved
5341 OpTypeAccelerationStructureKHR OpTypeAccelerationStructureNV|IdResult::|5340 4479 4472 5380|SPV_NV_ray_tracing SPV_KHR_ray_tracing SPV_KHR_ray_query SPV_NV_displacement_micromap|None||Type-Declaration
5344 OpExecuteCallableNV|IdRef::SBT Index;IdRef::Callable DataId|5340|SPV_NV_ray_tracing|None||Reserved
5345 OpRayQueryGetIntersectionClusterIdNV OpRayQueryGetClusterIdNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5437||None||Reserved
5346 OpHitObjectGetClusterIdNV|IdResultType::;IdResult::;IdRef::Hit Object|5437||None||Reserved
5347 OpHitObjectGetRayTMinEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5348 OpHitObjectGetShaderBindingTableRecordIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5349 OpHitObjectGetShaderRecordBufferHandleEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5350 OpHitObjectIsEmptyEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5351 OpHitObjectIsHitEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5352 OpHitObjectIsMissEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
5358 OpTypeCooperativeMatrixNV|IdResult::;IdRef::Component Type;IdScope::Execution;IdRef::Rows;IdRef::Columns|5357|SPV_NV_cooperative_matrix|None||Type-Declaration
5359 OpCooperativeMatrixLoadNV|IdResultType::;IdResult::;IdRef::Pointer;IdRef::Stride;IdRef::Column Major;MemoryAccess:?:|5357|SPV_NV_cooperative_matrix|None||Reserved
5360 OpCooperativeMatrixStoreNV|IdRef::Pointer;IdRef::Object;IdRef::Stride;IdRef::Column Major;MemoryAccess:?:|5357|SPV_NV_cooperative_matrix|None||Reserved
5361 OpCooperativeMatrixMulAddNV|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::C|5357|SPV_NV_cooperative_matrix|None||Reserved
5362 OpCooperativeMatrixLengthNV|IdResultType::;IdResult::;IdRef::Type|5357|SPV_NV_cooperative_matrix|None||Reserved
5364 OpBeginInvocationInterlockEXT||5363 5378 5372|SPV_EXT_fragment_shader_interlock|None||Reserved
5365 OpEndInvocationInterlockEXT||5363 5378 5372|SPV_EXT_fragment_shader_interlock|None||Reserved
5366 OpCooperativeMatrixReduceNV|IdResultType::;IdResult::;IdRef::Matrix;CooperativeMatrixReduce::Reduce;IdRef::CombineFunc|5430||None||Arithmetic
5367 OpCooperativeMatrixLoadTensorNV|IdResultType::;IdResult::;IdRef::Pointer;IdRef::Object;IdRef::TensorLayout;MemoryAccess::Memory Operand;TensorAddressingOperands::Tensor Addressing Operands|5433||None||Memory
5368 OpCooperativeMatrixStoreTensorNV|IdRef::Pointer;IdRef::Object;IdRef::TensorLayout;MemoryAccess::Memory Operand;TensorAddressingOperands::Tensor Addressing Operands|5433||None||Memory
5369 OpCooperativeMatrixPerElementOpNV|IdResultType::;IdResult::;IdRef::Matrix;IdRef::Func;IdRef:*:Operands|5432||None||Function
5370 OpTypeTensorLayoutNV|IdResult::;IdRef::Dim;IdRef::ClampMode|5439||None||Type-Declaration
5371 OpTypeTensorViewNV|IdResult::;IdRef::Dim;IdRef::HasDimensions;IdRef:*:p|5439||None||Type-Declaration
5372 OpCreateTensorLayoutNV|IdResultType::;IdResult::|5439||None||Reserved
5373 OpTensorLayoutSetDimensionNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:Dim|5439||None||Reserved
5374 OpTensorLayoutSetStrideNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:Stride|5439||None||Reserved
5375 OpTensorLayoutSliceNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:Operands|5439||None||Reserved
5376 OpTensorLayoutSetClampValueNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef::Value|5439||None||Reserved
5377 OpCreateTensorViewNV|IdResultType::;IdResult::|5439||None||Reserved
5378 OpTensorViewSetDimensionNV|IdResultType::;IdResult::;IdRef::TensorView;IdRef:*:Dim|5439||None||Reserved
5379 OpTensorViewSetStrideNV|IdResultType::;IdResult::;IdRef::TensorView;IdRef:*:Stride|5439||None||Reserved
5380 OpDemoteToHelperInvocation OpDemoteToHelperInvocationEXT||5379||1.6||Control-Flow
5381 OpIsHelperInvocationEXT|IdResultType::;IdResult::|5379|SPV_EXT_demote_to_helper_invocation|None||Reserved
5382 OpTensorViewSetClipNV|IdResultType::;IdResult::;IdRef::TensorView;IdRef::ClipRowOffset;IdRef::ClipRowSpan;IdRef::ClipColOffset;IdRef::ClipColSpan|5439||None||Reserved
5384 OpTensorLayoutSetBlockSizeNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:BlockSize|5439||None||Reserved
5390 OpCooperativeMatrixTransposeNV|IdResultType::;IdResult::;IdRef::Matrix|5431||None||Conversion
5391 OpConvertUToImageNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
5392 OpConvertUToSamplerNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
5393 OpConvertImageToUNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
5394 OpConvertSamplerToUNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
5395 OpConvertUToSampledImageNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
5396 OpConvertSampledImageToUNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
5397 OpSamplerImageAddressingModeNV|LiteralInteger::Bit Width|5390||None||Reserved
5398 OpRawAccessChainNV|IdResultType::;IdResult::;IdRef::Base;IdRef::Byte stride;IdRef::Element index;IdRef::Byte offset;RawAccessChainOperands:?:|5414||None||Memory
5427 OpRayQueryGetIntersectionSpherePositionNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5418||None||Reserved
5428 OpRayQueryGetIntersectionSphereRadiusNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5418||None||Reserved
5429 OpRayQueryGetIntersectionLSSPositionsNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
5430 OpRayQueryGetIntersectionLSSRadiiNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
5431 OpRayQueryGetIntersectionLSSHitValueNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
5432 OpHitObjectGetSpherePositionNV|IdResultType::;IdResult::;IdRef::Hit Object|5418||None||Reserved
5433 OpHitObjectGetSphereRadiusNV|IdResultType::;IdResult::;IdRef::Hit Object|5418||None||Reserved
5434 OpHitObjectGetLSSPositionsNV|IdResultType::;IdResult::;IdRef::Hit Object|5419||None||Reserved
5435 OpHitObjectGetLSSRadiiNV|IdResultType::;IdResult::;IdRef::Hit Object|5419||None||Reserved
5436 OpHitObjectIsSphereHitNV|IdResultType::;IdResult::;IdRef::Hit Object|5418||None||Reserved
5437 OpHitObjectIsLSSHitNV|IdResultType::;IdResult::;IdRef::Hit Object|5419||None||Reserved
5438 OpRayQueryIsSphereHitNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5418||None||Reserved
5439 OpRayQueryIsLSSHitNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
5571 OpSubgroupShuffleINTEL|IdResultType::;IdResult::;IdRef::Data;IdRef::InvocationId|5568||None||Group
5572 OpSubgroupShuffleDownINTEL|IdResultType::;IdResult::;IdRef::Current;IdRef::Next;IdRef::Delta|5568||None||Group
5573 OpSubgroupShuffleUpINTEL|IdResultType::;IdResult::;IdRef::Previous;IdRef::Current;IdRef::Delta|5568||None||Group
5574 OpSubgroupShuffleXorINTEL|IdResultType::;IdResult::;IdRef::Data;IdRef::Value|5568||None||Group
5575 OpSubgroupBlockReadINTEL|IdResultType::;IdResult::;IdRef::Ptr|5569||None||Group
5576 OpSubgroupBlockWriteINTEL|IdRef::Ptr;IdRef::Data|5569||None||Group
5577 OpSubgroupImageBlockReadINTEL|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate|5570||None||Group
5578 OpSubgroupImageBlockWriteINTEL|IdRef::Image;IdRef::Coordinate;IdRef::Data|5570||None||Group
5580 OpSubgroupImageMediaBlockReadINTEL|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;IdRef::Width;IdRef::Height|5579||None||Group
5581 OpSubgroupImageMediaBlockWriteINTEL|IdRef::Image;IdRef::Coordinate;IdRef::Width;IdRef::Height;IdRef::Data|5579||None||Group
5585 OpUCountLeadingZerosINTEL|IdResultType::;IdResult::;IdRef::Operand|5584||None||Reserved
5586 OpUCountTrailingZerosINTEL|IdResultType::;IdResult::;IdRef::Operand|5584||None||Reserved
5587 OpAbsISubINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5588 OpAbsUSubINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5589 OpIAddSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5590 OpUAddSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5591 OpIAverageINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5592 OpUAverageINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5593 OpIAverageRoundedINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5594 OpUAverageRoundedINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5595 OpISubSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5596 OpUSubSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5597 OpIMul32x16INTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5598 OpUMul32x16INTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
5600 OpConstantFunctionPointerINTEL|IdResultType::;IdResult::;IdRef::Function|5603|SPV_INTEL_function_pointers|None||@exclude
5601 OpFunctionPointerCallINTEL|IdResultType::;IdResult::;IdRef:*:Operand 1|5603|SPV_INTEL_function_pointers|None||@exclude
5609 OpAsmTargetINTEL|IdResult::;LiteralString::Asm target|5606||None||@exclude
5610 OpAsmINTEL|IdResultType::;IdResult::;IdRef::Asm type;IdRef::Target;LiteralString::Asm instructions;LiteralString::Constraints|5606||None||@exclude
5611 OpAsmCallINTEL|IdResultType::;IdResult::;IdRef::Asm;IdRef:*:Argument|5606||None||@exclude
5614 OpAtomicFMinEXT|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|5616 5612 5613 5404||None||Atomic
5615 OpAtomicFMaxEXT|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|5616 5612 5613 5404||None||Atomic
5630 OpAssumeTrueKHR|IdRef::Condition|5629|SPV_KHR_expect_assume|None||Miscellaneous
5631 OpExpectKHR|IdResultType::;IdResult::;IdRef::Value;IdRef::ExpectedValue|5629|SPV_KHR_expect_assume|None||Miscellaneous
5632 OpDecorateString OpDecorateStringGOOGLE|IdRef::Target;Decoration::||SPV_GOOGLE_decorate_string SPV_GOOGLE_hlsl_functionality1|1.4||Annotation
5633 OpMemberDecorateString OpMemberDecorateStringGOOGLE|IdRef::Struct Type;LiteralInteger::Member;Decoration::||SPV_GOOGLE_decorate_string SPV_GOOGLE_hlsl_functionality1|1.4||Annotation
5699 OpVmeImageINTEL|IdResultType::;IdResult::;IdRef::Image Type;IdRef::Sampler|5696||None||@exclude
5700 OpTypeVmeImageINTEL|IdResult::;IdRef::Image Type|5696||None||@exclude
5701 OpTypeAvcImePayloadINTEL|IdResult::|5696||None||@exclude
5702 OpTypeAvcRefPayloadINTEL|IdResult::|5696||None||@exclude
5703 OpTypeAvcSicPayloadINTEL|IdResult::|5696||None||@exclude
5704 OpTypeAvcMcePayloadINTEL|IdResult::|5696||None||@exclude
5705 OpTypeAvcMceResultINTEL|IdResult::|5696||None||@exclude
5706 OpTypeAvcImeResultINTEL|IdResult::|5696||None||@exclude
5707 OpTypeAvcImeResultSingleReferenceStreamoutINTEL|IdResult::|5696||None||@exclude
5708 OpTypeAvcImeResultDualReferenceStreamoutINTEL|IdResult::|5696||None||@exclude
5709 OpTypeAvcImeSingleReferenceStreaminINTEL|IdResult::|5696||None||@exclude
5710 OpTypeAvcImeDualReferenceStreaminINTEL|IdResult::|5696||None||@exclude
5711 OpTypeAvcRefResultINTEL|IdResult::|5696||None||@exclude
5712 OpTypeAvcSicResultINTEL|IdResult::|5696||None||@exclude
5713 OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
5714 OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL|IdResultType::;IdResult::;IdRef::Reference Base Penalty;IdRef::Payload|5696||None||@exclude
5715 OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
5716 OpSubgroupAvcMceSetInterShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Packed Shape Penalty;IdRef::Payload|5696||None||@exclude
5717 OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
5718 OpSubgroupAvcMceSetInterDirectionPenaltyINTEL|IdResultType::;IdResult::;IdRef::Direction Cost;IdRef::Payload|5696||None||@exclude
5719 OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696 5697||None||@exclude
5720 OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
5721 OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL|IdResultType::;IdResult::|5696||None||@exclude
5722 OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL|IdResultType::;IdResult::|5696||None||@exclude
5723 OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL|IdResultType::;IdResult::|5696||None||@exclude
5724 OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL|IdResultType::;IdResult::;IdRef::Packed Cost Center Delta;IdRef::Packed Cost Table;IdRef::Cost Precision;IdRef::Payload|5696||None||@exclude
5725 OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696 5697||None||@exclude
5726 OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL|IdResultType::;IdResult::|5696 5697||None||@exclude
5727 OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL|IdResultType::;IdResult::|5696 5698||None||@exclude
5728 OpSubgroupAvcMceSetAcOnlyHaarINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5729 OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL|IdResultType::;IdResult::;IdRef::Source Field Polarity;IdRef::Payload|5696||None||@exclude
5730 OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL|IdResultType::;IdResult::;IdRef::Reference Field Polarity;IdRef::Payload|5696||None||@exclude
5731 OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL|IdResultType::;IdResult::;IdRef::Forward Reference Field Polarity;IdRef::Backward Reference Field Polarity;IdRef::Payload|5696||None||@exclude
5732 OpSubgroupAvcMceConvertToImePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5733 OpSubgroupAvcMceConvertToImeResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5734 OpSubgroupAvcMceConvertToRefPayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5735 OpSubgroupAvcMceConvertToRefResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5736 OpSubgroupAvcMceConvertToSicPayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5737 OpSubgroupAvcMceConvertToSicResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5738 OpSubgroupAvcMceGetMotionVectorsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5739 OpSubgroupAvcMceGetInterDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5740 OpSubgroupAvcMceGetBestInterDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5741 OpSubgroupAvcMceGetInterMajorShapeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5742 OpSubgroupAvcMceGetInterMinorShapeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5743 OpSubgroupAvcMceGetInterDirectionsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5744 OpSubgroupAvcMceGetInterMotionVectorCountINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5745 OpSubgroupAvcMceGetInterReferenceIdsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5746 OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL|IdResultType::;IdResult::;IdRef::Packed Reference Ids;IdRef::Packed Reference Parameter Field Polarities;IdRef::Payload|5696||None||@exclude
5747 OpSubgroupAvcImeInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord;IdRef::Partition Mask;IdRef::SAD Adjustment|5696||None||@exclude
5748 OpSubgroupAvcImeSetSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Ref Offset;IdRef::Search Window Config;IdRef::Payload|5696||None||@exclude
5749 OpSubgroupAvcImeSetDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Fwd Ref Offset;IdRef::Bwd Ref Offset;IdRef::Search Window Config;IdRef::Payload|5696||None||@exclude
5750 OpSubgroupAvcImeRefWindowSizeINTEL|IdResultType::;IdResult::;IdRef::Search Window Config;IdRef::Dual Ref|5696||None||@exclude
5751 OpSubgroupAvcImeAdjustRefOffsetINTEL|IdResultType::;IdResult::;IdRef::Ref Offset;IdRef::Src Coord;IdRef::Ref Window Size;IdRef::Image Size|5696||None||@exclude
5752 OpSubgroupAvcImeConvertToMcePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5753 OpSubgroupAvcImeSetMaxMotionVectorCountINTEL|IdResultType::;IdResult::;IdRef::Max Motion Vector Count;IdRef::Payload|5696||None||@exclude
5754 OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5755 OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL|IdResultType::;IdResult::;IdRef::Threshold;IdRef::Payload|5696||None||@exclude
5756 OpSubgroupAvcImeSetWeightedSadINTEL|IdResultType::;IdResult::;IdRef::Packed Sad Weights;IdRef::Payload|5696||None||@exclude
5757 OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
5758 OpSubgroupAvcImeEvaluateWithDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
5759 OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
5760 OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
5761 OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
5762 OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
5763 OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
5764 OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
5765 OpSubgroupAvcImeConvertToMceResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5766 OpSubgroupAvcImeGetSingleReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5767 OpSubgroupAvcImeGetDualReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5768 OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5769 OpSubgroupAvcImeStripDualReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5770 OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape|5696||None||@exclude
5771 OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape|5696||None||@exclude
5772 OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape|5696||None||@exclude
5773 OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape;IdRef::Direction|5696||None||@exclude
5774 OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape;IdRef::Direction|5696||None||@exclude
5775 OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape;IdRef::Direction|5696||None||@exclude
5776 OpSubgroupAvcImeGetBorderReachedINTEL|IdResultType::;IdResult::;IdRef::Image Select;IdRef::Payload|5696||None||@exclude
5777 OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5778 OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5779 OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5780 OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5781 OpSubgroupAvcFmeInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord;IdRef::Motion Vectors;IdRef::Major Shapes;IdRef::Minor Shapes;IdRef::Direction;IdRef::Pixel Resolution;IdRef::Sad Adjustment|5696||None||@exclude
5782 OpSubgroupAvcBmeInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord;IdRef::Motion Vectors;IdRef::Major Shapes;IdRef::Minor Shapes;IdRef::Direction;IdRef::Pixel Resolution;IdRef::Bidirectional Weight;IdRef::Sad Adjustment|5696||None||@exclude
5783 OpSubgroupAvcRefConvertToMcePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5784 OpSubgroupAvcRefSetBidirectionalMixDisableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5785 OpSubgroupAvcRefSetBilinearFilterEnableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5786 OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
5787 OpSubgroupAvcRefEvaluateWithDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
5788 OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Payload|5696||None||@exclude
5789 OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Packed Reference Field Polarities;IdRef::Payload|5696||None||@exclude
5790 OpSubgroupAvcRefConvertToMceResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5791 OpSubgroupAvcSicInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord|5696||None||@exclude
5792 OpSubgroupAvcSicConfigureSkcINTEL|IdResultType::;IdResult::;IdRef::Skip Block Partition Type;IdRef::Skip Motion Vector Mask;IdRef::Motion Vectors;IdRef::Bidirectional Weight;IdRef::Sad Adjustment;IdRef::Payload|5696||None||@exclude
5793 OpSubgroupAvcSicConfigureIpeLumaINTEL|IdResultType::;IdResult::;IdRef::Luma Intra Partition Mask;IdRef::Intra Neighbour Availabilty;IdRef::Left Edge Luma Pixels;IdRef::Upper Left Corner Luma Pixel;IdRef::Upper Edge Luma Pixels;IdRef::Upper Right Edge Luma Pixels;IdRef::Sad Adjustment;IdRef::Payload|5696 5697||None||@exclude
5794 OpSubgroupAvcSicConfigureIpeLumaChromaINTEL|IdResultType::;IdResult::;IdRef::Luma Intra Partition Mask;IdRef::Intra Neighbour Availabilty;IdRef::Left Edge Luma Pixels;IdRef::Upper Left Corner Luma Pixel;IdRef::Upper Edge Luma Pixels;IdRef::Upper Right Edge Luma Pixels;IdRef::Left Edge Chroma Pixels;IdRef::Upper Left Corner Chroma Pixel;IdRef::Upper Edge Chroma Pixels;IdRef::Sad Adjustment;IdRef::Payload|5696 5698||None||@exclude
5795 OpSubgroupAvcSicGetMotionVectorMaskINTEL|IdResultType::;IdResult::;IdRef::Skip Block Partition Type;IdRef::Direction|5696||None||@exclude
5796 OpSubgroupAvcSicConvertToMcePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5797 OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Packed Shape Penalty;IdRef::Payload|5696||None||@exclude
5798 OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL|IdResultType::;IdResult::;IdRef::Luma Mode Penalty;IdRef::Luma Packed Neighbor Modes;IdRef::Luma Packed Non Dc Penalty;IdRef::Payload|5696 5697||None||@exclude
5799 OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL|IdResultType::;IdResult::;IdRef::Chroma Mode Base Penalty;IdRef::Payload|5696 5698||None||@exclude
5800 OpSubgroupAvcSicSetBilinearFilterEnableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5801 OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL|IdResultType::;IdResult::;IdRef::Packed Sad Coefficients;IdRef::Payload|5696||None||@exclude
5802 OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL|IdResultType::;IdResult::;IdRef::Block Based Skip Type;IdRef::Payload|5696||None||@exclude
5803 OpSubgroupAvcSicEvaluateIpeINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Payload|5696 5697||None||@exclude
5804 OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
5805 OpSubgroupAvcSicEvaluateWithDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
5806 OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Payload|5696||None||@exclude
5807 OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Packed Reference Field Polarities;IdRef::Payload|5696||None||@exclude
5808 OpSubgroupAvcSicConvertToMceResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5809 OpSubgroupAvcSicGetIpeLumaShapeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
5810 OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
5811 OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5812 OpSubgroupAvcSicGetPackedIpeLumaModesINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
5813 OpSubgroupAvcSicGetIpeChromaModeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5698||None||@exclude
5814 OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
5815 OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
5816 OpSubgroupAvcSicGetInterRawSadsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
5818 OpVariableLengthArrayINTEL|IdResultType::;IdResult::;IdRef::Length|5817||None||Memory
5819 OpSaveMemoryINTEL|IdResultType::;IdResult::|5817||None||Memory
5820 OpRestoreMemoryINTEL|IdRef::Ptr|5817||None||Memory
5840 OpArbitraryFloatSinCosPiALTERA OpArbitraryFloatSinCosPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::MResult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::RoundingAccuracy|5845||None||@exclude
5841 OpArbitraryFloatCastALTERA OpArbitraryFloatCastINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5842 OpArbitraryFloatCastFromIntALTERA OpArbitraryFloatCastFromIntINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Mresult;LiteralInteger::FromSign;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5843 OpArbitraryFloatCastToIntALTERA OpArbitraryFloatCastToIntINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::ToSign;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5846 OpArbitraryFloatAddALTERA OpArbitraryFloatAddINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::MResult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5847 OpArbitraryFloatSubALTERA OpArbitraryFloatSubINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5848 OpArbitraryFloatMulALTERA OpArbitraryFloatMulINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5849 OpArbitraryFloatDivALTERA OpArbitraryFloatDivINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5850 OpArbitraryFloatGTALTERA OpArbitraryFloatGTINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
5851 OpArbitraryFloatGEALTERA OpArbitraryFloatGEINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
5852 OpArbitraryFloatLTALTERA OpArbitraryFloatLTINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
5853 OpArbitraryFloatLEALTERA OpArbitraryFloatLEINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
5854 OpArbitraryFloatEQALTERA OpArbitraryFloatEQINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
5855 OpArbitraryFloatRecipALTERA OpArbitraryFloatRecipINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5856 OpArbitraryFloatRSqrtALTERA OpArbitraryFloatRSqrtINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5857 OpArbitraryFloatCbrtALTERA OpArbitraryFloatCbrtINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5858 OpArbitraryFloatHypotALTERA OpArbitraryFloatHypotINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5859 OpArbitraryFloatSqrtALTERA OpArbitraryFloatSqrtINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5860 OpArbitraryFloatLogINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5861 OpArbitraryFloatLog2INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5862 OpArbitraryFloatLog10INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5863 OpArbitraryFloatLog1pINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5864 OpArbitraryFloatExpINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5865 OpArbitraryFloatExp2INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5866 OpArbitraryFloatExp10INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5867 OpArbitraryFloatExpm1INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5868 OpArbitraryFloatSinINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5869 OpArbitraryFloatCosINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5870 OpArbitraryFloatSinCosINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5871 OpArbitraryFloatSinPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5872 OpArbitraryFloatCosPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5873 OpArbitraryFloatASinINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5874 OpArbitraryFloatASinPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5875 OpArbitraryFloatACosINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::M1;LiteralInteger::Mout;LiteralInteger::EnableSubnormals;LiteralInteger::RoundingMode;LiteralInteger::RoundingAccuracy|5845||None||@exclude
5876 OpArbitraryFloatACosPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5877 OpArbitraryFloatATanINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5878 OpArbitraryFloatATanPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5879 OpArbitraryFloatATan2INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5880 OpArbitraryFloatPowINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5881 OpArbitraryFloatPowRINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5882 OpArbitraryFloatPowNINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::SignOfB;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
5887 OpLoopControlINTEL|LiteralInteger:*:Loop Control Parameters|5886|SPV_INTEL_unstructured_loop_controls|None||Reserved
5911 OpAliasDomainDeclINTEL|IdResult::;IdRef:?:Name|5910|SPV_INTEL_memory_access_aliasing|None||@exclude
5912 OpAliasScopeDeclINTEL|IdResult::;IdRef::Alias Domain;IdRef:?:Name|5910|SPV_INTEL_memory_access_aliasing|None||@exclude
5913 OpAliasScopeListDeclINTEL|IdResult::;IdRef:*:AliasScope 1|5910|SPV_INTEL_memory_access_aliasing|None||@exclude
5923 OpFixedSqrtALTERA OpFixedSqrtINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5924 OpFixedRecipALTERA OpFixedRecipINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5925 OpFixedRsqrtALTERA OpFixedRsqrtINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5926 OpFixedSinALTERA OpFixedSinINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5927 OpFixedCosALTERA OpFixedCosINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5928 OpFixedSinCosALTERA OpFixedSinCosINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5929 OpFixedSinPiALTERA OpFixedSinPiINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5930 OpFixedCosPiALTERA OpFixedCosPiINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5931 OpFixedSinCosPiALTERA OpFixedSinCosPiINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5932 OpFixedLogALTERA OpFixedLogINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5933 OpFixedExpALTERA OpFixedExpINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
5934 OpPtrCastToCrossWorkgroupALTERA OpPtrCastToCrossWorkgroupINTEL|IdResultType::;IdResult::;IdRef::Pointer|5935||None||@exclude
5938 OpCrossWorkgroupCastToPtrALTERA OpCrossWorkgroupCastToPtrINTEL|IdResultType::;IdResult::;IdRef::Pointer|5935||None||@exclude
5946 OpReadPipeBlockingALTERA OpReadPipeBlockingINTEL|IdResultType::;IdResult::;IdRef::Packet Size;IdRef::Packet Alignment|5945||None||@exclude
5947 OpWritePipeBlockingALTERA OpWritePipeBlockingINTEL|IdResultType::;IdResult::;IdRef::Packet Size;IdRef::Packet Alignment|5945||None||@exclude
5949 OpFPGARegALTERA OpFPGARegINTEL|IdResultType::;IdResult::;IdRef::Input|5948||None||@exclude
6016 OpRayQueryGetRayTMinKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
6017 OpRayQueryGetRayFlagsKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
6018 OpRayQueryGetIntersectionTKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6019 OpRayQueryGetIntersectionInstanceCustomIndexKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6020 OpRayQueryGetIntersectionInstanceIdKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6021 OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6022 OpRayQueryGetIntersectionGeometryIndexKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6023 OpRayQueryGetIntersectionPrimitiveIndexKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6024 OpRayQueryGetIntersectionBarycentricsKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6025 OpRayQueryGetIntersectionFrontFaceKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6026 OpRayQueryGetIntersectionCandidateAABBOpaqueKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
6027 OpRayQueryGetIntersectionObjectRayDirectionKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6028 OpRayQueryGetIntersectionObjectRayOriginKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6029 OpRayQueryGetWorldRayDirectionKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
6030 OpRayQueryGetWorldRayOriginKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
6031 OpRayQueryGetIntersectionObjectToWorldKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6032 OpRayQueryGetIntersectionWorldToObjectKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
6035 OpAtomicFAddEXT|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|6095 6033 6034 5404|SPV_EXT_shader_atomic_float_add|None||Atomic
6086 OpTypeBufferSurfaceINTEL|IdResult::;AccessQualifier::AccessQualifier|5617||None||Type-Declaration
6090 OpTypeStructContinuedINTEL|IdRef:*:Member 0 type|6089||None||Type-Declaration
6091 OpConstantCompositeContinuedINTEL|IdRef:*:Constituents|6089||None||Constant-Creation
6092 OpSpecConstantCompositeContinuedINTEL|IdRef:*:Constituents|6089||None||Constant-Creation
6096 OpCompositeConstructContinuedINTEL|IdResultType::;IdResult::;IdRef:*:Constituents|6089||None||Composite
6116 OpConvertFToBF16INTEL|IdResultType::;IdResult::;IdRef::Float Value|6115||None||Conversion
6117 OpConvertBF16ToFINTEL|IdResultType::;IdResult::;IdRef::BFloat16 Value|6115||None||Conversion
6142 OpControlBarrierArriveINTEL|IdScope::Execution;IdScope::Memory;IdMemorySemantics::Semantics|6141||None||Barrier
6143 OpControlBarrierWaitINTEL|IdScope::Execution;IdScope::Memory;IdMemorySemantics::Semantics|6141||None||Barrier
6145 OpArithmeticFenceEXT|IdResultType::;IdResult::;IdRef::Target|6144||None||Miscellaneous
6163 OpTaskSequenceCreateALTERA OpTaskSequenceCreateINTEL|IdResultType::;IdResult::;IdRef::Function;LiteralInteger::Pipelined;LiteralInteger::UseStallEnableClusters;LiteralInteger::GetCapacity;LiteralInteger::AsyncCapacity|6162||None||@exclude
6164 OpTaskSequenceAsyncALTERA OpTaskSequenceAsyncINTEL|IdRef::Sequence;IdRef:*:Arguments|6162||None||@exclude
6165 OpTaskSequenceGetALTERA OpTaskSequenceGetINTEL|IdResultType::;IdResult::;IdRef::Sequence|6162||None||@exclude
6166 OpTaskSequenceReleaseALTERA OpTaskSequenceReleaseINTEL|IdRef::Sequence|6162||None||@exclude
6199 OpTypeTaskSequenceALTERA OpTypeTaskSequenceINTEL|IdResult::|6162||None||@exclude
6221 OpSubgroupBlockPrefetchINTEL|IdRef::Ptr;IdRef::NumBytes;MemoryAccess:?:|6220||None||Group
6231 OpSubgroup2DBlockLoadINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate;IdRef::Dst Pointer|6228||None||Group
6232 OpSubgroup2DBlockLoadTransformINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate;IdRef::Dst Pointer|6229||None||Group
6233 OpSubgroup2DBlockLoadTransposeINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate;IdRef::Dst Pointer|6230||None||Group
6234 OpSubgroup2DBlockPrefetchINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate|6228||None||Group
6235 OpSubgroup2DBlockStoreINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Pointer;IdRef::Dst Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate|6228||None||Group
6237 OpSubgroupMatrixMultiplyAccumulateINTEL|IdResultType::;IdResult::;IdRef::K Dim;IdRef::Matrix A;IdRef::Matrix B;IdRef::Matrix C;MatrixMultiplyAccumulateOperands:?:|6236||None||Group
6242 OpBitwiseFunctionINTEL|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::C;IdRef::LUTIndex|6241||None||Bit
6244 OpUntypedVariableLengthArrayINTEL|IdResultType::;IdResult::;IdRef::Element Type;IdRef::Length|6243||None||Memory
6248 OpConditionalExtensionINTEL|IdRef::Condition;LiteralString::Name|6245||None||Extension
6249 OpConditionalEntryPointINTEL|IdRef::Condition;ExecutionModel::;IdRef::Entry Point;LiteralString::Name;IdRef:*:Interface|6245||None||Mode-Setting
6250 OpConditionalCapabilityINTEL|IdRef::Condition;Capability::Capability|6245||None||Mode-Setting
6251 OpSpecConstantTargetINTEL|IdResultType::;IdResult::;LiteralInteger::Target;LiteralInteger:*:Features|6246||None||Constant-Creation
6252 OpSpecConstantArchitectureINTEL|IdResultType::;IdResult::;LiteralInteger::Category;LiteralInteger::Family;LiteralInteger::Opcode;LiteralInteger::Architecture|6246||None||Constant-Creation
6253 OpSpecConstantCapabilitiesINTEL|IdResultType::;IdResult::;Capability:*:Capabilities|6246||None||Constant-Creation
6254 OpConditionalCopyObjectINTEL|IdResultType::;IdResult::;IdRef:*:Condition 0|6245||None||Composite
6401 OpGroupIMulKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6402 OpGroupFMulKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6403 OpGroupBitwiseAndKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6404 OpGroupBitwiseOrKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6405 OpGroupBitwiseXorKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6406 OpGroupLogicalAndKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6407 OpGroupLogicalOrKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6408 OpGroupLogicalXorKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
6426 OpRoundFToTF32INTEL|IdResultType::;IdResult::;IdRef::Float Value|6425||None||Conversion
6428 OpMaskedGatherINTEL|IdResultType::;IdResult::;IdRef::PtrVector;LiteralInteger::Alignment;IdRef::Mask;IdRef::FillEmpty|6427||None||Memory
6429 OpMaskedScatterINTEL|IdRef::InputVector;IdRef::PtrVector;LiteralInteger::Alignment;IdRef::Mask|6427||None||Memory
6529 OpConvertHandleToImageINTEL|IdResultType::;IdResult::;IdRef::Operand|6528||None||Image
6530 OpConvertHandleToSamplerINTEL|IdResultType::;IdResult::;IdRef::Operand|6528||None||Image
6531 OpConvertHandleToSampledImageINTEL|IdResultType::;IdResult::;IdRef::Operand|6528||None||Image
6916 OpFDot2MixAcc32VALVE|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator|6912 6914||None||Reserved
6917 OpFDot2MixAcc16VALVE|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator|6913 6914||None||Reserved
6918 OpFDot4MixAcc32VALVE|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator|6915||None||Reserved
8193 Round|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8194 RoundEven|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8195 Trunc|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8196 FAbs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8197 SAbs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8198 FSign|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8199 SSign|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8200 Floor|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8201 Ceil|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8202 Fract|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8203 Radians|IdResultType::;IdResult::;IdRef::degrees|||1.0||Extended
8204 Degrees|IdResultType::;IdResult::;IdRef::radians|||1.0||Extended
8205 Sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8206 Cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8207 Tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8208 Asin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8209 Acos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8210 Atan|IdResultType::;IdResult::;IdRef::y_over_x|||1.0||Extended
8211 Sinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8212 Cosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8213 Tanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8214 Asinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8215 Acosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8216 Atanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8217 Atan2|IdResultType::;IdResult::;IdRef::y;IdRef::x|||1.0||Extended
8218 Pow|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8219 Exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8220 Log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8221 Exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8222 Log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8223 Sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8224 InverseSqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8225 Determinant|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8226 MatrixInverse|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8227 Modf|IdResultType::;IdResult::;IdRef::x;IdRef::i|||1.0||Extended
8228 ModfStruct|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8229 FMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8230 UMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8231 SMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8232 FMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8233 UMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8234 SMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8235 FClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
8236 UClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
8237 SClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
8238 FMix|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::a|||1.0||Extended
8239 IMix|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::a|||1.0||Extended
8240 Step|IdResultType::;IdResult::;IdRef::edge;IdRef::x|||1.0||Extended
8241 SmoothStep|IdResultType::;IdResult::;IdRef::edge0;IdRef::edge1;IdRef::x|||1.0||Extended
8242 Fma|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8243 Frexp|IdResultType::;IdResult::;IdRef::x;IdRef::exp|||1.0||Extended
8244 FrexpStruct|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8245 Ldexp|IdResultType::;IdResult::;IdRef::x;IdRef::exp|||1.0||Extended
8246 PackSnorm4x8|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
8247 PackUnorm4x8|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
8248 PackSnorm2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
8249 PackUnorm2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
8250 PackHalf2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
8251 PackDouble2x32|IdResultType::;IdResult::;IdRef::v|10||1.0||Extended
8252 UnpackSnorm2x16|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8253 UnpackUnorm2x16|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8254 UnpackHalf2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
8255 UnpackSnorm4x8|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8256 UnpackUnorm4x8|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8257 UnpackDouble2x32|IdResultType::;IdResult::;IdRef::v|10||1.0||Extended
8258 Length|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8259 Distance|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
8260 Cross|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8261 Normalize|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8262 FaceForward|IdResultType::;IdResult::;IdRef::N;IdRef::I;IdRef::Nref|||1.0||Extended
8263 Reflect|IdResultType::;IdResult::;IdRef::I;IdRef::N|||1.0||Extended
8264 Refract|IdResultType::;IdResult::;IdRef::I;IdRef::N;IdRef::eta|||1.0||Extended
8265 FindILsb|IdResultType::;IdResult::;IdRef::Value|||1.0||Extended
8266 FindSMsb|IdResultType::;IdResult::;IdRef::Value|||1.0||Extended
8267 FindUMsb|IdResultType::;IdResult::;IdRef::Value|||1.0||Extended
8268 InterpolateAtCentroid|IdResultType::;IdResult::;IdRef::interpolant|52||1.0||Extended
8269 InterpolateAtSample|IdResultType::;IdResult::;IdRef::interpolant;IdRef::sample|52||1.0||Extended
8270 InterpolateAtOffset|IdResultType::;IdResult::;IdRef::interpolant;IdRef::offset|52||1.0||Extended
8271 NMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8272 NMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8273 NClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
8448 acos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8449 acosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8450 acospi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8451 asin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8452 asinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8453 asinpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8454 atan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8455 atan2|IdResultType::;IdResult::;IdRef::y;IdRef::x|||1.0||Extended
8456 atanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8457 atanpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8458 atan2pi|IdResultType::;IdResult::;IdRef::y;IdRef::x|||1.0||Extended
8459 cbrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8460 ceil|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8461 copysign|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8462 cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8463 cosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8464 cospi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8465 erfc|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8466 erf|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8467 exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8468 exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8469 exp10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8470 expm1|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8471 fabs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8472 fdim|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8473 floor|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8474 fma|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8475 fmax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8476 fmin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8477 fmod|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8478 fract|IdResultType::;IdResult::;IdRef::x;IdRef::ptr|||1.0||Extended
8479 frexp|IdResultType::;IdResult::;IdRef::x;IdRef::exp|||1.0||Extended
8480 hypot|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8481 ilogb|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8482 ldexp|IdResultType::;IdResult::;IdRef::x;IdRef::k|||1.0||Extended
8483 lgamma|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8484 lgamma_r|IdResultType::;IdResult::;IdRef::x;IdRef::signp|||1.0||Extended
8485 log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8486 log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8487 log10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8488 log1p|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8489 logb|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8490 mad|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8491 maxmag|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8492 minmag|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8493 modf|IdResultType::;IdResult::;IdRef::x;IdRef::iptr|||1.0||Extended
8494 nan|IdResultType::;IdResult::;IdRef::nancode|||1.0||Extended
8495 nextafter|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8496 pow|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8497 pown|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8498 powr|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8499 remainder|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8500 remquo|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::quo|||1.0||Extended
8501 rint|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8502 rootn|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8503 round|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8504 rsqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8505 sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8506 sincos|IdResultType::;IdResult::;IdRef::x;IdRef::cosval|||1.0||Extended
8507 sinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8508 sinpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8509 sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8510 tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8511 tanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8512 tanpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8513 tgamma|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8514 trunc|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8515 half_cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8516 half_divide|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8517 half_exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8518 half_exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8519 half_exp10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8520 half_log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8521 half_log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8522 half_log10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8523 half_powr|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8524 half_recip|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8525 half_rsqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8526 half_sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8527 half_sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8528 half_tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8529 native_cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8530 native_divide|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8531 native_exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8532 native_exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8533 native_exp10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8534 native_log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8535 native_log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8536 native_log10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8537 native_powr|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8538 native_recip|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8539 native_rsqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8540 native_sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8541 native_sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8542 native_tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8543 fclamp|IdResultType::;IdResult::;IdRef::x;IdRef::minval;IdRef::maxval|||1.0||Extended
8544 degrees|IdResultType::;IdResult::;IdRef::radians|||1.0||Extended
8545 fmax_common|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8546 fmin_common|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8547 mix|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::a|||1.0||Extended
8548 radians|IdResultType::;IdResult::;IdRef::degrees|||1.0||Extended
8549 step|IdResultType::;IdResult::;IdRef::edge;IdRef::x|||1.0||Extended
8550 smoothstep|IdResultType::;IdResult::;IdRef::edge0;IdRef::edge1;IdRef::x|||1.0||Extended
8551 sign|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8552 cross|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
8553 distance|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
8554 length|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8555 normalize|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8556 fast_distance|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
8557 fast_length|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8558 fast_normalize|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
8589 s_abs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8590 s_abs_diff|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8591 s_add_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8592 u_add_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8593 s_hadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8594 u_hadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8595 s_rhadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8596 u_rhadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8597 s_clamp|IdResultType::;IdResult::;IdRef::x;IdRef::minval;IdRef::maxval|||1.0||Extended
8598 u_clamp|IdResultType::;IdResult::;IdRef::x;IdRef::minval;IdRef::maxval|||1.0||Extended
8599 clz|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8600 ctz|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8601 s_mad_hi|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8602 u_mad_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
8603 s_mad_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
8604 s_max|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8605 u_max|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8606 s_min|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8607 u_min|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8608 s_mul_hi|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8609 rotate|IdResultType::;IdResult::;IdRef::v;IdRef::i|||1.0||Extended
8610 s_sub_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8611 u_sub_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8612 u_upsample|IdResultType::;IdResult::;IdRef::hi;IdRef::lo|||1.0||Extended
8613 s_upsample|IdResultType::;IdResult::;IdRef::hi;IdRef::lo|||1.0||Extended
8614 popcount|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8615 s_mad24|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
8616 u_mad24|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
8617 s_mul24|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8618 u_mul24|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8619 vloadn|IdResultType::;IdResult::;IdRef::offset;IdRef::p;LiteralInteger::n|||1.0||Extended
8620 vstoren|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
8621 vload_half|IdResultType::;IdResult::;IdRef::offset;IdRef::p|||1.0||Extended
8622 vload_halfn|IdResultType::;IdResult::;IdRef::offset;IdRef::p;LiteralInteger::n|||1.0||Extended
8623 vstore_half|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
8624 vstore_half_r|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p;FPRoundingMode::mode|||1.0||Extended
8625 vstore_halfn|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
8626 vstore_halfn_r|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p;FPRoundingMode::mode|||1.0||Extended
8627 vloada_halfn|IdResultType::;IdResult::;IdRef::offset;IdRef::p;LiteralInteger::n|||1.0||Extended
8628 vstorea_halfn|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
8629 vstorea_halfn_r|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p;FPRoundingMode::mode|||1.0||Extended
8630 shuffle|IdResultType::;IdResult::;IdRef::x;IdRef::shuffle mask|||1.0||Extended
8631 shuffle2|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::shuffle mask|||1.0||Extended
8632 printf|IdResultType::;IdResult::;IdRef::format;IdRef:*:additional arguments|||1.0||Extended
8633 prefetch|IdResultType::;IdResult::;IdRef::ptr;IdRef::num elements|||1.0||Extended
8634 bitselect|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8635 select|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8649 u_abs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
8650 u_abs_diff|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8651 u_mul_hi|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
8652 u_mad_hi|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
8704 DebugInfoNone|IdResultType::;IdResult::|||1.0||Extended
8705 DebugCompilationUnit|IdResultType::;IdResult::;IdRef::Version;IdRef::DWARF Version;IdRef::Source;IdRef::Language|||1.0||Extended
8706 DebugTypeBasic|IdResultType::;IdResult::;IdRef::Name;IdRef::Size;IdRef::Encoding;IdRef::Flags;IdRef:?:FPEncoding|||1.0||Extended
8707 DebugTypePointer|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Storage Class;IdRef::Flags|||1.0||Extended
8708 DebugTypeQualifier|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Type Qualifier|||1.0||Extended
8709 DebugTypeArray|IdResultType::;IdResult::;IdRef::Base Type;IdRef:*:Component Counts|||1.0||Extended
8710 DebugTypeVector|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Component Count|||1.0||Extended
8711 DebugTypedef|IdResultType::;IdResult::;IdRef::Name;IdRef::Base Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent|||1.0||Extended
8712 DebugTypeFunction|IdResultType::;IdResult::;IdRef::Flags;IdRef::Return Type;IdRef:*:Parameter Types|||1.0||Extended
8713 DebugTypeEnum|IdResultType::;IdResult::;IdRef::Name;IdRef::Underlying Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Size;IdRef::Flags;PairIdRefIdRef:*:Value|||1.0||Extended
8714 DebugTypeComposite|IdResultType::;IdResult::;IdRef::Name;IdRef::Tag;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Size;IdRef::Flags;IdRef:*:Members|||1.0||Extended
8715 DebugTypeMember|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Offset;IdRef::Size;IdRef::Flags;IdRef:?:Value|||1.0||Extended
8716 DebugTypeInheritance|IdResultType::;IdResult::;IdRef::Parent;IdRef::Offset;IdRef::Size;IdRef::Flags|||1.0||Extended
8717 DebugTypePtrToMember|IdResultType::;IdResult::;IdRef::Member Type;IdRef::Parent|||1.0||Extended
8718 DebugTypeTemplate|IdResultType::;IdResult::;IdRef::Target;IdRef:*:Parameters|||1.0||Extended
8719 DebugTypeTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Actual Type;IdRef::Value;IdRef::Source;IdRef::Line;IdRef::Column|||1.0||Extended
8720 DebugTypeTemplateTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Template Name;IdRef::Source;IdRef::Line;IdRef::Column|||1.0||Extended
8721 DebugTypeTemplateParameterPack|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;IdRef::Line;IdRef::Column;IdRef:*:Template Parameters|||1.0||Extended
8722 DebugGlobalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Variable;IdRef::Flags;IdRef:?:Static Member Declaration|||1.0||Extended
8723 DebugFunctionDeclaration|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Flags|||1.0||Extended
8724 DebugFunction|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Flags;IdRef::Scope Line;IdRef:?:Declaration|||1.0||Extended
8725 DebugLexicalBlock|IdResultType::;IdResult::;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef:?:Name|||1.0||Extended
8726 DebugLexicalBlockDiscriminator|IdResultType::;IdResult::;IdRef::Source;IdRef::Discriminator;IdRef::Parent|||1.0||Extended
8727 DebugScope|IdResultType::;IdResult::;IdRef::Scope;IdRef:?:Inlined At|||1.0||Extended
8728 DebugNoScope|IdResultType::;IdResult::|||1.0||Extended
8729 DebugInlinedAt|IdResultType::;IdResult::;IdRef::Line;IdRef::Scope;IdRef:?:Inlined|||1.0||Extended
8730 DebugLocalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Flags;IdRef:?:Arg Number|||1.0||Extended
8731 DebugInlinedVariable|IdResultType::;IdResult::;IdRef::Variable;IdRef::Inlined|||1.0||Extended
8732 DebugDeclare|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Variable;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
8733 DebugValue|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Value;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
8734 DebugOperation|IdResultType::;IdResult::;IdRef::OpCode;IdRef:*:Operands ...|||1.0||Extended
8735 DebugExpression|IdResultType::;IdResult::;IdRef:*:Operands ...|||1.0||Extended
8736 DebugMacroDef|IdResultType::;IdResult::;IdRef::Source;IdRef::Line;IdRef::Name;IdRef:?:Value|||1.0||Extended
8737 DebugMacroUndef|IdResultType::;IdResult::;IdRef::Source;IdRef::Line;IdRef::Macro|||1.0||Extended
8738 DebugImportedEntity|IdResultType::;IdResult::;IdRef::Name;IdRef::Tag;IdRef::Source;IdRef::Entity;IdRef::Line;IdRef::Column;IdRef::Parent|||1.0||Extended
8739 DebugSource|IdResultType::;IdResult::;IdRef::File;IdRef:?:Text|||1.0||Extended
8805 DebugFunctionDefinition|IdResultType::;IdResult::;IdRef::Function;IdRef::Definition|||1.0||Extended
8806 DebugSourceContinued|IdResultType::;IdResult::;IdRef::Text|||1.0||Extended
8807 DebugLine|IdResultType::;IdResult::;IdRef::Source;IdRef::Line Start;IdRef::Line End;IdRef::Column Start;IdRef::Column End|||1.0||Extended
8808 DebugNoLine|IdResultType::;IdResult::|||1.0||Extended
8809 DebugBuildIdentifier|IdResultType::;IdResult::;IdRef::Identifier;IdRef::Flags|||1.0||Extended
8810 DebugStoragePath|IdResultType::;IdResult::;IdRef::Path|||1.0||Extended
8811 DebugEntryPoint|IdResultType::;IdResult::;IdRef::Entry Point;IdRef::Compilation Unit;IdRef::Compiler Signature;IdRef::Command-line Arguments|||1.0||Extended
8812 DebugTypeMatrix|IdResultType::;IdResult::;IdRef::Vector Type;IdRef::Vector Count;IdRef::Column Major|||1.0||Extended
8813 DebugTypeVectorIdEXT|IdResultType::;IdResult::;IdRef::Component Type;IdRef::Component Count|||1.0||Extended
8814 DebugTypeCooperativeMatrixKHR|IdResultType::;IdResult::;IdRef::Component Type;IdRef::Scope;IdRef::Rows;IdRef::Columns;IdRef::Use|||1.0||Extended
8960 DebugInfoNone|IdResultType::;IdResult::|||1.0||Extended
8961 DebugCompilationUnit|IdResultType::;IdResult::;LiteralInteger::Version;LiteralInteger::DWARF Version;IdRef::Source;SourceLanguage::Language|||1.0||Extended
8962 DebugTypeBasic|IdResultType::;IdResult::;IdRef::Name;IdRef::Size;opencl.debuginfo.100.DebugBaseTypeAttributeEncoding::Encoding|||1.0||Extended
8963 DebugTypePointer|IdResultType::;IdResult::;IdRef::Base Type;StorageClass::Storage Class;opencl.debuginfo.100.DebugInfoFlags::Flags|||1.0||Extended
8964 DebugTypeQualifier|IdResultType::;IdResult::;IdRef::Base Type;opencl.debuginfo.100.DebugTypeQualifier::Type Qualifier|||1.0||Extended
8965 DebugTypeArray|IdResultType::;IdResult::;IdRef::Base Type;IdRef:*:Component Counts|||1.0||Extended
8966 DebugTypeVector|IdResultType::;IdResult::;IdRef::Base Type;LiteralInteger::Component Count|||1.0||Extended
8967 DebugTypedef|IdResultType::;IdResult::;IdRef::Name;IdRef::Base Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent|||1.0||Extended
8968 DebugTypeFunction|IdResultType::;IdResult::;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef::Return Type;IdRef:*:Parameter Types|||1.0||Extended
8969 DebugTypeEnum|IdResultType::;IdResult::;IdRef::Name;IdRef::Underlying Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags;PairIdRefIdRef:*:Value|||1.0||Extended
8970 DebugTypeComposite|IdResultType::;IdResult::;IdRef::Name;opencl.debuginfo.100.DebugCompositeType::Tag;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef:*:Members|||1.0||Extended
8971 DebugTypeMember|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Offset;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef:?:Value|||1.0||Extended
8972 DebugTypeInheritance|IdResultType::;IdResult::;IdRef::Child;IdRef::Parent;IdRef::Offset;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags|||1.0||Extended
8973 DebugTypePtrToMember|IdResultType::;IdResult::;IdRef::Member Type;IdRef::Parent|||1.0||Extended
8974 DebugTypeTemplate|IdResultType::;IdResult::;IdRef::Target;IdRef:*:Parameters|||1.0||Extended
8975 DebugTypeTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Actual Type;IdRef::Value;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
8976 DebugTypeTemplateTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Template Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
8977 DebugTypeTemplateParameterPack|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef:*:Template Parameters|||1.0||Extended
8978 DebugGlobalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Variable;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef:?:Static Member Declaration|||1.0||Extended
8979 DebugFunctionDeclaration|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;opencl.debuginfo.100.DebugInfoFlags::Flags|||1.0||Extended
8980 DebugFunction|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;opencl.debuginfo.100.DebugInfoFlags::Flags;LiteralInteger::Scope Line;IdRef::Function;IdRef:?:Declaration|||1.0||Extended
8981 DebugLexicalBlock|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef:?:Name|||1.0||Extended
8982 DebugLexicalBlockDiscriminator|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Discriminator;IdRef::Parent|||1.0||Extended
8983 DebugScope|IdResultType::;IdResult::;IdRef::Scope;IdRef:?:Inlined At|||1.0||Extended
8984 DebugNoScope|IdResultType::;IdResult::|||1.0||Extended
8985 DebugInlinedAt|IdResultType::;IdResult::;LiteralInteger::Line;IdRef::Scope;IdRef:?:Inlined|||1.0||Extended
8986 DebugLocalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;opencl.debuginfo.100.DebugInfoFlags::Flags;LiteralInteger:?:Arg Number|||1.0||Extended
8987 DebugInlinedVariable|IdResultType::;IdResult::;IdRef::Variable;IdRef::Inlined|||1.0||Extended
8988 DebugDeclare|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Variable;IdRef::Expression|||1.0||Extended
8989 DebugValue|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Value;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
8990 DebugOperation|IdResultType::;IdResult::;opencl.debuginfo.100.DebugOperation::OpCode;LiteralInteger:*:Operands ...|||1.0||Extended
8991 DebugExpression|IdResultType::;IdResult::;IdRef:*:Operands ...|||1.0||Extended
8992 DebugMacroDef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Name;IdRef:?:Value|||1.0||Extended
8993 DebugMacroUndef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Macro|||1.0||Extended
8994 DebugImportedEntity|IdResultType::;IdResult::;IdRef::Name;opencl.debuginfo.100.DebugImportedEntity::Tag;IdRef::Source;IdRef::Entity;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent|||1.0||Extended
8995 DebugSource|IdResultType::;IdResult::;IdRef::File;IdRef:?:Text|||1.0||Extended
8996 DebugModuleINTEL|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;IdRef::Parent;LiteralInteger::Line;IdRef::ConfigurationMacros;IdRef::IncludePath;IdRef::APINotesFile;LiteralInteger::IsDeclaration|||1.0||Extended
9216 DebugInfoNone|IdResultType::;IdResult::|||1.0||Extended
9217 DebugCompilationUnit|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Version;LiteralInteger::DWARF Version|||1.0||Extended
9218 DebugTypeBasic|IdResultType::;IdResult::;IdRef::Name;IdRef::Size;debuginfo.DebugBaseTypeAttributeEncoding::Encoding|||1.0||Extended
9219 DebugTypePointer|IdResultType::;IdResult::;IdRef::Base Type;StorageClass::Storage Class;debuginfo.DebugInfoFlags::Literal Flags|||1.0||Extended
9220 DebugTypeQualifier|IdResultType::;IdResult::;IdRef::Base Type;debuginfo.DebugTypeQualifier::Type Qualifier|||1.0||Extended
9221 DebugTypeArray|IdResultType::;IdResult::;IdRef::Base Type;IdRef:*:Component Counts|||1.0||Extended
9222 DebugTypeVector|IdResultType::;IdResult::;IdRef::Base Type;LiteralInteger::Component Count|||1.0||Extended
9223 DebugTypedef|IdResultType::;IdResult::;IdRef::Name;IdRef::Base Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent|||1.0||Extended
9224 DebugTypeFunction|IdResultType::;IdResult::;IdRef::Return Type;IdRef:*:Paramter Types|||1.0||Extended
9225 DebugTypeEnum|IdResultType::;IdResult::;IdRef::Name;IdRef::Underlying Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Size;debuginfo.DebugInfoFlags::Flags;PairIdRefIdRef:*:Value|||1.0||Extended
9226 DebugTypeComposite|IdResultType::;IdResult::;IdRef::Name;debuginfo.DebugCompositeType::Tag;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Size;debuginfo.DebugInfoFlags::Flags;IdRef:*:Members|||1.0||Extended
9227 DebugTypeMember|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Offset;IdRef::Size;debuginfo.DebugInfoFlags::Flags;IdRef:?:Value|||1.0||Extended
9228 DebugTypeInheritance|IdResultType::;IdResult::;IdRef::Child;IdRef::Parent;IdRef::Offset;IdRef::Size;debuginfo.DebugInfoFlags::Flags|||1.0||Extended
9229 DebugTypePtrToMember|IdResultType::;IdResult::;IdRef::Member Type;IdRef::Parent|||1.0||Extended
9230 DebugTypeTemplate|IdResultType::;IdResult::;IdRef::Target;IdRef:*:Parameters|||1.0||Extended
9231 DebugTypeTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Actual Type;IdRef::Value;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
9232 DebugTypeTemplateTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Template Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
9233 DebugTypeTemplateParameterPack|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef:*:Template Parameters|||1.0||Extended
9234 DebugGlobalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Variable;debuginfo.DebugInfoFlags::Flags;IdRef:?:Static Member Declaration|||1.0||Extended
9235 DebugFunctionDeclaration|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;debuginfo.DebugInfoFlags::Flags|||1.0||Extended
9236 DebugFunction|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;debuginfo.DebugInfoFlags::Flags;LiteralInteger::Scope Line;IdRef::Function;IdRef:?:Declaration|||1.0||Extended
9237 DebugLexicalBlock|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef:?:Name|||1.0||Extended
9238 DebugLexicalBlockDiscriminator|IdResultType::;IdResult::;IdRef::Scope;LiteralInteger::Discriminator;IdRef::Parent|||1.0||Extended
9239 DebugScope|IdResultType::;IdResult::;IdRef::Scope;IdRef:?:Inlined At|||1.0||Extended
9240 DebugNoScope|IdResultType::;IdResult::|||1.0||Extended
9241 DebugInlinedAt|IdResultType::;IdResult::;LiteralInteger::Line;IdRef::Scope;IdRef:?:Inlined|||1.0||Extended
9242 DebugLocalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;LiteralInteger:?:Arg Number|||1.0||Extended
9243 DebugInlinedVariable|IdResultType::;IdResult::;IdRef::Variable;IdRef::Inlined|||1.0||Extended
9244 DebugDeclare|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Variable;IdRef::Expression|||1.0||Extended
9245 DebugValue|IdResultType::;IdResult::;IdRef::Value;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
9246 DebugOperation|IdResultType::;IdResult::;debuginfo.DebugOperation::OpCode;LiteralInteger:*:Operands ...|||1.0||Extended
9247 DebugExpression|IdResultType::;IdResult::;IdRef:*:Operands ...|||1.0||Extended
9248 DebugMacroDef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Name;IdRef:?:Value|||1.0||Extended
9249 DebugMacroUndef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Macro|||1.0||Extended
9473 CubeFaceIndexAMD|IdResultType::;IdResult::;IdRef::P||SPV_AMD_gcn_shader|1.0||Extended
9474 CubeFaceCoordAMD|IdResultType::;IdResult::;IdRef::P||SPV_AMD_gcn_shader|1.0||Extended
9475 TimeAMD|IdResultType::;IdResult::||SPV_AMD_gcn_shader|1.0||Extended
9729 SwizzleInvocationsAMD|IdResultType::;IdResult::;IdRef::data;IdRef::offset||SPV_AMD_shader_ballot|1.0||Extended
9730 SwizzleInvocationsMaskedAMD|IdResultType::;IdResult::;IdRef::data;IdRef::mask||SPV_AMD_shader_ballot|1.0||Extended
9731 WriteInvocationAMD|IdResultType::;IdResult::;IdRef::inputValue;IdRef::writeValue;IdRef::invocationIndex||SPV_AMD_shader_ballot|1.0||Extended
9732 MbcntAMD|IdResultType::;IdResult::;IdRef::mask||SPV_AMD_shader_ballot|1.0||Extended
9985 InterpolateAtVertexAMD|IdResultType::;IdResult::;IdRef::interpolant;IdRef::vertexIdx||SPV_AMD_shader_explicit_vertex_parameter|1.0||Extended
10241 FMin3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10242 UMin3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10243 SMin3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10244 FMax3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10245 UMax3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10246 SMax3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10247 FMid3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10248 UMid3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10249 SMid3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
10497 DebugPrintf|IdResultType::;IdResult::;IdRef::Format;IdRef:*:|||1.0||Extended
10753 DebugBreak|IdResultType::;IdResult::|||1.0||Extended
11009 Kernel|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Name;IdRef:?:NumArguments;IdRef:?:Flags;IdRef:?:Attributes|||1.0||Extended
11010 ArgumentInfo|IdResultType::;IdResult::;IdRef::Name;IdRef:?:Type Name;IdRef:?:Address Qualifier;IdRef:?:Access Qualifier;IdRef:?:Type Qualifier|||1.0||Extended
11011 ArgumentStorageBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11012 ArgumentUniform|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11013 ArgumentPodStorageBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
11014 ArgumentPodUniform|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
11015 ArgumentPodPushConstant|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
11016 ArgumentSampledImage|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11017 ArgumentStorageImage|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11018 ArgumentSampler|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11019 ArgumentWorkgroup|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::SpecId;IdRef::ElemSize;IdRef:?:ArgInfo|||1.0||Extended
11020 SpecConstantWorkgroupSize|IdResultType::;IdResult::;IdRef::X;IdRef::Y;IdRef::Z|||1.0||Extended
11021 SpecConstantGlobalOffset|IdResultType::;IdResult::;IdRef::X;IdRef::Y;IdRef::Z|||1.0||Extended
11022 SpecConstantWorkDim|IdResultType::;IdResult::;IdRef::Dim|||1.0||Extended
11023 PushConstantGlobalOffset|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
11024 PushConstantEnqueuedLocalSize|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
11025 PushConstantGlobalSize|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
11026 PushConstantRegionOffset|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
11027 PushConstantNumWorkgroups|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
11028 PushConstantRegionGroupOffset|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
11029 ConstantDataStorageBuffer|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Data|||1.0||Extended
11030 ConstantDataUniform|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Data|||1.0||Extended
11031 LiteralSampler|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Mask|||1.0||Extended
11032 PropertyRequiredWorkgroupSize|IdResultType::;IdResult::;IdRef::Kernel;IdRef::X;IdRef::Y;IdRef::Z|||1.0||Extended
11033 SpecConstantSubgroupMaxSize|IdResultType::;IdResult::;IdRef::Size|||1.0||Extended
11034 ArgumentPointerPushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
11035 ArgumentPointerUniform|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
11036 ProgramScopeVariablesStorageBuffer|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Data|||1.0||Extended
11037 ProgramScopeVariablePointerRelocation|IdResultType::;IdResult::;IdRef::ObjectOffset;IdRef::PointerOffset;IdRef::PointerSize|||1.0||Extended
11038 ImageArgumentInfoChannelOrderPushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size|||1.0||Extended
11039 ImageArgumentInfoChannelDataTypePushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size|||1.0||Extended
11040 ImageArgumentInfoChannelOrderUniform|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size|||1.0||Extended
11041 ImageArgumentInfoChannelDataTypeUniform|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size|||1.0||Extended
11042 ArgumentStorageTexelBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11043 ArgumentUniformTexelBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
11044 ConstantDataPointerPushConstant|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size;IdRef::Data|||1.0||Extended
11045 ProgramScopeVariablePointerPushConstant|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size;IdRef::Data|||1.0||Extended
11046 PrintfInfo|IdResultType::;IdResult::;IdRef::PrintfID;IdRef::FormatString;IdRef:*:ArgumentSizes|||1.0||Extended
11047 PrintfBufferStorageBuffer|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::BufferSize|||1.0||Extended
11048 PrintfBufferPointerPushConstant|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size;IdRef::BufferSize|||1.0||Extended
11049 NormalizedSamplerMaskPushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size|||1.0||Extended
11050 WorkgroupVariableSize|IdResultType::;IdResult::;IdRef::Variable;IdRef::Size|||1.0||Extended
11265 Configuration|IdResultType::;IdResult::;IdRef::enabledExtensionNames;IdRef::specializationInfoDataSize;IdRef::specializationInfoData;IdRef::shaderName;IdRef::EntryPoint;IdRef::groupCountX;IdRef::groupCountY;IdRef::groupCountZ;IdRef::dispatchId|||1.0||Extended
11266 StartCounter|IdResultType::;IdResult::;IdRef::name|||1.0||Extended
11267 StopCounter|IdResultType::;IdResult::;IdRef::counter|||1.0||Extended
11268 PushConstants|IdResultType::;IdResult::;IdRef::offset;IdRef::size;IdRef::pValues;IdRef::stageFlags|||1.0||Extended
11269 SpecializationMapEntry|IdResultType::;IdResult::;IdRef::constantID;IdRef::offset;IdRef::size|||1.0||Extended
11270 DescriptorSetBuffer|IdResultType::;IdResult::;IdRef::ds;IdRef::binding;IdRef::type;IdRef::flags;IdRef::queueFamilyIndexCount;IdRef::sharingMode;IdRef::size;IdRef::usage;IdRef::range;IdRef::offset;IdRef::memorySize;IdRef::memoryType;IdRef::bindOffset;IdRef::viewFlags;IdRef::viewFormat|||1.0||Extended
11271 DescriptorSetImage|IdResultType::;IdResult::;IdRef::ds;IdRef::binding;IdRef::type;IdRef::imageLayout;IdRef::imageFlags;IdRef::imageType;IdRef::imageformat;IdRef::width;IdRef::height;IdRef::depth;IdRef::mipLevels;IdRef::arrayLayers;IdRef::samples;IdRef::tiling;IdRef::usage;IdRef::sharingMode;IdRef::queueFamilyIndexCount;IdRef::initialLayout;IdRef::aspectMask;IdRef::baseMipLevel;IdRef::levelCount;IdRef::baseArrayLayer;IdRef::layerCount;IdRef::viewFlags;IdRef::viewType;IdRef::viewFormat;IdRef::component_a;IdRef::component_b;IdRef::component_g;IdRef::component_r;IdRef::memorySize;IdRef::memoryType;IdRef::bindOffset|||1.0||Extended
11272 DescriptorSetSampler|IdResultType::;IdResult::;IdRef::ds;IdRef::binding;IdRef::type;IdRef::flags;IdRef::magFilter;IdRef::minFilter;IdRef::mipmapMode;IdRef::addressModeU;IdRef::addressModeV;IdRef::addressModeW;IdRef::mipLodBias;IdRef::anisotropyEnable;IdRef::maxAnisotropy;IdRef::compareEnable;IdRef::compareOp;IdRef::minLod;IdRef::maxLod;IdRef::borderColor;IdRef::unnormalizedCoordinates|||1.0||Extended
11520 ARGMAX|IdResultType::;IdResult::;IdRef::axis;IdRef::nan_mode;IdRef::input|||1.0||Extended
11521 AVG_POOL2D|IdResultType::;IdResult::;IdRef::kernel;IdRef::stride;IdRef::pad;IdRef::acc_type;IdRef::input;IdRef::input_zp;IdRef::output_zp|||1.0||Extended
11522 CONV2D|IdResultType::;IdResult::;IdRef::pad;IdRef::stride;IdRef::dilation;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
11523 CONV3D|IdResultType::;IdResult::;IdRef::pad;IdRef::stride;IdRef::dilation;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
11524 DEPTHWISE_CONV2D|IdResultType::;IdResult::;IdRef::pad;IdRef::stride;IdRef::dilation;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
11525 FFT2D|IdResultType::;IdResult::;IdRef::inverse;IdRef::local_bound;IdRef::input_real;IdRef::input_imag|||1.0||Extended
11526 MATMUL|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::A_zp;IdRef::B_zp|||1.0||Extended
11527 MAX_POOL2D|IdResultType::;IdResult::;IdRef::kernel;IdRef::stride;IdRef::pad;IdRef::nan_mode;IdRef::input|||1.0||Extended
11528 RFFT2D|IdResultType::;IdResult::;IdRef::local_bound;IdRef::input_real|||1.0||Extended
11529 TRANSPOSE_CONV2D|IdResultType::;IdResult::;IdRef::out_pad;IdRef::stride;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
11530 CLAMP|IdResultType::;IdResult::;IdRef::min_val;IdRef::max_val;IdRef::nan_mode;IdRef::input|||1.0||Extended
11531 ERF|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
11532 SIGMOID|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
11533 TANH|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
11534 ADD|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11535 ARITHMETIC_RIGHT_SHIFT|IdResultType::;IdResult::;IdRef::round;IdRef::input1;IdRef::input2|||1.0||Extended
11536 BITWISE_AND|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11537 BITWISE_OR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11538 BITWISE_XOR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11539 INTDIV|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11540 LOGICAL_AND|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11541 LOGICAL_LEFT_SHIFT|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11542 LOGICAL_RIGHT_SHIFT|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11543 LOGICAL_OR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11544 LOGICAL_XOR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11545 MAXIMUM|IdResultType::;IdResult::;IdRef::nan_mode;IdRef::input1;IdRef::input2|||1.0||Extended
11546 MINIMUM|IdResultType::;IdResult::;IdRef::nan_mode;IdRef::input1;IdRef::input2|||1.0||Extended
11547 MUL|IdResultType::;IdResult::;IdRef::input1;IdRef::input2;IdRef::shift|||1.0||Extended
11548 POW|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11549 SUB|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11550 TABLE|IdResultType::;IdResult::;IdRef::input1;IdRef::table|||1.0||Extended
11551 ABS|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11552 BITWISE_NOT|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11553 CEIL|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11554 CLZ|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11555 COS|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11556 EXP|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11557 FLOOR|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11558 LOG|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11559 LOGICAL_NOT|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11560 NEGATE|IdResultType::;IdResult::;IdRef::input1;IdRef::input1_zp;IdRef::output_zp|||1.0||Extended
11561 RECIPROCAL|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11562 RSQRT|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11563 SIN|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
11564 SELECT|IdResultType::;IdResult::;IdRef::input1;IdRef::input2;IdRef::input3|||1.0||Extended
11565 EQUAL|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11566 GREATER|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11567 GREATER_EQUAL|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
11568 REDUCE_ALL|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
11569 REDUCE_ANY|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
11570 REDUCE_MAX|IdResultType::;IdResult::;IdRef::axis;IdRef::nan_mode;IdRef::input|||1.0||Extended
11571 REDUCE_MIN|IdResultType::;IdResult::;IdRef::axis;IdRef::nan_mode;IdRef::input|||1.0||Extended
11572 REDUCE_PRODUCT|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
11573 REDUCE_SUM|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
11574 CONCAT|IdResultType::;IdResult::;IdRef::axis;IdRef:*:input1|||1.0||Extended
11575 PAD|IdResultType::;IdResult::;IdRef::input1;IdRef::padding;IdRef::pad_const|||1.0||Extended
11576 RESHAPE|IdResultType::;IdResult::;IdRef::input1;IdRef::shape|||1.0||Extended
11577 REVERSE|IdResultType::;IdResult::;IdRef::axis;IdRef::input1|||1.0||Extended
11578 SLICE|IdResultType::;IdResult::;IdRef::input1;IdRef::start;IdRef::size|||1.0||Extended
11579 TILE|IdResultType::;IdResult::;IdRef::input1;IdRef::multiples|||1.0||Extended
11580 TRANSPOSE|IdResultType::;IdResult::;IdRef::perms;IdRef::input1|||1.0||Extended
11581 GATHER|IdResultType::;IdResult::;IdRef::values;IdRef::indices|||1.0||Extended
11582 SCATTER|IdResultType::;IdResult::;IdRef::values_in;IdRef::indices;IdRef::input|||1.0||Extended
11583 RESIZE|IdResultType::;IdResult::;IdRef::mode;IdRef::input;IdRef::scale;IdRef::offset;IdRef::border|||1.0||Extended
11584 CAST|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
11585 RESCALE|IdResultType::;IdResult::;IdRef::scale32;IdRef::rounding_mode;IdRef::per_channel;IdRef::input_unsigned;IdRef::output_unsigned;IdRef::input;IdRef::multiplier;IdRef::shift;IdRef::input_zp;IdRef::output_zp|||1.0||Extended
11776 MIN_SAD|IdResultType::;IdResult::;IdRef::kernel_sizes;IdRef::search_window_sizes;IdRef::input_strides;IdRef::window_strides;IdRef::window_offsets;IdRef::padding;IdRef::search_pattern;IdRef::input0;IdRef::input1|||1.0||Extended
11777 MIN_SAD_COST|IdResultType::;IdResult::;IdRef::kernel_sizes;IdRef::search_window_sizes;IdRef::input_strides;IdRef::window_strides;IdRef::window_offsets;IdRef::padding;IdRef::search_pattern;IdRef::input0;IdRef::input1|||1.0||Extended
11778 RAW_SAD|IdResultType::;IdResult::;IdRef::kernel_sizes;IdRef::search_window_sizes;IdRef::input_strides;IdRef::window_strides;IdRef::window_offsets;IdRef::padding;IdRef::input0;IdRef::input1|||1.0||Extended
"""
# category, the kinds in a pair, and rows as above for the enumerants
KINDS: dict[str, tuple[str, str, str]] = {
    "ImageOperands": ("BitEnum", "", """\
0 None||||1.0|
1 Bias|IdRef::|1||1.0|
2 Lod|IdRef::|||1.0|
4 Grad|IdRef::;IdRef::|||1.0|
8 ConstOffset|IdRef::|||1.0|
16 Offset|IdRef::|25||1.0|
32 ConstOffsets|IdRef::|25||1.0|
64 Sample|IdRef::|||1.0|
128 MinLod|IdRef::|42||1.0|
256 MakeTexelAvailable MakeTexelAvailableKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
512 MakeTexelVisible MakeTexelVisibleKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
1024 NonPrivateTexel NonPrivateTexelKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
2048 VolatileTexel VolatileTexelKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
4096 SignExtend||||1.4|
8192 ZeroExtend||||1.4|
16384 Nontemporal||||1.6|
65536 Offsets|IdRef::|||1.0|
"""),
    "FPFastMathMode": ("BitEnum", "", """\
0 None||||1.0|
1 NotNaN||||1.0|
2 NotInf||||1.0|
4 NSZ||||1.0|
8 AllowRecip||||1.0|
16 Fast||||1.0|
65536 AllowContract AllowContractFastINTEL||6029 5837||None|
131072 AllowReassoc AllowReassocINTEL||6029 5837||None|
262144 AllowTransform||6029||None|
"""),
    "SelectionControl": ("BitEnum", "", """\
0 None||||1.0|
1 Flatten||||1.0|
2 DontFlatten||||1.0|
"""),
    "LoopControl": ("BitEnum", "", """\
0 None||||1.0|
1 Unroll||||1.0|
2 DontUnroll||||1.0|
4 DependencyInfinite||||1.1|
8 DependencyLength|LiteralInteger::|||1.1|
16 MinIterations|LiteralInteger::|||1.4|
32 MaxIterations|LiteralInteger::|||1.4|
64 IterationMultiple|LiteralInteger::|||1.4|
128 PeelCount|LiteralInteger::|||1.4|
256 PartialCount|LiteralInteger::|||1.4|
65536 InitiationIntervalALTERA InitiationIntervalINTEL|LiteralInteger::|5888||None|
131072 MaxConcurrencyALTERA MaxConcurrencyINTEL|LiteralInteger::|5888||None|
262144 DependencyArrayALTERA DependencyArrayINTEL|LiteralInteger::|5888||None|
524288 PipelineEnableALTERA PipelineEnableINTEL|LiteralInteger::|5888||None|
1048576 LoopCoalesceALTERA LoopCoalesceINTEL|LiteralInteger::|5888||None|
2097152 MaxInterleavingALTERA MaxInterleavingINTEL|LiteralInteger::|5888||None|
4194304 SpeculatedIterationsALTERA SpeculatedIterationsINTEL|LiteralInteger::|5888||None|
8388608 NoFusionALTERA NoFusionINTEL||5888||None|
16777216 LoopCountALTERA LoopCountINTEL|LiteralInteger::|5888||None|
33554432 MaxReinvocationDelayALTERA MaxReinvocationDelayINTEL|LiteralInteger::|5888||None|
"""),
    "FunctionControl": ("BitEnum", "", """\
0 None||||1.0|
1 Inline||||1.0|
2 DontInline||||1.0|
4 Pure||||1.0|
8 Const||||1.0|
65536 OptNoneEXT OptNoneINTEL||6094||None|
"""),
    "MemorySemantics": ("BitEnum", "", """\
0 Relaxed None||||1.0|
2 Acquire||||1.0|
4 Release||||1.0|
8 AcquireRelease||||1.0|
16 SequentiallyConsistent||||1.0|
64 UniformMemory||1||1.0|
128 SubgroupMemory||||1.0|
256 WorkgroupMemory||||1.0|
512 CrossWorkgroupMemory||||1.0|
1024 AtomicCounterMemory||21||1.0|
2048 ImageMemory||||1.0|
4096 OutputMemory OutputMemoryKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
8192 MakeAvailable MakeAvailableKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
16384 MakeVisible MakeVisibleKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
32768 Volatile||5345|SPV_KHR_vulkan_memory_model|1.5|
"""),
    "MemoryAccess": ("BitEnum", "", """\
0 None||||1.0|
1 Volatile||||1.0|
2 Aligned|LiteralInteger::|||1.0|
4 Nontemporal||||1.0|
8 MakePointerAvailable MakePointerAvailableKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
16 MakePointerVisible MakePointerVisibleKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
32 NonPrivatePointer NonPrivatePointerKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
65536 AliasScopeINTELMask|IdRef::|5910|SPV_INTEL_memory_access_aliasing|None|
131072 NoAliasINTELMask|IdRef::|5910|SPV_INTEL_memory_access_aliasing|None|
"""),
    "KernelProfilingInfo": ("BitEnum", "", """\
0 None||||1.0|
1 CmdExecTime||6||1.0|
"""),
    "RayFlags": ("BitEnum", "", """\
0 NoneKHR||4472 4479||None|
1 OpaqueKHR||4472 4479||None|
2 NoOpaqueKHR||4472 4479||None|
4 TerminateOnFirstHitKHR||4472 4479||None|
8 SkipClosestHitShaderKHR||4472 4479||None|
16 CullBackFacingTrianglesKHR||4472 4479||None|
32 CullFrontFacingTrianglesKHR||4472 4479||None|
64 CullOpaqueKHR||4472 4479||None|
128 CullNoOpaqueKHR||4472 4479||None|
256 SkipTrianglesKHR SkipBuiltinPrimitivesNV||4478||None|
512 SkipAABBsKHR||4478||None|
1024 ForceOpacityMicromap2StateEXT||5381||None|
"""),
    "FragmentShadingRate": ("BitEnum", "", """\
1 Vertical2Pixels||4422||None|
2 Vertical4Pixels||4422||None|
4 Horizontal2Pixels||4422||None|
8 Horizontal4Pixels||4422||None|
"""),
    "RawAccessChainOperands": ("BitEnum", "", """\
0 None||||1.0|
1 RobustnessPerComponentNV||5414||None|
2 RobustnessPerElementNV||5414||None|
"""),
    "SourceLanguage": ("ValueEnum", "", """\
0 Unknown||||1.0|
1 ESSL||||1.0|
2 GLSL||||1.0|
3 OpenCL_C||||1.0|
4 OpenCL_CPP||||1.0|
5 HLSL||||1.0|
6 CPP_for_OpenCL||||1.0|
7 SYCL||||1.0|
8 HERO_C||||1.0|
9 NZSL||||1.0|
10 WGSL||||1.0|
11 Slang||||1.0|
12 Zig||||1.0|
13 Rust||||1.0|
14 Pred||||1.0|
15 ApilaJai||||1.0|
"""),
    "ExecutionModel": ("ValueEnum", "", """\
0 Vertex||1||1.0|
1 TessellationControl||3||1.0|
2 TessellationEvaluation||3||1.0|
3 Geometry||2||1.0|
4 Fragment||1||1.0|
5 GLCompute||1||1.0|
6 Kernel||6||1.0|
5267 TaskNV||5266||None|
5268 MeshNV||5266||None|
5313 RayGenerationKHR RayGenerationNV||5340 4479||None|
5314 IntersectionKHR IntersectionNV||5340 4479||None|
5315 AnyHitKHR AnyHitNV||5340 4479||None|
5316 ClosestHitKHR ClosestHitNV||5340 4479||None|
5317 MissKHR MissNV||5340 4479||None|
5318 CallableKHR CallableNV||5340 4479||None|
5364 TaskEXT||5283||None|
5365 MeshEXT||5283||None|
"""),
    "AddressingModel": ("ValueEnum", "", """\
0 Logical||||1.0|
1 Physical32||4||1.0|
2 Physical64||4||1.0|
5348 PhysicalStorageBuffer64 PhysicalStorageBuffer64EXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
"""),
    "MemoryModel": ("ValueEnum", "", """\
0 Simple||1||1.0|
1 GLSL450||1||1.0|
2 OpenCL||6||1.0|
3 Vulkan VulkanKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
"""),
    "ExecutionMode": ("ValueEnum", "", """\
0 Invocations|LiteralInteger::Number of <<Invocation|2||1.0|
1 SpacingEqual||3||1.0|
2 SpacingFractionalEven||3||1.0|
3 SpacingFractionalOdd||3||1.0|
4 VertexOrderCw||3||1.0|
5 VertexOrderCcw||3||1.0|
6 PixelCenterInteger||1||1.0|
7 OriginUpperLeft||1||1.0|
8 OriginLowerLeft||1||1.0|
9 EarlyFragmentTests||1||1.0|
10 PointMode||3||1.0|
11 Xfb||53||1.0|
12 DepthReplacing||1||1.0|
14 DepthGreater||1||1.0|
15 DepthLess||1||1.0|
16 DepthUnchanged||1||1.0|
17 LocalSize|LiteralInteger::x size;LiteralInteger::y size;LiteralInteger::z size|||1.0|
18 LocalSizeHint|LiteralInteger::x size;LiteralInteger::y size;LiteralInteger::z size|6||1.0|
19 InputPoints||2||1.0|
20 InputLines||2||1.0|
21 InputLinesAdjacency||2||1.0|
22 Triangles||2 3||1.0|
23 InputTrianglesAdjacency||2||1.0|
24 Quads||3||1.0|
25 Isolines||3||1.0|
26 OutputVertices|LiteralInteger::Vertex count|2 3 5266 5283||1.0|
27 OutputPoints||2 5266 5283||1.0|
28 OutputLineStrip||2||1.0|
29 OutputTriangleStrip||2||1.0|
30 VecTypeHint|LiteralInteger::Vector type|6||1.0|
31 ContractionOff||6||1.0|
33 Initializer||6||1.1|
34 Finalizer||6||1.1|
35 SubgroupSize|LiteralInteger::Subgroup Size|58||1.1|
36 SubgroupsPerWorkgroup|LiteralInteger::Subgroups Per Workgroup|58||1.1|
37 SubgroupsPerWorkgroupId|IdRef::Subgroups Per Workgroup|58||1.2|
38 LocalSizeId|IdRef::x size;IdRef::y size;IdRef::z size|||1.2|
39 LocalSizeHintId|IdRef::x size hint;IdRef::y size hint;IdRef::z size hint|6||1.2|
4169 NonCoherentColorAttachmentReadEXT||4166||None|
4170 NonCoherentDepthAttachmentReadEXT||4167||None|
4171 NonCoherentStencilAttachmentReadEXT||4168||None|
4421 SubgroupUniformControlFlowKHR||1|SPV_KHR_subgroup_uniform_control_flow|None|
4446 PostDepthCoverage||4447|SPV_KHR_post_depth_coverage|None|
4459 DenormPreserve|LiteralInteger::Target Width|4464|SPV_KHR_float_controls|1.4|
4460 DenormFlushToZero|LiteralInteger::Target Width|4465|SPV_KHR_float_controls|1.4|
4461 SignedZeroInfNanPreserve|LiteralInteger::Target Width|4466|SPV_KHR_float_controls|1.4|
4462 RoundingModeRTE|LiteralInteger::Target Width|4467|SPV_KHR_float_controls|1.4|
4463 RoundingModeRTZ|LiteralInteger::Target Width|4468|SPV_KHR_float_controls|1.4|
4489 NonCoherentTileAttachmentReadQCOM||4495||None|
4490 TileShadingRateQCOM|LiteralInteger::x rate;LiteralInteger::y rate;LiteralInteger::z rate|4495||None|
5017 EarlyAndLateFragmentTestsAMD||1|SPV_AMD_shader_early_and_late_fragment_tests|None|
5027 StencilRefReplacingEXT||5013|SPV_EXT_shader_stencil_export|None|
5069 CoalescingAMDX||5067||None|
5070 IsApiEntryAMDX|IdRef::Is Entry|5067||None|
5071 MaxNodeRecursionAMDX|IdRef::Number of recursions|5067||None|
5072 StaticNumWorkgroupsAMDX|IdRef::x size;IdRef::y size;IdRef::z size|5067||None|
5073 ShaderIndexAMDX|IdRef::Shader Index|5067||None|
5077 MaxNumWorkgroupsAMDX|IdRef::x size;IdRef::y size;IdRef::z size|5067||None|
5079 StencilRefUnchangedFrontAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
5080 StencilRefGreaterFrontAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
5081 StencilRefLessFrontAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
5082 StencilRefUnchangedBackAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
5083 StencilRefGreaterBackAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
5084 StencilRefLessBackAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
5088 QuadDerivativesKHR||5087||None|
5089 RequireFullQuadsKHR||5087||None|
5102 SharesInputWithAMDX|IdRef::Node Name;IdRef::Shader Index|5067||None|
5157 ArithmeticPoisonKHR||5156||None|
5269 OutputLinesEXT OutputLinesNV||5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
5270 OutputPrimitivesEXT OutputPrimitivesNV|LiteralInteger::Primitive count|5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
5289 DerivativeGroupQuadsKHR DerivativeGroupQuadsNV||5288|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
5290 DerivativeGroupLinearKHR DerivativeGroupLinearNV||5350|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
5298 OutputTrianglesEXT OutputTrianglesNV||5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
5366 PixelInterlockOrderedEXT||5378|SPV_EXT_fragment_shader_interlock|None|
5367 PixelInterlockUnorderedEXT||5378|SPV_EXT_fragment_shader_interlock|None|
5368 SampleInterlockOrderedEXT||5363|SPV_EXT_fragment_shader_interlock|None|
5369 SampleInterlockUnorderedEXT||5363|SPV_EXT_fragment_shader_interlock|None|
5370 ShadingRateInterlockOrderedEXT||5372|SPV_EXT_fragment_shader_interlock|None|
5371 ShadingRateInterlockUnorderedEXT||5372|SPV_EXT_fragment_shader_interlock|None|
5427 Shader64BitIndexingEXT||5426||None|
5618 SharedLocalMemorySizeINTEL|LiteralInteger::Size|5617||None|
5620 RoundingModeRTPINTEL|LiteralInteger::Target Width|5582||None|
5621 RoundingModeRTNINTEL|LiteralInteger::Target Width|5582||None|
5622 FloatingPointModeALTINTEL|LiteralInteger::Target Width|5582||None|
5623 FloatingPointModeIEEEINTEL|LiteralInteger::Target Width|5582||None|
5893 MaxWorkgroupSizeINTEL|LiteralInteger::max_x_size;LiteralInteger::max_y_size;LiteralInteger::max_z_size|5892|SPV_INTEL_kernel_attributes|None|
5894 MaxWorkDimINTEL|LiteralInteger::max_dimensions|5892|SPV_INTEL_kernel_attributes|None|
5895 NoGlobalOffsetINTEL||5892|SPV_INTEL_kernel_attributes|None|
5896 NumSIMDWorkitemsINTEL|LiteralInteger::vector_width|5897|SPV_INTEL_kernel_attributes|None|
5903 SchedulerTargetFmaxMhzINTEL|LiteralInteger::target_fmax|5897||None|
6023 MaximallyReconvergesKHR||1|SPV_KHR_maximal_reconvergence|None|
6028 FPFastMathDefault|IdRef::Target Type;IdRef::Fast-Math Mode|6029||None|
6154 StreamingInterfaceINTEL|LiteralInteger::StallFreeReturn|5897||None|
6160 RegisterMapInterfaceINTEL|LiteralInteger::WaitForDoneWrite|6161||None|
6417 NamedBarrierCountINTEL|LiteralInteger::Barrier Count|5617||None|
6461 MaximumRegistersINTEL|LiteralInteger::Number of Registers|6460||None|
6462 MaximumRegistersIdINTEL|IdRef::Number of Registers|6460||None|
6463 NamedMaximumRegistersINTEL|NamedMaximumNumberOfRegisters::Named Maximum Number of Registers|6460||None|
"""),
    "StorageClass": ("ValueEnum", "", """\
0 UniformConstant||||1.0|
1 Input||||1.0|
2 Uniform||1||1.0|
3 Output||1||1.0|
4 Workgroup||||1.0|
5 CrossWorkgroup||||1.0|
6 Private||1 5617||1.0|
7 Function||||1.0|
8 Generic||38||1.0|
9 PushConstant||1||1.0|
10 AtomicCounter||21||1.0|
11 Image||||1.0|
12 StorageBuffer||1|SPV_KHR_storage_buffer_storage_class SPV_KHR_variable_pointers|1.3|
4172 TileImageEXT||4166||None|
4491 TileAttachmentQCOM||4495||None|
5068 NodePayloadAMDX||5067||None|
5328 CallableDataKHR CallableDataNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5329 IncomingCallableDataKHR IncomingCallableDataNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5338 RayPayloadKHR RayPayloadNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5339 HitAttributeKHR HitAttributeNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5342 IncomingRayPayloadKHR IncomingRayPayloadNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5343 ShaderRecordBufferKHR ShaderRecordBufferNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5349 PhysicalStorageBuffer PhysicalStorageBufferEXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
5385 HitObjectAttributeNV||5383||None|
5402 TaskPayloadWorkgroupEXT||5283|SPV_EXT_mesh_shader|1.4|
5411 HitObjectAttributeEXT||5388||None|
5605 CodeSectionINTEL||5603|SPV_INTEL_function_pointers|None|
5936 DeviceOnlyALTERA DeviceOnlyINTEL||5935||None|
5937 HostOnlyALTERA HostOnlyINTEL||5935||None|
"""),
    "Dim": ("ValueEnum", "", """\
0 1D||43||1.0|
1 2D||||1.0|
2 3D||||1.0|
3 Cube||1||1.0|
4 Rect||37||1.0|
5 Buffer||46||1.0|
6 SubpassData||40||1.0|
4173 TileImageDataEXT||4166||None|
"""),
    "SamplerAddressingMode": ("ValueEnum", "", """\
0 None||||1.0|
1 ClampToEdge||||1.0|
2 Clamp||||1.0|
3 Repeat||||1.0|
4 RepeatMirrored||||1.0|
"""),
    "SamplerFilterMode": ("ValueEnum", "", """\
0 Nearest||||1.0|
1 Linear||||1.0|
"""),
    "ImageFormat": ("ValueEnum", "", """\
0 Unknown||||1.0|
1 Rgba32f||1||1.0|
2 Rgba16f||1||1.0|
3 R32f||1||1.0|
4 Rgba8||1||1.0|
5 Rgba8Snorm||1||1.0|
6 Rg32f||49||1.0|
7 Rg16f||49||1.0|
8 R11fG11fB10f||49||1.0|
9 R16f||49||1.0|
10 Rgba16||49||1.0|
11 Rgb10A2||49||1.0|
12 Rg16||49||1.0|
13 Rg8||49||1.0|
14 R16||49||1.0|
15 R8||49||1.0|
16 Rgba16Snorm||49||1.0|
17 Rg16Snorm||49||1.0|
18 Rg8Snorm||49||1.0|
19 R16Snorm||49||1.0|
20 R8Snorm||49||1.0|
21 Rgba32i||1||1.0|
22 Rgba16i||1||1.0|
23 Rgba8i||1||1.0|
24 R32i||1||1.0|
25 Rg32i||49||1.0|
26 Rg16i||49||1.0|
27 Rg8i||49||1.0|
28 R16i||49||1.0|
29 R8i||49||1.0|
30 Rgba32ui||1||1.0|
31 Rgba16ui||1||1.0|
32 Rgba8ui||1||1.0|
33 R32ui||1||1.0|
34 Rgb10a2ui||49||1.0|
35 Rg32ui||49||1.0|
36 Rg16ui||49||1.0|
37 Rg8ui||49||1.0|
38 R16ui||49||1.0|
39 R8ui||49||1.0|
40 R64ui||5016||1.0|
41 R64i||5016||1.0|
"""),
    "ImageChannelOrder": ("ValueEnum", "", """\
0 R||||1.0|
1 A||||1.0|
2 RG||||1.0|
3 RA||||1.0|
4 RGB||||1.0|
5 RGBA||||1.0|
6 BGRA||||1.0|
7 ARGB||||1.0|
8 Intensity||||1.0|
9 Luminance||||1.0|
10 Rx||||1.0|
11 RGx||||1.0|
12 RGBx||||1.0|
13 Depth||||1.0|
14 DepthStencil||||1.0|
15 sRGB||||1.0|
16 sRGBx||||1.0|
17 sRGBA||||1.0|
18 sBGRA||||1.0|
19 ABGR||||1.0|
"""),
    "ImageChannelDataType": ("ValueEnum", "", """\
0 SnormInt8||||1.0|
1 SnormInt16||||1.0|
2 UnormInt8||||1.0|
3 UnormInt16||||1.0|
4 UnormShort565||||1.0|
5 UnormShort555||||1.0|
6 UnormInt101010||||1.0|
7 SignedInt8||||1.0|
8 SignedInt16||||1.0|
9 SignedInt32||||1.0|
10 UnsignedInt8||||1.0|
11 UnsignedInt16||||1.0|
12 UnsignedInt32||||1.0|
13 HalfFloat||||1.0|
14 Float||||1.0|
15 UnormInt24||||1.0|
16 UnormInt101010_2||||1.0|
17 UnormInt10X6EXT||||1.0|
19 UnsignedIntRaw10EXT||||1.0|
20 UnsignedIntRaw12EXT||||1.0|
21 UnormInt2_101010EXT||||1.0|
22 UnsignedInt10X6EXT||||1.0|
23 UnsignedInt12X4EXT||||1.0|
24 UnsignedInt14X2EXT||||1.0|
25 UnormInt12X4EXT||||1.0|
26 UnormInt14X2EXT||||1.0|
"""),
    "FPRoundingMode": ("ValueEnum", "", """\
0 RTE||||1.0|
1 RTZ||||1.0|
2 RTP||||1.0|
3 RTN||||1.0|
"""),
    "FPDenormMode": ("ValueEnum", "", """\
0 Preserve||5821||None|
1 FlushToZero||5821||None|
"""),
    "QuantizationModes": ("ValueEnum", "", """\
0 TRN||5922||None|
1 TRN_ZERO||5922||None|
2 RND||5922||None|
3 RND_ZERO||5922||None|
4 RND_INF||5922||None|
5 RND_MIN_INF||5922||None|
6 RND_CONV||5922||None|
7 RND_CONV_ODD||5922||None|
"""),
    "FPOperationMode": ("ValueEnum", "", """\
0 IEEE||5821||None|
1 ALT||5821||None|
"""),
    "OverflowModes": ("ValueEnum", "", """\
0 WRAP||5922||None|
1 SAT||5922||None|
2 SAT_ZERO||5922||None|
3 SAT_SYM||5922||None|
"""),
    "LinkageType": ("ValueEnum", "", """\
0 Export||5||1.0|
1 Import||5||1.0|
2 LinkOnceODR||5|SPV_KHR_linkonce_odr|None|
"""),
    "AccessQualifier": ("ValueEnum", "", """\
0 ReadOnly||6||1.0|
1 WriteOnly||6||1.0|
2 ReadWrite||6||1.0|
"""),
    "HostAccessQualifier": ("ValueEnum", "", """\
0 NoneINTEL||6187||None|
1 ReadINTEL||6187||None|
2 WriteINTEL||6187||None|
3 ReadWriteINTEL||6187||None|
"""),
    "FunctionParameterAttribute": ("ValueEnum", "", """\
0 Zext||6||1.0|
1 Sext||6||1.0|
2 ByVal||6||1.0|
3 Sret||6||1.0|
4 NoAlias||6||1.0|
5 NoCapture||6||1.0|
6 NoWrite||6||1.0|
7 NoReadWrite||6||1.0|
5940 RuntimeAlignedALTERA RuntimeAlignedINTEL||5939||1.0|
"""),
    "Decoration": ("ValueEnum", "", """\
0 RelaxedPrecision||1||1.0|
1 SpecId|LiteralInteger::Specialization Constant ID|1 6||1.0|
2 Block||1||1.0|
3 BufferBlock||1||1.0|1.3
4 RowMajor||0||1.0|
5 ColMajor||0||1.0|
6 ArrayStride|LiteralInteger::Array Stride|1||1.0|
7 MatrixStride|LiteralInteger::Matrix Stride|0||1.0|
8 GLSLShared||1||1.0|
9 GLSLPacked||1||1.0|
10 CPacked||6||1.0|
11 BuiltIn|BuiltIn::|||1.0|
13 NoPerspective||1||1.0|
14 Flat||1||1.0|
15 Patch||3||1.0|
16 Centroid||1||1.0|
17 Sample||35||1.0|
18 Invariant||1||1.0|
19 Restrict||||1.0|
20 Aliased||||1.0|
21 Volatile||||1.0|
22 Constant||6||1.0|
23 Coherent||||1.0|
24 NonWritable||||1.0|
25 NonReadable||||1.0|
26 Uniform||1 71||1.0|
27 UniformId|IdScope::Execution|1 71||1.4|
28 SaturatedConversion||6||1.0|
29 Stream|LiteralInteger::Stream Number|54||1.0|
30 Location|LiteralInteger::Location|1||1.0|
31 Component|LiteralInteger::Component|1||1.0|
32 Index|LiteralInteger::Index|1||1.0|
33 Binding|LiteralInteger::Binding Point|1||1.0|
34 DescriptorSet|LiteralInteger::Descriptor Set|1||1.0|
35 Offset|LiteralInteger::Byte Offset|1||1.0|
36 XfbBuffer|LiteralInteger::XFB Buffer Number|53||1.0|
37 XfbStride|LiteralInteger::XFB Stride|53||1.0|
38 FuncParamAttr|FunctionParameterAttribute::Function Parameter Attribute|6||1.0|
39 FPRoundingMode|FPRoundingMode::Floating-Point Rounding Mode|||1.0|
40 FPFastMathMode|FPFastMathMode::Fast-Math Mode|6 6029||1.0|
41 LinkageAttributes|LiteralString::Name;LinkageType::Linkage Type|5||1.0|
42 NoContraction||1||1.0|
43 InputAttachmentIndex|LiteralInteger::Attachment Index|40||1.0|
44 Alignment|LiteralInteger::Alignment|6||1.0|
45 MaxByteOffset|LiteralInteger::Max Byte Offset|4||1.1|
46 AlignmentId|IdRef::Alignment|6||1.2|
47 MaxByteOffsetId|IdRef::Max Byte Offset|4||1.2|
4216 SaturatedToLargestFloat8NormalConversionEXT||4212||None|
4469 NoSignedWrap|||SPV_KHR_no_integer_wrap_decoration|1.4|
4470 NoUnsignedWrap|||SPV_KHR_no_integer_wrap_decoration|1.4|
4487 WeightTextureQCOM|||SPV_QCOM_image_processing|None|
4488 BlockMatchTextureQCOM|||SPV_QCOM_image_processing|None|
4499 BlockMatchSamplerQCOM|||SPV_QCOM_image_processing2|None|
4999 ExplicitInterpAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
5019 NodeSharesPayloadLimitsWithAMDX|IdRef::Payload Type|5067||None|
5020 NodeMaxPayloadsAMDX|IdRef::Max number of payloads|5067||None|
5078 TrackFinishWritingAMDX||5067||None|
5091 PayloadNodeNameAMDX|IdRef::Node Name|5067||None|
5098 PayloadNodeBaseIndexAMDX|IdRef::Base Index|5067||None|
5099 PayloadNodeSparseArrayAMDX||5067||None|
5100 PayloadNodeArraySizeAMDX|IdRef::Array Size|5067||None|
5105 PayloadDispatchIndirectAMDX||5067||None|
5124 ArrayStrideIdEXT|IdRef::Array Stride|5128||None|
5125 OffsetIdEXT|IdRef::Byte Offset|5128||None|
5145 UTFEncodedKHR||5146||None|
5248 OverrideCoverageNV||5249|SPV_NV_sample_mask_override_coverage|None|
5250 PassthroughNV||5251|SPV_NV_geometry_shader_passthrough|None|
5252 ViewportRelativeNV||5255||None|
5256 SecondaryViewportRelativeNV|LiteralInteger::Offset|5259|SPV_NV_stereo_view_rendering|None|
5271 PerPrimitiveEXT PerPrimitiveNV||5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
5272 PerViewNV||5266|SPV_NV_mesh_shader|None|
5273 PerTaskNV||5266|SPV_NV_mesh_shader|None|
5285 PerVertexKHR PerVertexNV||5284|SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
5300 NonUniform NonUniformEXT||5301|SPV_EXT_descriptor_indexing|1.5|
5355 RestrictPointer RestrictPointerEXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
5356 AliasedPointer AliasedPointerEXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
5358 MemberOffsetNV|LiteralInteger::memberOffset|5423||None|
5386 HitObjectShaderRecordBufferNV||5383||None|
5389 HitObjectShaderRecordBufferEXT||5388||None|
5397 BankNV|LiteralInteger::Bank|5423||None|
5398 BindlessSamplerNV||5390||None|
5399 BindlessImageNV||5390||None|
5400 BoundSamplerNV||5390||None|
5401 BoundImageNV||5390||None|
5599 SIMTCallINTEL|LiteralInteger::N|5617||None|
5602 ReferencedIndirectlyINTEL||5604|SPV_INTEL_function_pointers|None|
5607 ClobberINTEL|LiteralString::Register|5606||None|
5608 SideEffectsINTEL||5606||None|
5624 VectorComputeVariableINTEL||5617||None|
5625 FuncParamIOKindINTEL|LiteralInteger::Kind|5617||None|
5626 VectorComputeFunctionINTEL||5617||None|
5627 StackCallINTEL||5617||None|
5628 GlobalVariableOffsetINTEL|LiteralInteger::Offset|5617||None|
5634 CounterBuffer HlslCounterBufferGOOGLE|IdRef::Counter Buffer||SPV_GOOGLE_hlsl_functionality1|1.4|
5635 UserSemantic HlslSemanticGOOGLE|LiteralString::Semantic||SPV_GOOGLE_hlsl_functionality1|1.4|
5636 UserTypeGOOGLE|LiteralString::User Type||SPV_GOOGLE_user_type|None|
5822 FunctionRoundingModeINTEL|LiteralInteger::Target Width;FPRoundingMode::FP Rounding Mode|5821||None|
5823 FunctionDenormModeINTEL|LiteralInteger::Target Width;FPDenormMode::FP Denorm Mode|5821||None|
5825 RegisterALTERA RegisterINTEL||5824||None|
5826 MemoryALTERA MemoryINTEL|LiteralString::Memory Type|5824||None|
5827 NumbanksALTERA NumbanksINTEL|LiteralInteger::Banks|5824||None|
5828 BankwidthALTERA BankwidthINTEL|LiteralInteger::Bank Width|5824||None|
5829 MaxPrivateCopiesALTERA MaxPrivateCopiesINTEL|LiteralInteger::Maximum Copies|5824||None|
5830 SinglepumpALTERA SinglepumpINTEL||5824||None|
5831 DoublepumpALTERA DoublepumpINTEL||5824||None|
5832 MaxReplicatesALTERA MaxReplicatesINTEL|LiteralInteger::Maximum Replicates|5824||None|
5833 SimpleDualPortALTERA SimpleDualPortINTEL||5824||None|
5834 MergeALTERA MergeINTEL|LiteralString::Merge Key;LiteralString::Merge Type|5824||None|
5835 BankBitsALTERA BankBitsINTEL|LiteralInteger:*:Bank Bits|5824||None|
5836 ForcePow2DepthALTERA ForcePow2DepthINTEL|LiteralInteger::Force Key|5824||None|
5883 StridesizeALTERA StridesizeINTEL|LiteralInteger::Stride Size|5824||None|
5884 WordsizeALTERA WordsizeINTEL|LiteralInteger::Word Size|5824||None|
5885 TrueDualPortALTERA TrueDualPortINTEL||5824||None|
5899 BurstCoalesceALTERA BurstCoalesceINTEL||5898||None|
5900 CacheSizeALTERA CacheSizeINTEL|LiteralInteger::Cache Size in bytes|5898||None|
5901 DontStaticallyCoalesceALTERA DontStaticallyCoalesceINTEL||5898||None|
5902 PrefetchALTERA PrefetchINTEL|LiteralInteger::Prefetcher Size in bytes|5898||None|
5905 StallEnableALTERA StallEnableINTEL||5904||None|
5907 FuseLoopsInFunctionALTERA FuseLoopsInFunctionINTEL||5906||None|
5909 MathOpDSPModeALTERA MathOpDSPModeINTEL|LiteralInteger::Mode;LiteralInteger::Propagate|5908||None|
5914 AliasScopeINTEL|IdRef::Aliasing Scopes List|5910||None|
5915 NoAliasINTEL|IdRef::Aliasing Scopes List|5910||None|
5917 InitiationIntervalALTERA InitiationIntervalINTEL|LiteralInteger::Cycles|5916||None|
5918 MaxConcurrencyALTERA MaxConcurrencyINTEL|LiteralInteger::Invocations|5916||None|
5919 PipelineEnableALTERA PipelineEnableINTEL|LiteralInteger::Enable|5916||None|
5921 BufferLocationALTERA BufferLocationINTEL|LiteralInteger::Buffer Location ID|5920||None|
5944 IOPipeStorageALTERA IOPipeStorageINTEL|LiteralInteger::IO Pipe ID|5943||None|
6080 FunctionFloatingPointModeINTEL|LiteralInteger::Target Width;FPOperationMode::FP Operation Mode|5821||None|
6085 SingleElementVectorINTEL||5617||None|
6087 VectorComputeCallableFunctionINTEL||5617||None|
6140 MediaBlockIOINTEL||5617||None|
6151 StallFreeALTERA StallFreeINTEL||6150||None|
6170 FPMaxErrorDecorationINTEL|LiteralFloat::Max Error|6169||None|
6172 LatencyControlLabelALTERA LatencyControlLabelINTEL|LiteralInteger::Latency Label|6171||None|
6173 LatencyControlConstraintALTERA LatencyControlConstraintINTEL|LiteralInteger::Relative To;LiteralInteger::Control Type;LiteralInteger::Relative Cycle|6171||None|
6175 ConduitKernelArgumentALTERA ConduitKernelArgumentINTEL||6174||None|
6176 RegisterMapKernelArgumentALTERA RegisterMapKernelArgumentINTEL||6174||None|
6177 MMHostInterfaceAddressWidthALTERA MMHostInterfaceAddressWidthINTEL|LiteralInteger::AddressWidth|6174||None|
6178 MMHostInterfaceDataWidthALTERA MMHostInterfaceDataWidthINTEL|LiteralInteger::DataWidth|6174||None|
6179 MMHostInterfaceLatencyALTERA MMHostInterfaceLatencyINTEL|LiteralInteger::Latency|6174||None|
6180 MMHostInterfaceReadWriteModeALTERA MMHostInterfaceReadWriteModeINTEL|AccessQualifier::ReadWriteMode|6174||None|
6181 MMHostInterfaceMaxBurstALTERA MMHostInterfaceMaxBurstINTEL|LiteralInteger::MaxBurstCount|6174||None|
6182 MMHostInterfaceWaitRequestALTERA MMHostInterfaceWaitRequestINTEL|LiteralInteger::Waitrequest|6174||None|
6183 StableKernelArgumentALTERA StableKernelArgumentINTEL||6174||None|
6188 HostAccessINTEL|HostAccessQualifier::Access;LiteralString::Name|6187||None|
6190 InitModeALTERA InitModeINTEL|InitializationModeQualifier::Trigger|6189||None|
6191 ImplementInRegisterMapALTERA ImplementInRegisterMapINTEL|LiteralInteger::Value|6189||None|
6247 ConditionalINTEL|IdRef::Condition|6245||None|
6442 CacheControlLoadINTEL|LiteralInteger::Cache Level;LoadCacheControl::Cache Control|6441||None|
6443 CacheControlStoreINTEL|LiteralInteger::Cache Level;StoreCacheControl::Cache Control|6441||None|
"""),
    "BuiltIn": ("ValueEnum", "", """\
0 Position||1||1.0|
1 PointSize||1||1.0|
3 ClipDistance||32||1.0|
4 CullDistance||33||1.0|
5 VertexId||1||1.0|
6 InstanceId||1||1.0|
7 PrimitiveId||2 3 5340 4479 5266 5283||1.0|
8 InvocationId||2 3||1.0|
9 Layer||2 69 5254 5266 5283||1.0|
10 ViewportIndex||57 70 5254 5266 5283||1.0|
11 TessLevelOuter||3||1.0|
12 TessLevelInner||3||1.0|
13 TessCoord||3||1.0|
14 PatchVertices||3||1.0|
15 FragCoord||1||1.0|
16 PointCoord||1||1.0|
17 FrontFacing||1||1.0|
18 SampleId||35||1.0|
19 SamplePosition||35||1.0|
20 SampleMask||1||1.0|
22 FragDepth||1||1.0|
23 HelperInvocation||1||1.0|
24 NumWorkgroups||||1.0|
25 WorkgroupSize||||1.0|
26 WorkgroupId||||1.0|
27 LocalInvocationId||||1.0|
28 GlobalInvocationId||||1.0|
29 LocalInvocationIndex||||1.0|
30 WorkDim||6||1.0|
31 GlobalSize||6||1.0|
32 EnqueuedWorkgroupSize||6||1.0|
33 GlobalOffset||6||1.0|
34 GlobalLinearId||6||1.0|
36 SubgroupSize||6 61 4423||1.0|
37 SubgroupMaxSize||6||1.0|
38 NumSubgroups||6 61||1.0|
39 NumEnqueuedSubgroups||6||1.0|
40 SubgroupId||6 61||1.0|
41 SubgroupLocalInvocationId||6 61 4423||1.0|
42 VertexIndex||1||1.0|
43 InstanceIndex||1||1.0|
4160 CoreIDARM||4165||1.0|
4161 CoreCountARM||4165||1.0|
4162 CoreMaxIDARM||4165||1.0|
4163 WarpIDARM||4165||1.0|
4164 WarpMaxIDARM||4165||1.0|
4416 SubgroupEqMask SubgroupEqMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
4417 SubgroupGeMask SubgroupGeMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
4418 SubgroupGtMask SubgroupGtMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
4419 SubgroupLeMask SubgroupLeMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
4420 SubgroupLtMask SubgroupLtMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
4424 BaseVertex||4427|SPV_KHR_shader_draw_parameters|1.3|
4425 BaseInstance||4427|SPV_KHR_shader_draw_parameters|1.3|
4426 DrawIndex||4427 5266 5283|SPV_KHR_shader_draw_parameters SPV_NV_mesh_shader SPV_EXT_mesh_shader|1.3|
4432 PrimitiveShadingRateKHR||4422|SPV_KHR_fragment_shading_rate|None|
4438 DeviceIndex||4437|SPV_KHR_device_group|1.3|
4440 ViewIndex||4439|SPV_KHR_multiview|1.3|
4444 ShadingRateKHR||4422|SPV_KHR_fragment_shading_rate|None|
4492 TileOffsetQCOM||4495||None|
4493 TileDimensionQCOM||4495||None|
4494 TileApronSizeQCOM||4495||None|
4992 BaryCoordNoPerspAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
4993 BaryCoordNoPerspCentroidAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
4994 BaryCoordNoPerspSampleAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
4995 BaryCoordSmoothAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
4996 BaryCoordSmoothCentroidAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
4997 BaryCoordSmoothSampleAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
4998 BaryCoordPullModelAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
5014 FragStencilRefEXT||5013|SPV_EXT_shader_stencil_export|None|
5021 RemainingRecursionLevelsAMDX||5067||None|
5073 ShaderIndexAMDX||5067||None|
5122 SamplerHeapEXT||5128||None|
5123 ResourceHeapEXT||5128||None|
5253 ViewportMaskNV||5255 5266|SPV_NV_viewport_array2 SPV_NV_mesh_shader|None|
5257 SecondaryPositionNV||5259|SPV_NV_stereo_view_rendering|None|
5258 SecondaryViewportMaskNV||5259|SPV_NV_stereo_view_rendering|None|
5261 PositionPerViewNV||5260 5266|SPV_NVX_multiview_per_view_attributes SPV_NV_mesh_shader|None|
5262 ViewportMaskPerViewNV||5260 5266|SPV_NVX_multiview_per_view_attributes SPV_NV_mesh_shader|None|
5264 FullyCoveredEXT||5265|SPV_EXT_fragment_fully_covered|None|
5274 TaskCountNV||5266|SPV_NV_mesh_shader|None|
5275 PrimitiveCountNV||5266|SPV_NV_mesh_shader|None|
5276 PrimitiveIndicesNV||5266|SPV_NV_mesh_shader|None|
5277 ClipDistancePerViewNV||5266|SPV_NV_mesh_shader|None|
5278 CullDistancePerViewNV||5266|SPV_NV_mesh_shader|None|
5279 LayerPerViewNV||5266|SPV_NV_mesh_shader|None|
5280 MeshViewCountNV||5266|SPV_NV_mesh_shader|None|
5281 MeshViewIndicesNV||5266|SPV_NV_mesh_shader|None|
5286 BaryCoordKHR BaryCoordNV||5284|SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
5287 BaryCoordNoPerspKHR BaryCoordNoPerspNV||5284|SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
5292 FragSizeEXT FragmentSizeNV||5291|SPV_EXT_fragment_invocation_density SPV_NV_shading_rate|None|
5293 FragInvocationCountEXT InvocationsPerPixelNV||5291|SPV_EXT_fragment_invocation_density SPV_NV_shading_rate|None|
5294 PrimitivePointIndicesEXT||5283|SPV_EXT_mesh_shader|None|
5295 PrimitiveLineIndicesEXT||5283|SPV_EXT_mesh_shader|None|
5296 PrimitiveTriangleIndicesEXT||5283|SPV_EXT_mesh_shader|None|
5299 CullPrimitiveEXT||5283|SPV_EXT_mesh_shader|None|
5319 LaunchIdKHR LaunchIdNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5320 LaunchSizeKHR LaunchSizeNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5321 WorldRayOriginKHR WorldRayOriginNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5322 WorldRayDirectionKHR WorldRayDirectionNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5323 ObjectRayOriginKHR ObjectRayOriginNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5324 ObjectRayDirectionKHR ObjectRayDirectionNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5325 RayTminKHR RayTminNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5326 RayTmaxKHR RayTmaxNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5327 InstanceCustomIndexKHR InstanceCustomIndexNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5330 ObjectToWorldKHR ObjectToWorldNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5331 WorldToObjectKHR WorldToObjectNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5332 HitTNV||5340|SPV_NV_ray_tracing|None|
5333 HitKindKHR HitKindNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5334 CurrentRayTimeNV||5341|SPV_NV_ray_tracing_motion_blur|None|
5335 HitTriangleVertexPositionsKHR||5336||None|
5337 HitMicroTriangleVertexPositionsNV||5409||None|
5344 HitMicroTriangleVertexBarycentricsNV||5409||None|
5351 IncomingRayFlagsKHR IncomingRayFlagsNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
5352 RayGeometryIndexKHR||4479|SPV_KHR_ray_tracing|None|
5359 HitIsSphereNV||5418|SPV_NV_linear_swept_spheres|None|
5360 HitIsLSSNV||5419|SPV_NV_linear_swept_spheres|None|
5361 HitSpherePositionNV||5418|SPV_NV_linear_swept_spheres|None|
5374 WarpsPerSMNV||5373|SPV_NV_shader_sm_builtins|None|
5375 SMCountNV||5373|SPV_NV_shader_sm_builtins|None|
5376 WarpIDNV||5373|SPV_NV_shader_sm_builtins|None|
5377 SMIDNV||5373|SPV_NV_shader_sm_builtins|None|
5396 HitLSSPositionsNV||5419|SPV_NV_linear_swept_spheres|None|
5405 HitKindFrontFacingMicroTriangleNV||5409||None|
5406 HitKindBackFacingMicroTriangleNV||5409||None|
5420 HitSphereRadiusNV||5418|SPV_NV_linear_swept_spheres|None|
5421 HitLSSRadiiNV||5419|SPV_NV_linear_swept_spheres|None|
5436 ClusterIDNV||5437|SPV_NV_cluster_acceleration_structure|None|
6021 CullMaskKHR||6020|SPV_KHR_ray_cull_mask|None|
"""),
    "Scope": ("ValueEnum", "", """\
0 CrossDevice||||1.0|
1 Device||||1.0|
2 Workgroup||||1.0|
3 Subgroup||||1.0|
4 Invocation||||1.0|
5 QueueFamily QueueFamilyKHR||5345||1.5|
6 ShaderCallKHR||4479||None|
"""),
    "GroupOperation": ("ValueEnum", "", """\
0 Reduce||6 63 64||1.0|
1 InclusiveScan||6 63 64||1.0|
2 ExclusiveScan||6 63 64||1.0|
3 ClusteredReduce||67||1.3|
6 PartitionedReduceEXT PartitionedReduceNV||5297||None|
7 PartitionedInclusiveScanEXT PartitionedInclusiveScanNV||5297||None|
8 PartitionedExclusiveScanEXT PartitionedExclusiveScanNV||5297||None|
"""),
    "KernelEnqueueFlags": ("ValueEnum", "", """\
0 NoWait||6||1.0|
1 WaitKernel||6||1.0|
2 WaitWorkGroup||6||1.0|
"""),
    "Capability": ("ValueEnum", "", """\
0 Matrix||||1.0|
1 Shader||0||1.0|
2 Geometry||1||1.0|
3 Tessellation||1||1.0|
4 Addresses||||1.0|
5 Linkage||||1.0|
6 Kernel||||1.0|
7 Vector16||6||1.0|
8 Float16Buffer||6||1.0|
9 Float16||||1.0|
10 Float64||||1.0|
11 Int64||||1.0|
12 Int64Atomics||11||1.0|
13 ImageBasic||6||1.0|
14 ImageReadWrite||13||1.0|
15 ImageMipmap||13||1.0|
17 Pipes||6||1.0|
18 Groups|||SPV_AMD_shader_ballot|1.0|
19 DeviceEnqueue||6||1.0|
20 LiteralSampler||6||1.0|
21 AtomicStorage||1||1.0|
22 Int16||||1.0|
23 TessellationPointSize||3||1.0|
24 GeometryPointSize||2||1.0|
25 ImageGatherExtended||1||1.0|
27 StorageImageMultisample||1||1.0|
28 UniformBufferArrayDynamicIndexing||1||1.0|
29 SampledImageArrayDynamicIndexing||1||1.0|
30 StorageBufferArrayDynamicIndexing||1||1.0|
31 StorageImageArrayDynamicIndexing||1||1.0|
32 ClipDistance||1||1.0|
33 CullDistance||1||1.0|
34 ImageCubeArray||45||1.0|
35 SampleRateShading||1||1.0|
36 ImageRect||37||1.0|
37 SampledRect||1||1.0|
38 GenericPointer||4||1.0|
39 Int8||||1.0|
40 InputAttachment||1||1.0|
41 SparseResidency||1||1.0|
42 MinLod||1||1.0|
43 Sampled1D||||1.0|
44 Image1D||43||1.0|
45 SampledCubeArray||1||1.0|
46 SampledBuffer||||1.0|
47 ImageBuffer||46||1.0|
48 ImageMSArray||1||1.0|
49 StorageImageExtendedFormats||1||1.0|
50 ImageQuery||1||1.0|
51 DerivativeControl||1||1.0|
52 InterpolationFunction||1||1.0|
53 TransformFeedback||1||1.0|
54 GeometryStreams||2||1.0|
55 StorageImageReadWithoutFormat||1||1.0|
56 StorageImageWriteWithoutFormat||1||1.0|
57 MultiViewport||2||1.0|
58 SubgroupDispatch||19||1.1|
59 NamedBarrier||6||1.1|
60 PipeStorage||17||1.1|
61 GroupNonUniform||||1.3|
62 GroupNonUniformVote||61||1.3|
63 GroupNonUniformArithmetic||61||1.3|
64 GroupNonUniformBallot||61||1.3|
65 GroupNonUniformShuffle||61||1.3|
66 GroupNonUniformShuffleRelative||61||1.3|
67 GroupNonUniformClustered||61||1.3|
68 GroupNonUniformQuad||61||1.3|
69 ShaderLayer||||1.5|
70 ShaderViewportIndex||||1.5|
71 UniformDecoration||||1.6|
4165 CoreBuiltinsARM|||SPV_ARM_core_builtins|None|
4166 TileImageColorReadAccessEXT|||SPV_EXT_shader_tile_image|None|
4167 TileImageDepthReadAccessEXT|||SPV_EXT_shader_tile_image|None|
4168 TileImageStencilReadAccessEXT|||SPV_EXT_shader_tile_image|None|
4174 TensorsARM|||SPV_ARM_tensors|None|
4175 StorageTensorArrayDynamicIndexingARM|||SPV_ARM_tensors|None|
4176 StorageTensorArrayNonUniformIndexingARM|||SPV_ARM_tensors|None|
4191 GraphARM|||SPV_ARM_graph|None|
4201 CooperativeMatrixLayoutsARM|||SPV_ARM_cooperative_matrix_layouts|None|
4212 Float8EXT|||SPV_EXT_float8|None|
4213 Float8CooperativeMatrixEXT||4212 6022|SPV_EXT_float8|None|
4422 FragmentShadingRateKHR||1|SPV_KHR_fragment_shading_rate|None|
4423 SubgroupBallotKHR|||SPV_KHR_shader_ballot|None|
4427 DrawParameters||1|SPV_KHR_shader_draw_parameters|1.3|
4428 WorkgroupMemoryExplicitLayoutKHR||1|SPV_KHR_workgroup_memory_explicit_layout|None|
4429 WorkgroupMemoryExplicitLayout8BitAccessKHR||4428|SPV_KHR_workgroup_memory_explicit_layout|None|
4430 WorkgroupMemoryExplicitLayout16BitAccessKHR||4428|SPV_KHR_workgroup_memory_explicit_layout|None|
4431 SubgroupVoteKHR|||SPV_KHR_subgroup_vote|None|
4433 StorageBuffer16BitAccess StorageUniformBufferBlock16|||SPV_KHR_16bit_storage|1.3|
4434 UniformAndStorageBuffer16BitAccess StorageUniform16||4433|SPV_KHR_16bit_storage|1.3|
4435 StoragePushConstant16|||SPV_KHR_16bit_storage|1.3|
4436 StorageInputOutput16|||SPV_KHR_16bit_storage|1.3|
4437 DeviceGroup|||SPV_KHR_device_group|1.3|
4439 MultiView||1|SPV_KHR_multiview|1.3|
4441 VariablePointersStorageBuffer||1|SPV_KHR_variable_pointers|1.3|
4442 VariablePointers||4441|SPV_KHR_variable_pointers|1.3|
4445 AtomicStorageOps||21|SPV_KHR_shader_atomic_counter_ops|None|
4447 SampleMaskPostDepthCoverage|||SPV_KHR_post_depth_coverage|None|
4448 StorageBuffer8BitAccess|||SPV_KHR_8bit_storage|1.5|
4449 UniformAndStorageBuffer8BitAccess||4448|SPV_KHR_8bit_storage|1.5|
4450 StoragePushConstant8|||SPV_KHR_8bit_storage|1.5|
4464 DenormPreserve|||SPV_KHR_float_controls|1.4|
4465 DenormFlushToZero|||SPV_KHR_float_controls|1.4|
4466 SignedZeroInfNanPreserve|||SPV_KHR_float_controls|1.4|
4467 RoundingModeRTE|||SPV_KHR_float_controls|1.4|
4468 RoundingModeRTZ|||SPV_KHR_float_controls|1.4|
4471 RayQueryProvisionalKHR||1|SPV_KHR_ray_query|None|
4472 RayQueryKHR||1|SPV_KHR_ray_query|None|
4473 UntypedPointersKHR|||SPV_KHR_untyped_pointers|None|
4478 RayTraversalPrimitiveCullingKHR||4472 4479|SPV_KHR_ray_query SPV_KHR_ray_tracing|None|
4479 RayTracingKHR||1|SPV_KHR_ray_tracing|None|
4484 TextureSampleWeightedQCOM|||SPV_QCOM_image_processing|None|
4485 TextureBoxFilterQCOM|||SPV_QCOM_image_processing|None|
4486 TextureBlockMatchQCOM|||SPV_QCOM_image_processing|None|
4495 TileShadingQCOM||1|SPV_QCOM_tile_shading|None|
4496 CooperativeMatrixConversionQCOM||6022|SPV_QCOM_cooperative_matrix_conversion|None|
4498 TextureBlockMatch2QCOM|||SPV_QCOM_image_processing2|None|
5008 Float16ImageAMD||1|SPV_AMD_gpu_shader_half_float_fetch|None|
5009 ImageGatherBiasLodAMD||1|SPV_AMD_texture_gather_bias_lod|None|
5010 FragmentMaskAMD||1|SPV_AMD_shader_fragment_mask|None|
5013 StencilExportEXT||1|SPV_EXT_shader_stencil_export|None|
5015 ImageReadWriteLodAMD||1|SPV_AMD_shader_image_load_store_lod|None|
5016 Int64ImageEXT||1|SPV_EXT_shader_image_int64|None|
5055 ShaderClockKHR|||SPV_KHR_shader_clock|None|
5067 ShaderEnqueueAMDX||1|SPV_AMDX_shader_enqueue|None|
5087 QuadControlKHR|||SPV_KHR_quad_control|None|
5112 Int4TypeINTEL|||SPV_INTEL_int4|None|
5114 Int4CooperativeMatrixINTEL||5112 6022|SPV_INTEL_int4|None|
5116 BFloat16TypeKHR|||SPV_KHR_bfloat16|None|
5117 BFloat16DotProductKHR||5116|SPV_KHR_bfloat16|None|
5118 BFloat16CooperativeMatrixKHR||5116 6022|SPV_KHR_bfloat16|None|
5120 AbortKHR|||SPV_KHR_abort|None|
5128 DescriptorHeapEXT||4473|SPV_EXT_descriptor_heap|None|
5146 ConstantDataKHR|||SPV_KHR_constant_data|None|
5156 PoisonFreezeKHR|||SPV_KHR_poison_freeze|None|
5249 SampleMaskOverrideCoverageNV||35|SPV_NV_sample_mask_override_coverage|None|
5251 GeometryShaderPassthroughNV||2|SPV_NV_geometry_shader_passthrough|None|
5254 ShaderViewportIndexLayerEXT ShaderViewportIndexLayerNV||57|SPV_EXT_shader_viewport_index_layer SPV_NV_viewport_array2|None|
5255 ShaderViewportMaskNV||5254|SPV_NV_viewport_array2|None|
5259 ShaderStereoViewNV||5255|SPV_NV_stereo_view_rendering|None|
5260 PerViewAttributesNV||4439|SPV_NVX_multiview_per_view_attributes|None|
5265 FragmentFullyCoveredEXT||1|SPV_EXT_fragment_fully_covered|None|
5266 MeshShadingNV||1|SPV_NV_mesh_shader|None|
5282 ImageFootprintNV|||SPV_NV_shader_image_footprint|None|
5283 MeshShadingEXT||1|SPV_EXT_mesh_shader|None|
5284 FragmentBarycentricKHR FragmentBarycentricNV|||SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
5288 ComputeDerivativeGroupQuadsKHR ComputeDerivativeGroupQuadsNV||1|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
5291 FragmentDensityEXT ShadingRateNV||1|SPV_EXT_fragment_invocation_density SPV_NV_shading_rate|None|
5297 GroupNonUniformPartitionedEXT GroupNonUniformPartitionedNV|||SPV_NV_shader_subgroup_partitioned SPV_EXT_shader_subgroup_partitioned|None|
5301 ShaderNonUniform ShaderNonUniformEXT||1|SPV_EXT_descriptor_indexing|1.5|
5302 RuntimeDescriptorArray RuntimeDescriptorArrayEXT||1|SPV_EXT_descriptor_indexing|1.5|
5303 InputAttachmentArrayDynamicIndexing InputAttachmentArrayDynamicIndexingEXT||40|SPV_EXT_descriptor_indexing|1.5|
5304 UniformTexelBufferArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexingEXT||46|SPV_EXT_descriptor_indexing|1.5|
5305 StorageTexelBufferArrayDynamicIndexing StorageTexelBufferArrayDynamicIndexingEXT||47|SPV_EXT_descriptor_indexing|1.5|
5306 UniformBufferArrayNonUniformIndexing UniformBufferArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
5307 SampledImageArrayNonUniformIndexing SampledImageArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
5308 StorageBufferArrayNonUniformIndexing StorageBufferArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
5309 StorageImageArrayNonUniformIndexing StorageImageArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
5310 InputAttachmentArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexingEXT||40 5301|SPV_EXT_descriptor_indexing|1.5|
5311 UniformTexelBufferArrayNonUniformIndexing UniformTexelBufferArrayNonUniformIndexingEXT||46 5301|SPV_EXT_descriptor_indexing|1.5|
5312 StorageTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexingEXT||47 5301|SPV_EXT_descriptor_indexing|1.5|
5336 RayTracingPositionFetchKHR||1|SPV_KHR_ray_tracing_position_fetch|None|
5340 RayTracingNV||1|SPV_NV_ray_tracing|None|
5341 RayTracingMotionBlurNV||1|SPV_NV_ray_tracing_motion_blur|None|
5345 VulkanMemoryModel VulkanMemoryModelKHR|||SPV_KHR_vulkan_memory_model|1.5|
5346 VulkanMemoryModelDeviceScope VulkanMemoryModelDeviceScopeKHR|||SPV_KHR_vulkan_memory_model|1.5|
5347 PhysicalStorageBufferAddresses PhysicalStorageBufferAddressesEXT||1|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
5350 ComputeDerivativeGroupLinearKHR ComputeDerivativeGroupLinearNV||1|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
5353 RayTracingProvisionalKHR||1|SPV_KHR_ray_tracing|None|
5357 CooperativeMatrixNV||1|SPV_NV_cooperative_matrix|None|
5363 FragmentShaderSampleInterlockEXT||1|SPV_EXT_fragment_shader_interlock|None|
5372 FragmentShaderShadingRateInterlockEXT||1|SPV_EXT_fragment_shader_interlock|None|
5373 ShaderSMBuiltinsNV||1|SPV_NV_shader_sm_builtins|None|
5378 FragmentShaderPixelInterlockEXT||1|SPV_EXT_fragment_shader_interlock|None|
5379 DemoteToHelperInvocation DemoteToHelperInvocationEXT||1|SPV_EXT_demote_to_helper_invocation|1.6|
5380 DisplacementMicromapNV||1|SPV_NV_displacement_micromap|None|
5381 RayTracingOpacityMicromapEXT||1|SPV_EXT_opacity_micromap|None|
5383 ShaderInvocationReorderNV||4479|SPV_NV_shader_invocation_reorder|None|
5388 ShaderInvocationReorderEXT||4479|SPV_EXT_shader_invocation_reorder|None|
5390 BindlessTextureNV|||SPV_NV_bindless_texture|None|
5391 RayQueryPositionFetchKHR||1|SPV_KHR_ray_tracing_position_fetch|None|
5394 CooperativeVectorNV|||SPV_NV_cooperative_vector|None|
5404 AtomicFloat16VectorNV|||SPV_NV_shader_atomic_fp16_vector|None|
5409 RayTracingDisplacementMicromapNV||4479|SPV_NV_displacement_micromap|None|
5414 RawAccessChainsNV|||SPV_NV_raw_access_chains|None|
5418 RayTracingSpheresGeometryNV|||SPV_NV_linear_swept_spheres|None|
5419 RayTracingLinearSweptSpheresGeometryNV|||SPV_NV_linear_swept_spheres|None|
5423 PushConstantBanksNV||1|SPV_NV_push_constant_bank|None|
5425 LongVectorEXT|||SPV_EXT_long_vector|None|
5426 Shader64BitIndexingEXT|||SPV_EXT_shader_64bit_indexing|None|
5430 CooperativeMatrixReductionsNV|||SPV_NV_cooperative_matrix2|None|
5431 CooperativeMatrixConversionsNV|||SPV_NV_cooperative_matrix2|None|
5432 CooperativeMatrixPerElementOperationsNV|||SPV_NV_cooperative_matrix2|None|
5433 CooperativeMatrixTensorAddressingNV|||SPV_NV_cooperative_matrix2|None|
5434 CooperativeMatrixBlockLoadsNV|||SPV_NV_cooperative_matrix2|None|
5435 CooperativeVectorTrainingNV|||SPV_NV_cooperative_vector|None|
5437 RayTracingClusterAccelerationStructureNV||4479|SPV_NV_cluster_acceleration_structure|None|
5439 TensorAddressingNV|||SPV_NV_tensor_addressing|None|
5568 SubgroupShuffleINTEL|||SPV_INTEL_subgroups|None|
5569 SubgroupBufferBlockIOINTEL|||SPV_INTEL_subgroups|None|
5570 SubgroupImageBlockIOINTEL|||SPV_INTEL_subgroups|None|
5579 SubgroupImageMediaBlockIOINTEL|||SPV_INTEL_media_block_io|None|
5582 RoundToInfinityINTEL|||SPV_INTEL_float_controls2|None|
5583 FloatingPointModeINTEL|||SPV_INTEL_float_controls2|None|
5584 IntegerFunctions2INTEL|||SPV_INTEL_shader_integer_functions2|None|
5603 FunctionPointersINTEL|||SPV_INTEL_function_pointers|None|
5604 IndirectReferencesINTEL|||SPV_INTEL_function_pointers|None|
5606 AsmINTEL|||SPV_INTEL_inline_assembly|None|
5612 AtomicFloat32MinMaxEXT|||SPV_EXT_shader_atomic_float_min_max|None|
5613 AtomicFloat64MinMaxEXT|||SPV_EXT_shader_atomic_float_min_max|None|
5616 AtomicFloat16MinMaxEXT|||SPV_EXT_shader_atomic_float_min_max|None|
5617 VectorComputeINTEL||5619|SPV_INTEL_vector_compute|None|
5619 VectorAnyINTEL|||SPV_INTEL_vector_compute|None|
5629 ExpectAssumeKHR|||SPV_KHR_expect_assume|None|
5696 SubgroupAvcMotionEstimationINTEL|||SPV_INTEL_device_side_avc_motion_estimation|None|
5697 SubgroupAvcMotionEstimationIntraINTEL|||SPV_INTEL_device_side_avc_motion_estimation|None|
5698 SubgroupAvcMotionEstimationChromaINTEL|||SPV_INTEL_device_side_avc_motion_estimation|None|
5817 VariableLengthArrayINTEL|||SPV_INTEL_variable_length_array|None|
5821 FunctionFloatControlINTEL|||SPV_INTEL_float_controls2|None|
5824 FPGAMemoryAttributesALTERA FPGAMemoryAttributesINTEL|||SPV_ALTERA_fpga_memory_attributes SPV_INTEL_fpga_memory_attributes|None|
5837 FPFastMathModeINTEL||6|SPV_INTEL_fp_fast_math_mode|None|
5844 ArbitraryPrecisionIntegersALTERA ArbitraryPrecisionIntegersINTEL|||SPV_ALTERA_arbitrary_precision_integers SPV_INTEL_arbitrary_precision_integers|None|
5845 ArbitraryPrecisionFloatingPointALTERA ArbitraryPrecisionFloatingPointINTEL|||SPV_ALTERA_arbitrary_precision_floating_point SPV_INTEL_arbitrary_precision_floating_point|None|
5886 UnstructuredLoopControlsINTEL|||SPV_INTEL_unstructured_loop_controls|None|
5888 FPGALoopControlsALTERA FPGALoopControlsINTEL|||SPV_ALTERA_fpga_loop_controls SPV_INTEL_fpga_loop_controls|None|
5892 KernelAttributesINTEL|||SPV_INTEL_kernel_attributes|None|
5897 FPGAKernelAttributesINTEL|||SPV_INTEL_kernel_attributes|None|
5898 FPGAMemoryAccessesALTERA FPGAMemoryAccessesINTEL|||SPV_ALTERA_fpga_memory_accesses SPV_INTEL_fpga_memory_accesses|None|
5904 FPGAClusterAttributesALTERA FPGAClusterAttributesINTEL|||SPV_ALTERA_fpga_cluster_attributes SPV_INTEL_fpga_cluster_attributes|None|
5906 LoopFuseALTERA LoopFuseINTEL|||SPV_ALTERA_loop_fuse SPV_INTEL_loop_fuse|None|
5908 FPGADSPControlALTERA FPGADSPControlINTEL|||SPV_ALTERA_fpga_dsp_control SPV_INTEL_fpga_dsp_control|None|
5910 MemoryAccessAliasingINTEL|||SPV_INTEL_memory_access_aliasing|None|
5916 FPGAInvocationPipeliningAttributesALTERA FPGAInvocationPipeliningAttributesINTEL|||SPV_ALTERA_fpga_invocation_pipelining_attributes SPV_INTEL_fpga_invocation_pipelining_attributes|None|
5920 FPGABufferLocationALTERA FPGABufferLocationINTEL|||SPV_ALTERA_fpga_buffer_location SPV_INTEL_fpga_buffer_location|None|
5922 ArbitraryPrecisionFixedPointALTERA ArbitraryPrecisionFixedPointINTEL|||SPV_ALTERA_arbitrary_precision_fixed_point SPV_INTEL_arbitrary_precision_fixed_point|None|
5935 USMStorageClassesALTERA USMStorageClassesINTEL|||SPV_ALTERA_usm_storage_classes SPV_INTEL_usm_storage_classes|None|
5939 RuntimeAlignedAttributeALTERA RuntimeAlignedAttributeINTEL|||SPV_ALTERA_runtime_aligned SPV_INTEL_runtime_aligned|None|
5943 IOPipesALTERA IOPipesINTEL|||SPV_ALTERA_io_pipes SPV_INTEL_io_pipes|None|
5945 BlockingPipesALTERA BlockingPipesINTEL|||SPV_ALTERA_blocking_pipes SPV_INTEL_blocking_pipes|None|
5948 FPGARegALTERA FPGARegINTEL|||SPV_ALTERA_fpga_reg SPV_INTEL_fpga_reg|None|
6016 DotProductInputAll DotProductInputAllKHR|||SPV_KHR_integer_dot_product|1.6|
6017 DotProductInput4x8Bit DotProductInput4x8BitKHR||39|SPV_KHR_integer_dot_product|1.6|
6018 DotProductInput4x8BitPacked DotProductInput4x8BitPackedKHR|||SPV_KHR_integer_dot_product|1.6|
6019 DotProduct DotProductKHR|||SPV_KHR_integer_dot_product|1.6|
6020 RayCullMaskKHR|||SPV_KHR_ray_cull_mask|None|
6022 CooperativeMatrixKHR|||SPV_KHR_cooperative_matrix|None|
6024 ReplicatedCompositesEXT|||SPV_EXT_replicated_composites|None|
6025 BitInstructions|||SPV_KHR_bit_instructions|None|
6026 GroupNonUniformRotateKHR||61|SPV_KHR_subgroup_rotate|None|
6029 FloatControls2|||SPV_KHR_float_controls2|None|
6030 FMAKHR|||SPV_KHR_fma|None|
6033 AtomicFloat32AddEXT|||SPV_EXT_shader_atomic_float_add|None|
6034 AtomicFloat64AddEXT|||SPV_EXT_shader_atomic_float_add|None|
6089 LongCompositesINTEL|||SPV_INTEL_long_composites|None|
6094 OptNoneEXT OptNoneINTEL|||SPV_EXT_optnone SPV_INTEL_optnone|None|
6095 AtomicFloat16AddEXT|||SPV_EXT_shader_atomic_float16_add|None|
6114 DebugInfoModuleINTEL|||SPV_INTEL_debug_module|None|
6115 BFloat16ConversionINTEL|||SPV_INTEL_bfloat16_conversion|None|
6141 SplitBarrierINTEL|||SPV_INTEL_split_barrier|None|
6144 ArithmeticFenceEXT|||SPV_EXT_arithmetic_fence|None|
6150 FPGAClusterAttributesV2ALTERA FPGAClusterAttributesV2INTEL||5904|SPV_ALTERA_fpga_cluster_attributes SPV_INTEL_fpga_cluster_attributes|None|
6161 FPGAKernelAttributesv2INTEL||5897|SPV_INTEL_kernel_attributes|None|
6162 TaskSequenceALTERA TaskSequenceINTEL|||SPV_ALTERA_task_sequence SPV_INTEL_task_sequence|None|
6169 FPMaxErrorINTEL|||SPV_INTEL_fp_max_error|None|
6171 FPGALatencyControlALTERA FPGALatencyControlINTEL|||SPV_ALTERA_fpga_latency_control SPV_INTEL_fpga_latency_control|None|
6174 FPGAArgumentInterfacesALTERA FPGAArgumentInterfacesINTEL|||SPV_ALTERA_fpga_argument_interfaces SPV_INTEL_fpga_argument_interfaces|None|
6187 GlobalVariableHostAccessINTEL|||SPV_INTEL_global_variable_host_access|None|
6189 GlobalVariableFPGADecorationsALTERA GlobalVariableFPGADecorationsINTEL|||SPV_ALTERA_global_variable_fpga_decorations SPV_INTEL_global_variable_fpga_decorations|None|
6220 SubgroupBufferPrefetchINTEL|||SPV_INTEL_subgroup_buffer_prefetch|None|
6228 Subgroup2DBlockIOINTEL|||SPV_INTEL_2d_block_io|None|
6229 Subgroup2DBlockTransformINTEL||6228|SPV_INTEL_2d_block_io|None|
6230 Subgroup2DBlockTransposeINTEL||6228|SPV_INTEL_2d_block_io|None|
6236 SubgroupMatrixMultiplyAccumulateINTEL|||SPV_INTEL_subgroup_matrix_multiply_accumulate|None|
6241 TernaryBitwiseFunctionINTEL|||SPV_INTEL_ternary_bitwise_function|None|
6243 UntypedVariableLengthArrayINTEL||5817 4473|SPV_INTEL_variable_length_array|None|
6245 SpecConditionalINTEL|||SPV_INTEL_function_variants|None|
6246 FunctionVariantsINTEL||6245|SPV_INTEL_function_variants|None|
6400 GroupUniformArithmeticKHR|||SPV_KHR_uniform_group_instructions|None|
6425 TensorFloat32RoundingINTEL|||SPV_INTEL_tensor_float32_conversion|None|
6427 MaskedGatherScatterINTEL|||SPV_INTEL_masked_gather_scatter|None|
6441 CacheControlsINTEL|||SPV_INTEL_cache_controls|None|
6460 RegisterLimitsINTEL|||SPV_INTEL_maximum_registers|None|
6528 BindlessImagesINTEL|||SPV_INTEL_bindless_images|None|
6912 DotProductFloat16AccFloat32VALVE||9|SPV_VALVE_mixed_float_dot_product|None|
6913 DotProductFloat16AccFloat16VALVE||9|SPV_VALVE_mixed_float_dot_product|None|
6914 DotProductBFloat16AccVALVE||5116|SPV_VALVE_mixed_float_dot_product|None|
6915 DotProductFloat8AccFloat32VALVE||4212|SPV_VALVE_mixed_float_dot_product|None|
"""),
    "RayQueryIntersection": ("ValueEnum", "", """\
0 RayQueryCandidateIntersectionKHR||4472||None|
1 RayQueryCommittedIntersectionKHR||4472||None|
"""),
    "RayQueryCommittedIntersectionType": ("ValueEnum", "", """\
0 RayQueryCommittedIntersectionNoneKHR||4472||None|
1 RayQueryCommittedIntersectionTriangleKHR||4472||None|
2 RayQueryCommittedIntersectionGeneratedKHR||4472||None|
"""),
    "RayQueryCandidateIntersectionType": ("ValueEnum", "", """\
0 RayQueryCandidateIntersectionTriangleKHR||4472||None|
1 RayQueryCandidateIntersectionAABBKHR||4472||None|
"""),
    "PackedVectorFormat": ("ValueEnum", "", """\
0 PackedVectorFormat4x8Bit PackedVectorFormat4x8BitKHR|||SPV_KHR_integer_dot_product|1.6|
"""),
    "CooperativeMatrixOperands": ("BitEnum", "", """\
0 NoneKHR||||None|
1 MatrixASignedComponentsKHR||||None|
2 MatrixBSignedComponentsKHR||||None|
4 MatrixCSignedComponentsKHR||||None|
8 MatrixResultSignedComponentsKHR||||None|
16 SaturatingAccumulationKHR||||None|
"""),
    "CooperativeMatrixLayout": ("ValueEnum", "", """\
0 RowMajorKHR||||None|
1 ColumnMajorKHR||||None|
4202 RowBlockedInterleavedARM||4201||None|
4203 ColumnBlockedInterleavedARM||4201||None|
"""),
    "CooperativeMatrixUse": ("ValueEnum", "", """\
0 MatrixAKHR||||None|
1 MatrixBKHR||||None|
2 MatrixAccumulatorKHR||||None|
"""),
    "CooperativeMatrixReduce": ("BitEnum", "", """\
1 Row||||None|
2 Column||||None|
4 2x2||||None|
"""),
    "TensorClampMode": ("ValueEnum", "", """\
0 Undefined||||None|
1 Constant||||None|
2 ClampToEdge||||None|
3 Repeat||||None|
4 RepeatMirrored||||None|
"""),
    "TensorAddressingOperands": ("BitEnum", "", """\
0 None||||None|
1 TensorView|IdRef::|5433||None|
2 DecodeFunc|IdRef::|5434||None|
"""),
    "InitializationModeQualifier": ("ValueEnum", "", """\
0 InitOnDeviceReprogramALTERA InitOnDeviceReprogramINTEL||6189||None|
1 InitOnDeviceResetALTERA InitOnDeviceResetINTEL||6189||None|
"""),
    "LoadCacheControl": ("ValueEnum", "", """\
0 UncachedINTEL||6441||None|
1 CachedINTEL||6441||None|
2 StreamingINTEL||6441||None|
3 InvalidateAfterReadINTEL||6441||None|
4 ConstCachedINTEL||6441||None|
"""),
    "StoreCacheControl": ("ValueEnum", "", """\
0 UncachedINTEL||6441||None|
1 WriteThroughINTEL||6441||None|
2 WriteBackINTEL||6441||None|
3 StreamingINTEL||6441||None|
"""),
    "NamedMaximumNumberOfRegisters": ("ValueEnum", "", """\
0 AutoINTEL||6460||None|
"""),
    "MatrixMultiplyAccumulateOperands": ("BitEnum", "", """\
0 None||||None|
1 MatrixASignedComponentsINTEL||||None|
2 MatrixBSignedComponentsINTEL||||None|
4 MatrixCBFloat16INTEL||||None|
8 MatrixResultBFloat16INTEL||||None|
16 MatrixAPackedInt8INTEL||||None|
32 MatrixBPackedInt8INTEL||||None|
64 MatrixAPackedInt4INTEL||||None|
128 MatrixBPackedInt4INTEL||||None|
256 MatrixATF32INTEL||||None|
512 MatrixBTF32INTEL||||None|
1024 MatrixAPackedFloat16INTEL||||None|
2048 MatrixBPackedFloat16INTEL||||None|
4096 MatrixAPackedBFloat16INTEL||||None|
8192 MatrixBPackedBFloat16INTEL||||None|
"""),
    "FPEncoding": ("ValueEnum", "", """\
0 BFloat16KHR||5116||None|
4214 Float8E4M3EXT||4212||None|
4215 Float8E5M2EXT||4212||None|
"""),
    "CooperativeVectorMatrixLayout": ("ValueEnum", "", """\
0 RowMajorNV||||None|
1 ColumnMajorNV||||None|
2 InferencingOptimalNV||||None|
3 TrainingOptimalNV||||None|
"""),
    "ComponentType": ("ValueEnum", "", """\
0 Float16NV||||None|
1 Float32NV||||None|
2 Float64NV||||None|
3 SignedInt8NV||||None|
4 SignedInt16NV||||None|
5 SignedInt32NV||||None|
6 SignedInt64NV||||None|
7 UnsignedInt8NV||||None|
8 UnsignedInt16NV||||None|
9 UnsignedInt32NV||||None|
10 UnsignedInt64NV||||None|
1000491000 SignedInt8PackedNV||||None|
1000491001 UnsignedInt8PackedNV||||None|
1000491002 FloatE4M3NV||||None|
1000491003 FloatE5M2NV||||None|
"""),
    "IdResultType": ("Id", "", """\
"""),
    "IdResult": ("Id", "", """\
"""),
    "IdMemorySemantics": ("Id", "", """\
"""),
    "IdScope": ("Id", "", """\
"""),
    "IdRef": ("Id", "", """\
"""),
    "LiteralInteger": ("Literal", "", """\
"""),
    "LiteralString": ("Literal", "", """\
"""),
    "LiteralFloat": ("Literal", "", """\
"""),
    "LiteralContextDependentNumber": ("Literal", "", """\
"""),
    "LiteralExtInstInteger": ("Literal", "", """\
"""),
    "LiteralSpecConstantOpInteger": ("Literal", "", """\
"""),
    "PairLiteralIntegerIdRef": ("Composite", "LiteralInteger IdRef", """\
"""),
    "PairIdRefLiteralInteger": ("Composite", "IdRef LiteralInteger", """\
"""),
    "PairIdRefIdRef": ("Composite", "IdRef IdRef", """\
"""),
    "TensorOperands": ("BitEnum", "", """\
0 NoneARM||4174||None|
1 NontemporalARM||4174||None|
2 OutOfBoundsValueARM|IdRef::|4174||None|
4 MakeElementAvailableARM|IdRef::|4174||None|
8 MakeElementVisibleARM|IdRef::|4174||None|
16 NonPrivateElementARM||4174||None|
"""),
    "nonsemantic.shader.debuginfo.DebugInfoFlags": ("BitEnum", "", """\
0 None||||1.0|
1 FlagIsProtected||||1.0|
2 FlagIsPrivate||||1.0|
3 FlagIsPublic||||1.0|
4 FlagIsLocal||||1.0|
8 FlagIsDefinition||||1.0|
16 FlagFwdDecl||||1.0|
32 FlagArtificial||||1.0|
64 FlagExplicit||||1.0|
128 FlagPrototyped||||1.0|
256 FlagObjectPointer||||1.0|
512 FlagStaticMember||||1.0|
1024 FlagIndirectVariable||||1.0|
2048 FlagLValueReference||||1.0|
4096 FlagRValueReference||||1.0|
8192 FlagIsOptimized||||1.0|
16384 FlagIsEnumClass||||1.0|
32768 FlagTypePassByValue||||1.0|
65536 FlagTypePassByReference||||1.0|
131072 FlagUnknownPhysicalLayout||||1.0|
"""),
    "nonsemantic.shader.debuginfo.BuildIdentifierFlags": ("BitEnum", "", """\
1 IdentifierPossibleDuplicates||||1.0|
"""),
    "nonsemantic.shader.debuginfo.DebugBaseTypeAttributeEncoding": ("ValueEnum", "", """\
0 Unspecified||||1.0|
1 Address||||1.0|
2 Boolean||||1.0|
3 Float||||1.0|
4 Signed||||1.0|
5 SignedChar||||1.0|
6 Unsigned||||1.0|
7 UnsignedChar||||1.0|
"""),
    "nonsemantic.shader.debuginfo.DebugCompositeType": ("ValueEnum", "", """\
0 Class||||1.0|
1 Structure||||1.0|
2 Union||||1.0|
"""),
    "nonsemantic.shader.debuginfo.DebugTypeQualifier": ("ValueEnum", "", """\
0 ConstType||||1.0|
1 VolatileType||||1.0|
2 RestrictType||||1.0|
3 AtomicType||||1.0|
"""),
    "nonsemantic.shader.debuginfo.DebugOperation": ("ValueEnum", "", """\
0 Deref||||1.0|
1 Plus||||1.0|
2 Minus||||1.0|
3 PlusUconst|IdRef::|||1.0|
4 BitPiece|IdRef::;IdRef::|||1.0|
5 Swap||||1.0|
6 Xderef||||1.0|
7 StackValue||||1.0|
8 Constu|IdRef::|||1.0|
9 Fragment|IdRef::;IdRef::|||1.0|
"""),
    "nonsemantic.shader.debuginfo.DebugImportedEntity": ("ValueEnum", "", """\
0 ImportedModule||||1.0|
1 ImportedDeclaration||||1.0|
"""),
    "opencl.debuginfo.100.DebugInfoFlags": ("BitEnum", "", """\
0 None||||1.0|
1 FlagIsProtected||||1.0|
2 FlagIsPrivate||||1.0|
3 FlagIsPublic||||1.0|
4 FlagIsLocal||||1.0|
8 FlagIsDefinition||||1.0|
16 FlagFwdDecl||||1.0|
32 FlagArtificial||||1.0|
64 FlagExplicit||||1.0|
128 FlagPrototyped||||1.0|
256 FlagObjectPointer||||1.0|
512 FlagStaticMember||||1.0|
1024 FlagIndirectVariable||||1.0|
2048 FlagLValueReference||||1.0|
4096 FlagRValueReference||||1.0|
8192 FlagIsOptimized||||1.0|
16384 FlagIsEnumClass||||1.0|
32768 FlagTypePassByValue||||1.0|
65536 FlagTypePassByReference||||1.0|
"""),
    "opencl.debuginfo.100.DebugBaseTypeAttributeEncoding": ("ValueEnum", "", """\
0 Unspecified||||1.0|
1 Address||||1.0|
2 Boolean||||1.0|
3 Float||||1.0|
4 Signed||||1.0|
5 SignedChar||||1.0|
6 Unsigned||||1.0|
7 UnsignedChar||||1.0|
"""),
    "opencl.debuginfo.100.DebugCompositeType": ("ValueEnum", "", """\
0 Class||||1.0|
1 Structure||||1.0|
2 Union||||1.0|
"""),
    "opencl.debuginfo.100.DebugTypeQualifier": ("ValueEnum", "", """\
0 ConstType||||1.0|
1 VolatileType||||1.0|
2 RestrictType||||1.0|
3 AtomicType||||1.0|
"""),
    "opencl.debuginfo.100.DebugOperation": ("ValueEnum", "", """\
0 Deref||||1.0|
1 Plus||||1.0|
2 Minus||||1.0|
3 PlusUconst|LiteralInteger::|||1.0|
4 BitPiece|LiteralInteger::;LiteralInteger::|||1.0|
5 Swap||||1.0|
6 Xderef||||1.0|
7 StackValue||||1.0|
8 Constu|LiteralInteger::|||1.0|
9 Fragment|LiteralInteger::;LiteralInteger::|||1.0|
"""),
    "opencl.debuginfo.100.DebugImportedEntity": ("ValueEnum", "", """\
0 ImportedModule||||1.0|
1 ImportedDeclaration||||1.0|
"""),
    "debuginfo.DebugInfoFlags": ("BitEnum", "", """\
0 None||||1.0|
1 FlagIsProtected||||1.0|
2 FlagIsPrivate||||1.0|
3 FlagIsPublic||||1.0|
4 FlagIsLocal||||1.0|
8 FlagIsDefinition||||1.0|
16 FlagFwdDecl||||1.0|
32 FlagArtificial||||1.0|
64 FlagExplicit||||1.0|
128 FlagPrototyped||||1.0|
256 FlagObjectPointer||||1.0|
512 FlagStaticMember||||1.0|
1024 FlagIndirectVariable||||1.0|
2048 FlagLValueReference||||1.0|
4096 FlagRValueReference||||1.0|
8192 FlagIsOptimized||||1.0|
"""),
    "debuginfo.DebugBaseTypeAttributeEncoding": ("ValueEnum", "", """\
0 Unspecified||||1.0|
1 Address||||1.0|
2 Boolean||||1.0|
4 Float||||1.0|
5 Signed||||1.0|
6 SignedChar||||1.0|
7 Unsigned||||1.0|
8 UnsignedChar||||1.0|
"""),
    "debuginfo.DebugCompositeType": ("ValueEnum", "", """\
0 Class||||1.0|
1 Structure||||1.0|
2 Union||||1.0|
"""),
    "debuginfo.DebugTypeQualifier": ("ValueEnum", "", """\
0 ConstType||||1.0|
1 VolatileType||||1.0|
2 RestrictType||||1.0|
"""),
    "debuginfo.DebugOperation": ("ValueEnum", "", """\
0 Deref||||1.0|
1 Plus||||1.0|
2 Minus||||1.0|
3 PlusUconst|LiteralInteger::|||1.0|
4 BitPiece|LiteralInteger::;LiteralInteger::|||1.0|
5 Swap||||1.0|
6 Xderef||||1.0|
7 StackValue||||1.0|
8 Constu|LiteralInteger::|||1.0|
"""),
    "nonsemantic.clspvreflection.KernelPropertyFlags": ("BitEnum", "", """\
0 None||||1.0|
1 MayUsePrintf||||1.0|
"""),
}
