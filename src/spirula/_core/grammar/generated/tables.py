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
# opcodes, and rows: names | operands | capabilities | extensions | first version | last version | class
INSTRUCTIONS: tuple[tuple[int, ...], str] = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 41, 42, 43, 44, 45, 46, 48, 49, 50, 51, 52, 54, 55, 56, 57, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 77, 78, 79, 80, 81, 82, 83, 84, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 154, 155, 156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 186, 187, 188, 189, 190, 191, 194, 195, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 207, 208, 209, 210, 211, 212, 213, 214, 215, 218, 219, 220, 221, 224, 225, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 245, 246, 247, 248, 249, 250, 251, 252, 253, 254, 255, 256, 257, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269, 270, 271, 274, 275, 276, 277, 278, 279, 280, 281, 282, 283, 284, 285, 286, 287, 288, 291, 292, 293, 294, 295, 296, 297, 298, 299, 300, 301, 302, 303, 304, 305, 306, 307, 308, 309, 310, 311, 312, 313, 314, 315, 316, 317, 318, 319, 320, 321, 322, 323, 324, 325, 326, 327, 328, 329, 330, 331, 332, 333, 334, 335, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348, 349, 350, 351, 352, 353, 354, 355, 356, 357, 358, 359, 360, 361, 362, 363, 364, 365, 366, 400, 401, 402, 403, 4160, 4161, 4162, 4163, 4164, 4165, 4166, 4181, 4182, 4183, 4184, 4185, 4186, 4190, 4416, 4417, 4418, 4419, 4420, 4421, 4422, 4423, 4424, 4425, 4426, 4427, 4428, 4429, 4430, 4431, 4432, 4433, 4434, 4445, 4446, 4447, 4448, 4449, 4450, 4451, 4452, 4453, 4454, 4455, 4456, 4457, 4458, 4459, 4460, 4461, 4462, 4463, 4472, 4473, 4474, 4475, 4476, 4477, 4479, 4480, 4481, 4482, 4483, 4497, 4500, 4501, 4502, 4503, 4540, 4541, 4542, 5000, 5001, 5002, 5003, 5004, 5005, 5006, 5007, 5011, 5012, 5056, 5074, 5075, 5076, 5078, 5090, 5101, 5103, 5104, 5110, 5111, 5115, 5119, 5121, 5126, 5127, 5129, 5147, 5148, 5158, 5159, 5249, 5250, 5251, 5252, 5253, 5254, 5255, 5256, 5257, 5258, 5259, 5260, 5261, 5262, 5263, 5264, 5265, 5266, 5267, 5268, 5269, 5270, 5271, 5272, 5273, 5274, 5275, 5276, 5277, 5278, 5279, 5280, 5281, 5283, 5288, 5289, 5290, 5291, 5292, 5293, 5294, 5295, 5296, 5299, 5300, 5301, 5302, 5303, 5304, 5305, 5306, 5307, 5308, 5309, 5310, 5311, 5312, 5313, 5314, 5315, 5316, 5317, 5318, 5319, 5320, 5321, 5322, 5323, 5324, 5325, 5326, 5327, 5328, 5329, 5330, 5331, 5332, 5333, 5334, 5335, 5336, 5337, 5338, 5339, 5340, 5341, 5344, 5345, 5346, 5347, 5348, 5349, 5350, 5351, 5352, 5358, 5359, 5360, 5361, 5362, 5364, 5365, 5366, 5367, 5368, 5369, 5370, 5371, 5372, 5373, 5374, 5375, 5376, 5377, 5378, 5379, 5380, 5381, 5382, 5384, 5390, 5391, 5392, 5393, 5394, 5395, 5396, 5397, 5398, 5427, 5428, 5429, 5430, 5431, 5432, 5433, 5434, 5435, 5436, 5437, 5438, 5439, 5571, 5572, 5573, 5574, 5575, 5576, 5577, 5578, 5580, 5581, 5585, 5586, 5587, 5588, 5589, 5590, 5591, 5592, 5593, 5594, 5595, 5596, 5597, 5598, 5600, 5601, 5609, 5610, 5611, 5614, 5615, 5630, 5631, 5632, 5633, 5699, 5700, 5701, 5702, 5703, 5704, 5705, 5706, 5707, 5708, 5709, 5710, 5711, 5712, 5713, 5714, 5715, 5716, 5717, 5718, 5719, 5720, 5721, 5722, 5723, 5724, 5725, 5726, 5727, 5728, 5729, 5730, 5731, 5732, 5733, 5734, 5735, 5736, 5737, 5738, 5739, 5740, 5741, 5742, 5743, 5744, 5745, 5746, 5747, 5748, 5749, 5750, 5751, 5752, 5753, 5754, 5755, 5756, 5757, 5758, 5759, 5760, 5761, 5762, 5763, 5764, 5765, 5766, 5767, 5768, 5769, 5770, 5771, 5772, 5773, 5774, 5775, 5776, 5777, 5778, 5779, 5780, 5781, 5782, 5783, 5784, 5785, 5786, 5787, 5788, 5789, 5790, 5791, 5792, 5793, 5794, 5795, 5796, 5797, 5798, 5799, 5800, 5801, 5802, 5803, 5804, 5805, 5806, 5807, 5808, 5809, 5810, 5811, 5812, 5813, 5814, 5815, 5816, 5818, 5819, 5820, 5840, 5841, 5842, 5843, 5846, 5847, 5848, 5849, 5850, 5851, 5852, 5853, 5854, 5855, 5856, 5857, 5858, 5859, 5860, 5861, 5862, 5863, 5864, 5865, 5866, 5867, 5868, 5869, 5870, 5871, 5872, 5873, 5874, 5875, 5876, 5877, 5878, 5879, 5880, 5881, 5882, 5887, 5911, 5912, 5913, 5923, 5924, 5925, 5926, 5927, 5928, 5929, 5930, 5931, 5932, 5933, 5934, 5938, 5946, 5947, 5949, 6016, 6017, 6018, 6019, 6020, 6021, 6022, 6023, 6024, 6025, 6026, 6027, 6028, 6029, 6030, 6031, 6032, 6035, 6086, 6090, 6091, 6092, 6096, 6116, 6117, 6142, 6143, 6145, 6163, 6164, 6165, 6166, 6199, 6221, 6231, 6232, 6233, 6234, 6235, 6237, 6242, 6244, 6248, 6249, 6250, 6251, 6252, 6253, 6254, 6401, 6402, 6403, 6404, 6405, 6406, 6407, 6408, 6426, 6428, 6429, 6529, 6530, 6531, 6916, 6917, 6918, 8193, 8194, 8195, 8196, 8197, 8198, 8199, 8200, 8201, 8202, 8203, 8204, 8205, 8206, 8207, 8208, 8209, 8210, 8211, 8212, 8213, 8214, 8215, 8216, 8217, 8218, 8219, 8220, 8221, 8222, 8223, 8224, 8225, 8226, 8227, 8228, 8229, 8230, 8231, 8232, 8233, 8234, 8235, 8236, 8237, 8238, 8239, 8240, 8241, 8242, 8243, 8244, 8245, 8246, 8247, 8248, 8249, 8250, 8251, 8252, 8253, 8254, 8255, 8256, 8257, 8258, 8259, 8260, 8261, 8262, 8263, 8264, 8265, 8266, 8267, 8268, 8269, 8270, 8271, 8272, 8273, 8448, 8449, 8450, 8451, 8452, 8453, 8454, 8455, 8456, 8457, 8458, 8459, 8460, 8461, 8462, 8463, 8464, 8465, 8466, 8467, 8468, 8469, 8470, 8471, 8472, 8473, 8474, 8475, 8476, 8477, 8478, 8479, 8480, 8481, 8482, 8483, 8484, 8485, 8486, 8487, 8488, 8489, 8490, 8491, 8492, 8493, 8494, 8495, 8496, 8497, 8498, 8499, 8500, 8501, 8502, 8503, 8504, 8505, 8506, 8507, 8508, 8509, 8510, 8511, 8512, 8513, 8514, 8515, 8516, 8517, 8518, 8519, 8520, 8521, 8522, 8523, 8524, 8525, 8526, 8527, 8528, 8529, 8530, 8531, 8532, 8533, 8534, 8535, 8536, 8537, 8538, 8539, 8540, 8541, 8542, 8543, 8544, 8545, 8546, 8547, 8548, 8549, 8550, 8551, 8552, 8553, 8554, 8555, 8556, 8557, 8558, 8589, 8590, 8591, 8592, 8593, 8594, 8595, 8596, 8597, 8598, 8599, 8600, 8601, 8602, 8603, 8604, 8605, 8606, 8607, 8608, 8609, 8610, 8611, 8612, 8613, 8614, 8615, 8616, 8617, 8618, 8619, 8620, 8621, 8622, 8623, 8624, 8625, 8626, 8627, 8628, 8629, 8630, 8631, 8632, 8633, 8634, 8635, 8649, 8650, 8651, 8652, 8704, 8705, 8706, 8707, 8708, 8709, 8710, 8711, 8712, 8713, 8714, 8715, 8716, 8717, 8718, 8719, 8720, 8721, 8722, 8723, 8724, 8725, 8726, 8727, 8728, 8729, 8730, 8731, 8732, 8733, 8734, 8735, 8736, 8737, 8738, 8739, 8805, 8806, 8807, 8808, 8809, 8810, 8811, 8812, 8813, 8814, 8960, 8961, 8962, 8963, 8964, 8965, 8966, 8967, 8968, 8969, 8970, 8971, 8972, 8973, 8974, 8975, 8976, 8977, 8978, 8979, 8980, 8981, 8982, 8983, 8984, 8985, 8986, 8987, 8988, 8989, 8990, 8991, 8992, 8993, 8994, 8995, 8996, 9216, 9217, 9218, 9219, 9220, 9221, 9222, 9223, 9224, 9225, 9226, 9227, 9228, 9229, 9230, 9231, 9232, 9233, 9234, 9235, 9236, 9237, 9238, 9239, 9240, 9241, 9242, 9243, 9244, 9245, 9246, 9247, 9248, 9249, 9473, 9474, 9475, 9729, 9730, 9731, 9732, 9985, 10241, 10242, 10243, 10244, 10245, 10246, 10247, 10248, 10249, 10497, 10753, 11009, 11010, 11011, 11012, 11013, 11014, 11015, 11016, 11017, 11018, 11019, 11020, 11021, 11022, 11023, 11024, 11025, 11026, 11027, 11028, 11029, 11030, 11031, 11032, 11033, 11034, 11035, 11036, 11037, 11038, 11039, 11040, 11041, 11042, 11043, 11044, 11045, 11046, 11047, 11048, 11049, 11050, 11265, 11266, 11267, 11268, 11269, 11270, 11271, 11272, 11520, 11521, 11522, 11523, 11524, 11525, 11526, 11527, 11528, 11529, 11530, 11531, 11532, 11533, 11534, 11535, 11536, 11537, 11538, 11539, 11540, 11541, 11542, 11543, 11544, 11545, 11546, 11547, 11548, 11549, 11550, 11551, 11552, 11553, 11554, 11555, 11556, 11557, 11558, 11559, 11560, 11561, 11562, 11563, 11564, 11565, 11566, 11567, 11568, 11569, 11570, 11571, 11572, 11573, 11574, 11575, 11576, 11577, 11578, 11579, 11580, 11581, 11582, 11583, 11584, 11585, 11776, 11777, 11778), """\
OpNop||||1.0||Miscellaneous
OpUndef|IdResultType::;IdResult::|||1.0||Miscellaneous
OpSourceContinued|LiteralString::Continued Source|||1.0||Debug
OpSource|SourceLanguage::;LiteralInteger::Version;IdRef:?:File;LiteralString:?:Source|||1.0||Debug
OpSourceExtension|LiteralString::Extension|||1.0||Debug
OpName|IdRef::Target;LiteralString::Name|||1.0||Debug
OpMemberName|IdRef::Type;LiteralInteger::Member;LiteralString::Name|||1.0||Debug
OpString|IdResult::;LiteralString::String|||1.0||Debug
OpLine|IdRef::File;LiteralInteger::Line;LiteralInteger::Column|||1.0||Debug
OpExtension|LiteralString::Name|||1.0||Extension
OpExtInstImport|IdResult::;LiteralString::Name|||1.0||Extension
OpExtInst|IdResultType::;IdResult::;IdRef::Set;LiteralExtInstInteger::Instruction;IdRef:*:Operand 1|||1.0||Extension
OpMemoryModel|AddressingModel::;MemoryModel::|||1.0||Mode-Setting
OpEntryPoint|ExecutionModel::;IdRef::Entry Point;LiteralString::Name;IdRef:*:Interface|||1.0||Mode-Setting
OpExecutionMode|IdRef::Entry Point;ExecutionMode::Mode|||1.0||Mode-Setting
OpCapability|Capability::Capability|||1.0||Mode-Setting
OpTypeVoid|IdResult::|||1.0||Type-Declaration
OpTypeBool|IdResult::|||1.0||Type-Declaration
OpTypeInt|IdResult::;LiteralInteger::Width;LiteralInteger::Signedness|||1.0||Type-Declaration
OpTypeFloat|IdResult::;LiteralInteger::Width;FPEncoding:?:Floating Point Encoding|||1.0||Type-Declaration
OpTypeVector|IdResult::;IdRef::Component Type;LiteralInteger::Component Count|||1.0||Type-Declaration
OpTypeMatrix|IdResult::;IdRef::Column Type;LiteralInteger::Column Count|0||1.0||Type-Declaration
OpTypeImage|IdResult::;IdRef::Sampled Type;Dim::;LiteralInteger::Depth;LiteralInteger::Arrayed;LiteralInteger::MS;LiteralInteger::Sampled;ImageFormat::;AccessQualifier:?:|||1.0||Type-Declaration
OpTypeSampler|IdResult::|||1.0||Type-Declaration
OpTypeSampledImage|IdResult::;IdRef::Image Type|||1.0||Type-Declaration
OpTypeArray|IdResult::;IdRef::Element Type;IdRef::Length|||1.0||Type-Declaration
OpTypeRuntimeArray|IdResult::;IdRef::Element Type|1||1.0||Type-Declaration
OpTypeStruct|IdResult::;IdRef:*:Member 0 type|||1.0||Type-Declaration
OpTypeOpaque|IdResult::;LiteralString::The name of the opaque type.|6||1.0||Type-Declaration
OpTypePointer|IdResult::;StorageClass::;IdRef::Type|||1.0||Type-Declaration
OpTypeFunction|IdResult::;IdRef::Return Type;IdRef:*:Parameter 0 Type|||1.0||Type-Declaration
OpTypeEvent|IdResult::|6||1.0||Type-Declaration
OpTypeDeviceEvent|IdResult::|19||1.0||Type-Declaration
OpTypeReserveId|IdResult::|17||1.0||Type-Declaration
OpTypeQueue|IdResult::|19||1.0||Type-Declaration
OpTypePipe|IdResult::;AccessQualifier::Qualifier|17||1.0||Type-Declaration
OpTypeForwardPointer|IdRef::Pointer Type;StorageClass::|4 5347||1.0||Type-Declaration
OpConstantTrue|IdResultType::;IdResult::|||1.0||Constant-Creation
OpConstantFalse|IdResultType::;IdResult::|||1.0||Constant-Creation
OpConstant|IdResultType::;IdResult::;LiteralContextDependentNumber::Value|||1.0||Constant-Creation
OpConstantComposite|IdResultType::;IdResult::;IdRef:*:Constituents|||1.0||Constant-Creation
OpConstantSampler|IdResultType::;IdResult::;SamplerAddressingMode::;LiteralInteger::Param;SamplerFilterMode::|20||1.0||Constant-Creation
OpConstantNull|IdResultType::;IdResult::|||1.0||Constant-Creation
OpSpecConstantTrue|IdResultType::;IdResult::|||1.0||Constant-Creation
OpSpecConstantFalse|IdResultType::;IdResult::|||1.0||Constant-Creation
OpSpecConstant|IdResultType::;IdResult::;LiteralContextDependentNumber::Value|||1.0||Constant-Creation
OpSpecConstantComposite|IdResultType::;IdResult::;IdRef:*:Constituents|||1.0||Constant-Creation
OpSpecConstantOp|IdResultType::;IdResult::;LiteralSpecConstantOpInteger::Opcode|||1.0||Constant-Creation
OpFunction|IdResultType::;IdResult::;FunctionControl::;IdRef::Function Type|||1.0||Function
OpFunctionParameter|IdResultType::;IdResult::|||1.0||Function
OpFunctionEnd||||1.0||Function
OpFunctionCall|IdResultType::;IdResult::;IdRef::Function;IdRef:*:Argument 0|||1.0||Function
OpVariable|IdResultType::;IdResult::;StorageClass::;IdRef:?:Initializer|||1.0||Memory
OpImageTexelPointer|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;IdRef::Sample|||1.0||Memory
OpLoad|IdResultType::;IdResult::;IdRef::Pointer;MemoryAccess:?:|||1.0||Memory
OpStore|IdRef::Pointer;IdRef::Object;MemoryAccess:?:|||1.0||Memory
OpCopyMemory|IdRef::Target;IdRef::Source;MemoryAccess:?:;MemoryAccess:?:|||1.0||Memory
OpCopyMemorySized|IdRef::Target;IdRef::Source;IdRef::Size;MemoryAccess:?:;MemoryAccess:?:|4 4473||1.0||Memory
OpAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef:*:Indexes|||1.0||Memory
OpInBoundsAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef:*:Indexes|||1.0||Memory
OpPtrAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4 4442 4441 5347||1.0||Memory
OpArrayLength|IdResultType::;IdResult::;IdRef::Structure;LiteralInteger::Array member|1||1.0||Memory
OpGenericPtrMemSemantics|IdResultType::;IdResult::;IdRef::Pointer|6||1.0||Memory
OpInBoundsPtrAccessChain|IdResultType::;IdResult::;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4||1.0||Memory
OpDecorate|IdRef::Target;Decoration::|||1.0||Annotation
OpMemberDecorate|IdRef::Structure Type;LiteralInteger::Member;Decoration::|||1.0||Annotation
OpDecorationGroup|IdResult::|||1.0||Annotation
OpGroupDecorate|IdRef::Decoration Group;IdRef:*:Targets|||1.0||Annotation
OpGroupMemberDecorate|IdRef::Decoration Group;PairIdRefLiteralInteger:*:Targets|||1.0||Annotation
OpVectorExtractDynamic|IdResultType::;IdResult::;IdRef::Vector;IdRef::Index|||1.0||Composite
OpVectorInsertDynamic|IdResultType::;IdResult::;IdRef::Vector;IdRef::Component;IdRef::Index|||1.0||Composite
OpVectorShuffle|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;LiteralInteger:*:Components|||1.0||Composite
OpCompositeConstruct|IdResultType::;IdResult::;IdRef:*:Constituents|||1.0||Composite
OpCompositeExtract|IdResultType::;IdResult::;IdRef::Composite;LiteralInteger:*:Indexes|||1.0||Composite
OpCompositeInsert|IdResultType::;IdResult::;IdRef::Object;IdRef::Composite;LiteralInteger:*:Indexes|||1.0||Composite
OpCopyObject|IdResultType::;IdResult::;IdRef::Operand|||1.0||Composite
OpTranspose|IdResultType::;IdResult::;IdRef::Matrix|0||1.0||Composite
OpSampledImage|IdResultType::;IdResult::;IdRef::Image;IdRef::Sampler|||1.0||Image
OpImageSampleImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|1||1.0||Image
OpImageSampleExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|||1.0||Image
OpImageSampleDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|1||1.0||Image
OpImageSampleDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|1||1.0||Image
OpImageSampleProjImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|1||1.0||Image
OpImageSampleProjExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|1||1.0||Image
OpImageSampleProjDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|1||1.0||Image
OpImageSampleProjDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|1||1.0||Image
OpImageFetch|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|||1.0||Image
OpImageGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::Component;ImageOperands:?:|1||1.0||Image
OpImageDrefGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|1||1.0||Image
OpImageRead|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|||1.0||Image
OpImageWrite|IdRef::Image;IdRef::Coordinate;IdRef::Texel;ImageOperands:?:|||1.0||Image
OpImage|IdResultType::;IdResult::;IdRef::Sampled Image|||1.0||Image
OpImageQueryFormat|IdResultType::;IdResult::;IdRef::Image|6||1.0||Image
OpImageQueryOrder|IdResultType::;IdResult::;IdRef::Image|6||1.0||Image
OpImageQuerySizeLod|IdResultType::;IdResult::;IdRef::Image;IdRef::Level of Detail|6 50||1.0||Image
OpImageQuerySize|IdResultType::;IdResult::;IdRef::Image|6 50||1.0||Image
OpImageQueryLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate|50||1.0||Image
OpImageQueryLevels|IdResultType::;IdResult::;IdRef::Image|6 50||1.0||Image
OpImageQuerySamples|IdResultType::;IdResult::;IdRef::Image|6 50||1.0||Image
OpConvertFToU|IdResultType::;IdResult::;IdRef::Float Value|||1.0||Conversion
OpConvertFToS|IdResultType::;IdResult::;IdRef::Float Value|||1.0||Conversion
OpConvertSToF|IdResultType::;IdResult::;IdRef::Signed Value|||1.0||Conversion
OpConvertUToF|IdResultType::;IdResult::;IdRef::Unsigned Value|||1.0||Conversion
OpUConvert|IdResultType::;IdResult::;IdRef::Unsigned Value|||1.0||Conversion
OpSConvert|IdResultType::;IdResult::;IdRef::Signed Value|||1.0||Conversion
OpFConvert|IdResultType::;IdResult::;IdRef::Float Value|||1.0||Conversion
OpQuantizeToF16|IdResultType::;IdResult::;IdRef::Value|1||1.0||Conversion
OpConvertPtrToU|IdResultType::;IdResult::;IdRef::Pointer|4 5347||1.0||Conversion
OpSatConvertSToU|IdResultType::;IdResult::;IdRef::Signed Value|6||1.0||Conversion
OpSatConvertUToS|IdResultType::;IdResult::;IdRef::Unsigned Value|6||1.0||Conversion
OpConvertUToPtr|IdResultType::;IdResult::;IdRef::Integer Value|4 5347||1.0||Conversion
OpPtrCastToGeneric|IdResultType::;IdResult::;IdRef::Pointer|6||1.0||Conversion
OpGenericCastToPtr|IdResultType::;IdResult::;IdRef::Pointer|6||1.0||Conversion
OpGenericCastToPtrExplicit|IdResultType::;IdResult::;IdRef::Pointer;StorageClass::Storage|6||1.0||Conversion
OpBitcast|IdResultType::;IdResult::;IdRef::Operand|||1.0||Conversion
OpSNegate|IdResultType::;IdResult::;IdRef::Operand|||1.0||Arithmetic
OpFNegate|IdResultType::;IdResult::;IdRef::Operand|||1.0||Arithmetic
OpIAdd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpFAdd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpISub|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpFSub|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpIMul|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpFMul|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpUDiv|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpSDiv|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpFDiv|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpUMod|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpSRem|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpSMod|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpFRem|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpFMod|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpVectorTimesScalar|IdResultType::;IdResult::;IdRef::Vector;IdRef::Scalar|||1.0||Arithmetic
OpMatrixTimesScalar|IdResultType::;IdResult::;IdRef::Matrix;IdRef::Scalar|0||1.0||Arithmetic
OpVectorTimesMatrix|IdResultType::;IdResult::;IdRef::Vector;IdRef::Matrix|0||1.0||Arithmetic
OpMatrixTimesVector|IdResultType::;IdResult::;IdRef::Matrix;IdRef::Vector|0||1.0||Arithmetic
OpMatrixTimesMatrix|IdResultType::;IdResult::;IdRef::LeftMatrix;IdRef::RightMatrix|0||1.0||Arithmetic
OpOuterProduct|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2|0||1.0||Arithmetic
OpDot|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2|||1.0||Arithmetic
OpIAddCarry|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpISubBorrow|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpUMulExtended|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpSMulExtended|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Arithmetic
OpAny|IdResultType::;IdResult::;IdRef::Vector|||1.0||Relational_and_Logical
OpAll|IdResultType::;IdResult::;IdRef::Vector|||1.0||Relational_and_Logical
OpIsNan|IdResultType::;IdResult::;IdRef::x|||1.0||Relational_and_Logical
OpIsInf|IdResultType::;IdResult::;IdRef::x|||1.0||Relational_and_Logical
OpIsFinite|IdResultType::;IdResult::;IdRef::x|6||1.0||Relational_and_Logical
OpIsNormal|IdResultType::;IdResult::;IdRef::x|6||1.0||Relational_and_Logical
OpSignBitSet|IdResultType::;IdResult::;IdRef::x|6||1.0||Relational_and_Logical
OpLessOrGreater|IdResultType::;IdResult::;IdRef::x;IdRef::y|6||1.0|1.5|Relational_and_Logical
OpOrdered|IdResultType::;IdResult::;IdRef::x;IdRef::y|6||1.0||Relational_and_Logical
OpUnordered|IdResultType::;IdResult::;IdRef::x;IdRef::y|6||1.0||Relational_and_Logical
OpLogicalEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpLogicalNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpLogicalOr|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpLogicalAnd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpLogicalNot|IdResultType::;IdResult::;IdRef::Operand|||1.0||Relational_and_Logical
OpSelect|IdResultType::;IdResult::;IdRef::Condition;IdRef::Object 1;IdRef::Object 2|||1.0||Relational_and_Logical
OpIEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpINotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpUGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpSGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpUGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpSGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpULessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpSLessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpULessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpSLessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFOrdEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFUnordEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFOrdNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFUnordNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFOrdLessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFUnordLessThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFOrdGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFUnordGreaterThan|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFOrdLessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFUnordLessThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFOrdGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpFUnordGreaterThanEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Relational_and_Logical
OpShiftRightLogical|IdResultType::;IdResult::;IdRef::Base;IdRef::Shift|||1.0||Bit
OpShiftRightArithmetic|IdResultType::;IdResult::;IdRef::Base;IdRef::Shift|||1.0||Bit
OpShiftLeftLogical|IdResultType::;IdResult::;IdRef::Base;IdRef::Shift|||1.0||Bit
OpBitwiseOr|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Bit
OpBitwiseXor|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Bit
OpBitwiseAnd|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.0||Bit
OpNot|IdResultType::;IdResult::;IdRef::Operand|||1.0||Bit
OpBitFieldInsert|IdResultType::;IdResult::;IdRef::Base;IdRef::Insert;IdRef::Offset;IdRef::Count|1 6025||1.0||Bit
OpBitFieldSExtract|IdResultType::;IdResult::;IdRef::Base;IdRef::Offset;IdRef::Count|1 6025||1.0||Bit
OpBitFieldUExtract|IdResultType::;IdResult::;IdRef::Base;IdRef::Offset;IdRef::Count|1 6025||1.0||Bit
OpBitReverse|IdResultType::;IdResult::;IdRef::Base|1 6025||1.0||Bit
OpBitCount|IdResultType::;IdResult::;IdRef::Base|||1.0||Bit
OpDPdx|IdResultType::;IdResult::;IdRef::P|1||1.0||Derivative
OpDPdy|IdResultType::;IdResult::;IdRef::P|1||1.0||Derivative
OpFwidth|IdResultType::;IdResult::;IdRef::P|1||1.0||Derivative
OpDPdxFine|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
OpDPdyFine|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
OpFwidthFine|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
OpDPdxCoarse|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
OpDPdyCoarse|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
OpFwidthCoarse|IdResultType::;IdResult::;IdRef::P|51||1.0||Derivative
OpEmitVertex||2||1.0||Primitive
OpEndPrimitive||2||1.0||Primitive
OpEmitStreamVertex|IdRef::Stream|54||1.0||Primitive
OpEndStreamPrimitive|IdRef::Stream|54||1.0||Primitive
OpControlBarrier|IdScope::Execution;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Barrier
OpMemoryBarrier|IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Barrier
OpAtomicLoad|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Atomic
OpAtomicStore|IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicExchange|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicCompareExchange|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Equal;IdMemorySemantics::Unequal;IdRef::Value;IdRef::Comparator|||1.0||Atomic
OpAtomicCompareExchangeWeak|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Equal;IdMemorySemantics::Unequal;IdRef::Value;IdRef::Comparator|6||1.0|1.3|Atomic
OpAtomicIIncrement|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Atomic
OpAtomicIDecrement|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|||1.0||Atomic
OpAtomicIAdd|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicISub|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicSMin|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicUMin|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicSMax|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicUMax|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicAnd|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicOr|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpAtomicXor|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|||1.0||Atomic
OpPhi|IdResultType::;IdResult::;PairIdRefIdRef:*:Variable|||1.0||Control-Flow
OpLoopMerge|IdRef::Merge Block;IdRef::Continue Target;LoopControl::|||1.0||Control-Flow
OpSelectionMerge|IdRef::Merge Block;SelectionControl::|||1.0||Control-Flow
OpLabel|IdResult::|||1.0||Control-Flow
OpBranch|IdRef::Target Label|||1.0||Control-Flow
OpBranchConditional|IdRef::Condition;IdRef::True Label;IdRef::False Label;LiteralInteger:*:Branch weights|||1.0||Control-Flow
OpSwitch|IdRef::Selector;IdRef::Default;PairLiteralIntegerIdRef:*:Target|||1.0||Control-Flow
OpKill||1||1.0||Control-Flow
OpReturn||||1.0||Control-Flow
OpReturnValue|IdRef::Value|||1.0||Control-Flow
OpUnreachable||||1.0||Control-Flow
OpLifetimeStart|IdRef::Pointer;LiteralInteger::Size|6||1.0||Control-Flow
OpLifetimeStop|IdRef::Pointer;LiteralInteger::Size|6||1.0||Control-Flow
OpGroupAsyncCopy|IdResultType::;IdResult::;IdScope::Execution;IdRef::Destination;IdRef::Source;IdRef::Num Elements;IdRef::Stride;IdRef::Event|6||1.0||Group
OpGroupWaitEvents|IdScope::Execution;IdRef::Num Events;IdRef::Events List|6||1.0||Group
OpGroupAll|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|18||1.0||Group
OpGroupAny|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|18||1.0||Group
OpGroupBroadcast|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::LocalId|18||1.0||Group
OpGroupIAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupFAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupFMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupUMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupSMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupFMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupUMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpGroupSMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18||1.0||Group
OpReadPipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpWritePipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpReservedReadPipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Reserve Id;IdRef::Index;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpReservedWritePipe|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Reserve Id;IdRef::Index;IdRef::Pointer;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpReserveReadPipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpReserveWritePipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpCommitReadPipe|IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpCommitWritePipe|IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpIsValidReserveId|IdResultType::;IdResult::;IdRef::Reserve Id|17||1.0||Pipe
OpGetNumPipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpGetMaxPipePackets|IdResultType::;IdResult::;IdRef::Pipe;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpGroupReserveReadPipePackets|IdResultType::;IdResult::;IdScope::Execution;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpGroupReserveWritePipePackets|IdResultType::;IdResult::;IdScope::Execution;IdRef::Pipe;IdRef::Num Packets;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpGroupCommitReadPipe|IdScope::Execution;IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpGroupCommitWritePipe|IdScope::Execution;IdRef::Pipe;IdRef::Reserve Id;IdRef::Packet Size;IdRef::Packet Alignment|17||1.0||Pipe
OpEnqueueMarker|IdResultType::;IdResult::;IdRef::Queue;IdRef::Num Events;IdRef::Wait Events;IdRef::Ret Event|19||1.0||Device-Side_Enqueue
OpEnqueueKernel|IdResultType::;IdResult::;IdRef::Queue;IdRef::Flags;IdRef::ND Range;IdRef::Num Events;IdRef::Wait Events;IdRef::Ret Event;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align;IdRef:*:Local Size|19||1.0||Device-Side_Enqueue
OpGetKernelNDrangeSubGroupCount|IdResultType::;IdResult::;IdRef::ND Range;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
OpGetKernelNDrangeMaxSubGroupSize|IdResultType::;IdResult::;IdRef::ND Range;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
OpGetKernelWorkGroupSize|IdResultType::;IdResult::;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
OpGetKernelPreferredWorkGroupSizeMultiple|IdResultType::;IdResult::;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|19||1.0||Device-Side_Enqueue
OpRetainEvent|IdRef::Event|19||1.0||Device-Side_Enqueue
OpReleaseEvent|IdRef::Event|19||1.0||Device-Side_Enqueue
OpCreateUserEvent|IdResultType::;IdResult::|19||1.0||Device-Side_Enqueue
OpIsValidEvent|IdResultType::;IdResult::;IdRef::Event|19||1.0||Device-Side_Enqueue
OpSetUserEventStatus|IdRef::Event;IdRef::Status|19||1.0||Device-Side_Enqueue
OpCaptureEventProfilingInfo|IdRef::Event;IdRef::Profiling Info;IdRef::Value|19||1.0||Device-Side_Enqueue
OpGetDefaultQueue|IdResultType::;IdResult::|19||1.0||Device-Side_Enqueue
OpBuildNDRange|IdResultType::;IdResult::;IdRef::GlobalWorkSize;IdRef::LocalWorkSize;IdRef::GlobalWorkOffset|19||1.0||Device-Side_Enqueue
OpImageSparseSampleImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|41||1.0||Image
OpImageSparseSampleExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|41||1.0||Image
OpImageSparseSampleDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|41||1.0||Image
OpImageSparseSampleDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|41||1.0||Image
OpImageSparseSampleProjImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands:?:|41||None||Image
OpImageSparseSampleProjExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;ImageOperands::|41||None||Image
OpImageSparseSampleProjDrefImplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|41||None||Image
OpImageSparseSampleProjDrefExplicitLod|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands::|41||None||Image
OpImageSparseFetch|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|41||1.0||Image
OpImageSparseGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::Component;ImageOperands:?:|41||1.0||Image
OpImageSparseDrefGather|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::D~ref~;ImageOperands:?:|41||1.0||Image
OpImageSparseTexelsResident|IdResultType::;IdResult::;IdRef::Resident Code|41||1.0||Image
OpNoLine||||1.0||Debug
OpAtomicFlagTestAndSet|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|6||1.0||Atomic
OpAtomicFlagClear|IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics|6||1.0||Atomic
OpImageSparseRead|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;ImageOperands:?:|41||1.0||Image
OpSizeOf|IdResultType::;IdResult::;IdRef::Pointer|4||1.1||Miscellaneous
OpTypePipeStorage|IdResult::|60||1.1||Type-Declaration
OpConstantPipeStorage|IdResultType::;IdResult::;LiteralInteger::Packet Size;LiteralInteger::Packet Alignment;LiteralInteger::Capacity|60||1.1||Pipe
OpCreatePipeFromPipeStorage|IdResultType::;IdResult::;IdRef::Pipe Storage|60||1.1||Pipe
OpGetKernelLocalSizeForSubgroupCount|IdResultType::;IdResult::;IdRef::Subgroup Count;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|58||1.1||Device-Side_Enqueue
OpGetKernelMaxNumSubgroups|IdResultType::;IdResult::;IdRef::Invoke;IdRef::Param;IdRef::Param Size;IdRef::Param Align|58||1.1||Device-Side_Enqueue
OpTypeNamedBarrier|IdResult::|59||1.1||Type-Declaration
OpNamedBarrierInitialize|IdResultType::;IdResult::;IdRef::Subgroup Count|59||1.1||Barrier
OpMemoryNamedBarrier|IdRef::Named Barrier;IdScope::Memory;IdMemorySemantics::Semantics|59||1.1||Barrier
OpModuleProcessed|LiteralString::Process|||1.1||Debug
OpExecutionModeId|IdRef::Entry Point;ExecutionMode::Mode|||1.2||Mode-Setting
OpDecorateId|IdRef::Target;Decoration::||SPV_GOOGLE_hlsl_functionality1|1.2||Annotation
OpGroupNonUniformElect|IdResultType::;IdResult::;IdScope::Execution|61||1.3||Non-Uniform
OpGroupNonUniformAll|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|62||1.3||Non-Uniform
OpGroupNonUniformAny|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|62||1.3||Non-Uniform
OpGroupNonUniformAllEqual|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|62||1.3||Non-Uniform
OpGroupNonUniformBroadcast|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Invocation Id|64||1.3||Non-Uniform
OpGroupNonUniformBroadcastFirst|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
OpGroupNonUniformBallot|IdResultType::;IdResult::;IdScope::Execution;IdRef::Predicate|64||1.3||Non-Uniform
OpGroupNonUniformInverseBallot|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
OpGroupNonUniformBallotBitExtract|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Index|64||1.3||Non-Uniform
OpGroupNonUniformBallotBitCount|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value|64||1.3||Non-Uniform
OpGroupNonUniformBallotFindLSB|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
OpGroupNonUniformBallotFindMSB|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value|64||1.3||Non-Uniform
OpGroupNonUniformShuffle|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Invocation Id|65||1.3||Non-Uniform
OpGroupNonUniformShuffleXor|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Mask|65||1.3||Non-Uniform
OpGroupNonUniformShuffleUp|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Delta|66||1.3||Non-Uniform
OpGroupNonUniformShuffleDown|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Delta|66||1.3||Non-Uniform
OpGroupNonUniformIAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformFAdd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformIMul|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformFMul|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformSMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformUMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformFMin|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformSMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformUMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformFMax|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformBitwiseAnd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformBitwiseOr|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformBitwiseXor|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformLogicalAnd|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformLogicalOr|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformLogicalXor|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::Value;IdRef:?:ClusterSize|63 67 5297||1.3||Non-Uniform
OpGroupNonUniformQuadBroadcast|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Index|68||1.3||Non-Uniform
OpGroupNonUniformQuadSwap|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Direction|68||1.3||Non-Uniform
OpCopyLogical|IdResultType::;IdResult::;IdRef::Operand|||1.4||Composite
OpPtrEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.4||Memory
OpPtrNotEqual|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|||1.4||Memory
OpPtrDiff|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|4 4442 4441||1.4||Memory
OpColorAttachmentReadEXT|IdResultType::;IdResult::;IdRef::Attachment;IdRef:?:Sample|4166||None||Image
OpDepthAttachmentReadEXT|IdResultType::;IdResult::;IdRef:?:Sample|4167||None||Image
OpStencilAttachmentReadEXT|IdResultType::;IdResult::;IdRef:?:Sample|4168||None||Image
OpTypeTensorARM|IdResult::;IdRef::Element Type;IdRef:?:Rank;IdRef:?:Shape|4174||None||Type-Declaration
OpTensorReadARM|IdResultType::;IdResult::;IdRef::Tensor;IdRef::Coordinates;TensorOperands:?:|4174||None||Tensor
OpTensorWriteARM|IdRef::Tensor;IdRef::Coordinates;IdRef::Object;TensorOperands:?:|4174||None||Tensor
OpTensorQuerySizeARM|IdResultType::;IdResult::;IdRef::Tensor;IdRef::Dimension|4174||None||Tensor
OpGraphConstantARM|IdResultType::;IdResult::;LiteralInteger::GraphConstantID|4191||None||Graph
OpGraphEntryPointARM|IdRef::Graph;LiteralString::Name;IdRef:*:Interface|4191||None||Graph
OpGraphARM|IdResultType::;IdResult::|4191||None||Graph
OpGraphInputARM|IdResultType::;IdResult::;IdRef::InputIndex;IdRef:*:ElementIndex|4191||None||Graph
OpGraphSetOutputARM|IdRef::Value;IdRef::OutputIndex;IdRef:*:ElementIndex|4191||None||Graph
OpGraphEndARM||4191||None||Graph
OpTypeGraphARM|IdResult::;LiteralInteger::NumInputs;IdRef:*:InOutTypes|4191||None||Type-Declaration
OpTerminateInvocation||1|SPV_KHR_terminate_invocation|1.6||Control-Flow
OpTypeUntypedPointerKHR|IdResult::;StorageClass::|4473||None||Type-Declaration
OpUntypedVariableKHR|IdResultType::;IdResult::;StorageClass::;IdRef:?:Data Type;IdRef:?:Initializer|4473||None||Memory
OpUntypedAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef:*:Indexes|4473||None||Memory
OpUntypedInBoundsAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef:*:Indexes|4473||None||Memory
OpSubgroupBallotKHR|IdResultType::;IdResult::;IdRef::Predicate|4423|SPV_KHR_shader_ballot|None||Group
OpSubgroupFirstInvocationKHR|IdResultType::;IdResult::;IdRef::Value|4423|SPV_KHR_shader_ballot|None||Group
OpUntypedPtrAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4473||None||Memory
OpUntypedInBoundsPtrAccessChainKHR|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Base;IdRef::Element;IdRef:*:Indexes|4473||None||Memory
OpUntypedArrayLengthKHR|IdResultType::;IdResult::;IdRef::Structure;IdRef::Pointer;LiteralInteger::Array member|4473||None||Memory
OpUntypedPrefetchKHR|IdRef::Pointer Type;IdRef::Num Bytes;IdRef:?:RW;IdRef:?:Locality;IdRef:?:Cache Type|4473||None||Memory
OpFmaKHR|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2;IdRef::Operand 3|6030||None||Arithmetic
OpSubgroupAllKHR|IdResultType::;IdResult::;IdRef::Predicate|4431|SPV_KHR_subgroup_vote|None||Group
OpSubgroupAnyKHR|IdResultType::;IdResult::;IdRef::Predicate|4431|SPV_KHR_subgroup_vote|None||Group
OpSubgroupAllEqualKHR|IdResultType::;IdResult::;IdRef::Predicate|4431|SPV_KHR_subgroup_vote|None||Group
OpGroupNonUniformRotateKHR|IdResultType::;IdResult::;IdScope::Execution;IdRef::Value;IdRef::Delta;IdRef:?:ClusterSize|6026||None||Group
OpSubgroupReadInvocationKHR|IdResultType::;IdResult::;IdRef::Value;IdRef::Index|4423|SPV_KHR_shader_ballot|None||Group
OpExtInstWithForwardRefsKHR|IdResultType::;IdResult::;IdRef::Set;LiteralExtInstInteger::Instruction;IdRef:*:Operand 1||SPV_KHR_relaxed_extended_instruction|None||Extension
OpUntypedGroupAsyncCopyKHR|IdResultType::;IdResult::;IdRef::Execution;IdRef::Destination;IdRef::Source;IdRef::Element Num Bytes;IdRef::Num Elements;IdRef::Stride;IdRef::Event;MemoryAccess:?:Destination Memory Operands;MemoryAccess:?:Source Memory Operands|4473||None||Group
OpTraceRayKHR|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Payload|4479|SPV_KHR_ray_tracing|None||Reserved
OpExecuteCallableKHR|IdRef::SBT Index;IdRef::Callable Data|4479|SPV_KHR_ray_tracing|None||Reserved
OpConvertUToAccelerationStructureKHR|IdResultType::;IdResult::;IdRef::Accel|4479 4472|SPV_KHR_ray_tracing SPV_KHR_ray_query|None||Reserved
OpIgnoreIntersectionKHR||4479|SPV_KHR_ray_tracing|None||Reserved
OpTerminateRayKHR||4479|SPV_KHR_ray_tracing|None||Reserved
OpSDot OpSDotKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
OpUDot OpUDotKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
OpSUDot OpSUDotKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
OpSDotAccSat OpSDotAccSatKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
OpUDotAccSat OpUDotAccSatKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
OpSUDotAccSat OpSUDotAccSatKHR|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator;PackedVectorFormat:?:Packed Vector Format|6019|SPV_KHR_integer_dot_product|1.6||Arithmetic
OpTypeCooperativeMatrixKHR|IdResult::;IdRef::Component Type;IdScope::Scope;IdRef::Rows;IdRef::Columns;IdRef::Use|6022||None||Type-Declaration
OpCooperativeMatrixLoadKHR|IdResultType::;IdResult::;IdRef::Pointer;IdRef::MemoryLayout;IdRef:?:Stride;MemoryAccess:?:Memory Operand|6022||None||Memory
OpCooperativeMatrixStoreKHR|IdRef::Pointer;IdRef::Object;IdRef::MemoryLayout;IdRef:?:Stride;MemoryAccess:?:Memory Operand|6022||None||Memory
OpCooperativeMatrixMulAddKHR|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::C;CooperativeMatrixOperands:?:Cooperative Matrix Operands|6022||None||Arithmetic
OpCooperativeMatrixLengthKHR|IdResultType::;IdResult::;IdRef::Type|6022||None||Miscellaneous
OpConstantCompositeReplicateEXT|IdResultType::;IdResult::;IdRef::Value|6024||None||Constant-Creation
OpSpecConstantCompositeReplicateEXT|IdResultType::;IdResult::;IdRef::Value|6024||None||Constant-Creation
OpCompositeConstructReplicateEXT|IdResultType::;IdResult::;IdRef::Value|6024||None||Composite
OpTypeRayQueryKHR|IdResult::|4472|SPV_KHR_ray_query|None||Type-Declaration
OpRayQueryInitializeKHR|IdRef::RayQuery;IdRef::Accel;IdRef::RayFlags;IdRef::CullMask;IdRef::RayOrigin;IdRef::RayTMin;IdRef::RayDirection;IdRef::RayTMax|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryTerminateKHR|IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGenerateIntersectionKHR|IdRef::RayQuery;IdRef::HitT|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryConfirmIntersectionKHR|IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryProceedKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionTypeKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpImageSampleWeightedQCOM|IdResultType::;IdResult::;IdRef::Texture;IdRef::Coordinates;IdRef::Weights|4484||None||Image
OpImageBoxFilterQCOM|IdResultType::;IdResult::;IdRef::Texture;IdRef::Coordinates;IdRef::Box Size|4485||None||Image
OpImageBlockMatchSSDQCOM|IdResultType::;IdResult::;IdRef::Target;IdRef::Target Coordinates;IdRef::Reference;IdRef::Reference Coordinates;IdRef::Block Size|4486||None||Image
OpImageBlockMatchSADQCOM|IdResultType::;IdResult::;IdRef::Target;IdRef::Target Coordinates;IdRef::Reference;IdRef::Reference Coordinates;IdRef::Block Size|4486||None||Image
OpBitCastArrayQCOM|IdResultType::;IdResult::;IdRef::Source Array|4496||None||Conversion
OpImageBlockMatchWindowSSDQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
OpImageBlockMatchWindowSADQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
OpImageBlockMatchGatherSSDQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
OpImageBlockMatchGatherSADQCOM|IdResultType::;IdResult::;IdRef::Target Sampled Image;IdRef::Target Coordinates;IdRef::Reference Sampled Image;IdRef::Reference Coordinates;IdRef::Block Size|4498||None||Image
OpCompositeConstructCoopMatQCOM|IdResultType::;IdResult::;IdRef::Source Array|4496||None||Composite
OpCompositeExtractCoopMatQCOM|IdResultType::;IdResult::;IdRef::Source Cooperative Matrix|4496||None||Composite
OpExtractSubArrayQCOM|IdResultType::;IdResult::;IdRef::Source Array;IdRef::index|4496||None||Composite
OpGroupIAddNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupFAddNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupFMinNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupUMinNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupSMinNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupFMaxNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupUMaxNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpGroupSMaxNonUniformAMD|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|18|SPV_AMD_shader_ballot|None||Group
OpFragmentMaskFetchAMD|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate|5010|SPV_AMD_shader_fragment_mask|None||Reserved
OpFragmentFetchAMD|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;IdRef::Fragment Index|5010|SPV_AMD_shader_fragment_mask|None||Reserved
OpReadClockKHR|IdResultType::;IdResult::;IdScope::Scope|5055||None||Reserved
OpAllocateNodePayloadsAMDX|IdResultType::;IdResult::;IdScope::Visibility;IdRef::Payload Count;IdRef::Node Index|5067||None||Reserved
OpEnqueueNodePayloadsAMDX|IdRef::Payload Array|5067||None||Reserved
OpTypeNodePayloadArrayAMDX|IdResult::;IdRef::Payload Type|5067||None||Reserved
OpFinishWritingNodePayloadAMDX|IdResultType::;IdResult::;IdRef::Payload|5067||None||Reserved
OpNodePayloadArrayLengthAMDX|IdResultType::;IdResult::;IdRef::Payload Array|5067||None||Reserved
OpIsNodePayloadValidAMDX|IdResultType::;IdResult::;IdRef::Payload Type;IdRef::Node Index|5067||None||Reserved
OpConstantStringAMDX|IdResult::;LiteralString::Literal String|5067||None||Reserved
OpSpecConstantStringAMDX|IdResult::;LiteralString::Literal String|5067||None||Reserved
OpGroupNonUniformQuadAllKHR|IdResultType::;IdResult::;IdRef::Predicate|5087||None||Non-Uniform
OpGroupNonUniformQuadAnyKHR|IdResultType::;IdResult::;IdRef::Predicate|5087||None||Non-Uniform
OpTypeBufferEXT|IdResult::;StorageClass::|5128||None||Type-Declaration
OpBufferPointerEXT|IdResultType::;IdResult::;IdRef::Buffer|5128||None||Memory
OpAbortKHR|IdRef::Message Type;IdRef::Message|5120||None||Control-Flow
OpUntypedImageTexelPointerEXT|IdResultType::;IdResult::;IdRef::ImageType;IdRef::Image;IdRef::Coordinate;IdRef::Sample|5128||None||Memory
OpMemberDecorateIdEXT|IdRef::Structure Type;LiteralInteger::Member;Decoration::|5128||None||Annotation
OpConstantSizeOfEXT|IdResultType::;IdResult::;IdRef::Type|5128||None||Constant-Creation
OpConstantDataKHR|IdResultType::;IdResult::;LiteralInteger:*:Data|5146||None||Constant-Creation
OpSpecConstantDataKHR|IdResultType::;IdResult::;LiteralInteger:*:Data|5146||None||Constant-Creation
OpPoisonKHR|IdResultType::;IdResult::|5156||None||Miscellaneous
OpFreezeKHR|IdResultType::;IdResult::;IdRef::Value|5156||None||Miscellaneous
OpHitObjectRecordHitMotionNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Current Time;IdRef::HitObject Attributes|5383 5341||None||Reserved
OpHitObjectRecordHitWithIndexMotionNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Current Time;IdRef::HitObject Attributes|5383 5341||None||Reserved
OpHitObjectRecordMissMotionNV|IdRef::Hit Object;IdRef::SBT Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Current Time|5383 5341||None||Reserved
OpHitObjectGetWorldToObjectNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetObjectToWorldNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetObjectRayDirectionNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetObjectRayOriginNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectTraceRayMotionNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::RayFlags;IdRef::Cullmask;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Miss Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Time;IdRef::Payload|5383 5341||None||Reserved
OpHitObjectGetShaderRecordBufferHandleNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetShaderBindingTableRecordIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectRecordEmptyNV|IdRef::Hit Object|5383||None||Reserved
OpHitObjectTraceRayNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::RayFlags;IdRef::Cullmask;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Miss Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::Payload|5383||None||Reserved
OpHitObjectRecordHitNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Offset;IdRef::SBT Record Stride;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::HitObject Attributes|5383||None||Reserved
OpHitObjectRecordHitWithIndexNV|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::InstanceId;IdRef::PrimitiveId;IdRef::GeometryIndex;IdRef::Hit Kind;IdRef::SBT Record Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax;IdRef::HitObject Attributes|5383||None||Reserved
OpHitObjectRecordMissNV|IdRef::Hit Object;IdRef::SBT Index;IdRef::Origin;IdRef::TMin;IdRef::Direction;IdRef::TMax|5383||None||Reserved
OpHitObjectExecuteShaderNV|IdRef::Hit Object;IdRef::Payload|5383||None||Reserved
OpHitObjectGetCurrentTimeNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetAttributesNV|IdRef::Hit Object;IdRef::Hit Object Attribute|5383||None||Reserved
OpHitObjectGetHitKindNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetPrimitiveIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetGeometryIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetInstanceIdNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetInstanceCustomIndexNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetWorldRayDirectionNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetWorldRayOriginNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetRayTMaxNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectGetRayTMinNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectIsEmptyNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectIsHitNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpHitObjectIsMissNV|IdResultType::;IdResult::;IdRef::Hit Object|5383||None||Reserved
OpReorderThreadWithHitObjectNV|IdRef::Hit Object;IdRef:?:Hint;IdRef:?:Bits|5383||None||Reserved
OpReorderThreadWithHintNV|IdRef::Hint;IdRef::Bits|5383||None||Reserved
OpTypeHitObjectNV|IdResult::|5383||None||Type-Declaration
OpImageSampleFootprintNV|IdResultType::;IdResult::;IdRef::Sampled Image;IdRef::Coordinate;IdRef::Granularity;IdRef::Coarse;ImageOperands:?:|5282|SPV_NV_shader_image_footprint|None||Image
OpTypeVectorIdEXT OpTypeCooperativeVectorNV|IdResult::;IdRef::Component Type;IdRef::Component Count|5394 5425||None||Type-Declaration
OpCooperativeVectorMatrixMulNV|IdResultType::;IdResult::;IdRef::Input;IdRef::InputInterpretation;IdRef::Matrix;IdRef::MatrixOffset;IdRef::MatrixInterpretation;IdRef::M;IdRef::K;IdRef::MemoryLayout;IdRef::Transpose;IdRef:?:MatrixStride;CooperativeMatrixOperands:?:|5394||None||Reserved
OpCooperativeVectorOuterProductAccumulateNV|IdRef::Pointer;IdRef::Offset;IdRef::A;IdRef::B;IdRef::MemoryLayout;IdRef::MatrixInterpretation;IdRef:?:MatrixStride|5435||None||Reserved
OpCooperativeVectorReduceSumAccumulateNV|IdRef::Pointer;IdRef::Offset;IdRef::V|5435||None||Reserved
OpCooperativeVectorMatrixMulAddNV|IdResultType::;IdResult::;IdRef::Input;IdRef::InputInterpretation;IdRef::Matrix;IdRef::MatrixOffset;IdRef::MatrixInterpretation;IdRef::Bias;IdRef::BiasOffset;IdRef::BiasInterpretation;IdRef::M;IdRef::K;IdRef::MemoryLayout;IdRef::Transpose;IdRef:?:MatrixStride;CooperativeMatrixOperands:?:|5394||None||Reserved
OpCooperativeMatrixConvertNV|IdResultType::;IdResult::;IdRef::Matrix|5431||None||Conversion
OpEmitMeshTasksEXT|IdRef::Group Count X;IdRef::Group Count Y;IdRef::Group Count Z;IdRef:?:Payload|5283||None||Reserved
OpSetMeshOutputsEXT|IdRef::Vertex Count;IdRef::Primitive Count|5283||None||Reserved
OpGroupNonUniformPartitionEXT OpGroupNonUniformPartitionNV|IdResultType::;IdResult::;IdRef::Value|5297||None||Non-Uniform
OpWritePackedPrimitiveIndices4x8NV|IdRef::Index Offset;IdRef::Packed Indices|5266|SPV_NV_mesh_shader|None||Reserved
OpFetchMicroTriangleVertexPositionNV|IdResultType::;IdResult::;IdRef::Accel;IdRef::Instance Id;IdRef::Geometry Index;IdRef::Primitive Index;IdRef::Barycentric|5380||None||Reserved
OpFetchMicroTriangleVertexBarycentricNV|IdResultType::;IdResult::;IdRef::Accel;IdRef::Instance Id;IdRef::Geometry Index;IdRef::Primitive Index;IdRef::Barycentric|5380||None||Reserved
OpCooperativeVectorLoadNV|IdResultType::;IdResult::;IdRef::Pointer;IdRef::Offset;MemoryAccess:?:|5394||None||Memory
OpCooperativeVectorStoreNV|IdRef::Pointer;IdRef::Offset;IdRef::Object;MemoryAccess:?:|5394||None||Memory
OpHitObjectRecordFromQueryEXT|IdRef::Hit Object;IdRef::Ray Query;IdRef::SBT Record Index;IdRef::Hit Object Attributes|5388||None||Reserved
OpHitObjectRecordMissEXT|IdRef::Hit Object;IdRef::Ray Flags;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax|5388||None||Reserved
OpHitObjectRecordMissMotionEXT|IdRef::Hit Object;IdRef::Ray Flags;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Current Time|5388 5341||None||Reserved
OpHitObjectGetIntersectionTriangleVertexPositionsEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetRayFlagsEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectSetShaderBindingTableRecordIndexEXT|IdRef::Hit Object;IdRef::SBT Record Index|5388||None||Reserved
OpHitObjectReorderExecuteShaderEXT|IdRef::Hit Object;IdRef::Payload;IdRef:?:Hint;IdRef:?:Bits|5388||None||Reserved
OpHitObjectTraceReorderExecuteEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Payload;IdRef:?:Hint;IdRef:?:Bits|5388||None||Reserved
OpHitObjectTraceMotionReorderExecuteEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Current Time;IdRef::Payload;IdRef:?:Hint;IdRef:?:Bits|5388 5341||None||Reserved
OpTypeHitObjectEXT|IdResult::|5388||None||Type-Declaration
OpReorderThreadWithHintEXT|IdRef::Hint;IdRef::Bits|5388||None||Reserved
OpReorderThreadWithHitObjectEXT|IdRef::Hit Object;IdRef:?:Hint;IdRef:?:Bits|5388||None||Reserved
OpHitObjectTraceRayEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Payload|5388||None||Reserved
OpHitObjectTraceRayMotionEXT|IdRef::Hit Object;IdRef::Acceleration Structure;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Current Time;IdRef::Payload|5388 5341||None||Reserved
OpHitObjectRecordEmptyEXT|IdRef::Hit Object|5388||None||Reserved
OpHitObjectExecuteShaderEXT|IdRef::Hit Object;IdRef::Payload|5388||None||Reserved
OpHitObjectGetCurrentTimeEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388 5341||None||Reserved
OpHitObjectGetAttributesEXT|IdRef::Hit Object;IdRef::Hit Object Attribute|5388||None||Reserved
OpHitObjectGetHitKindEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetPrimitiveIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetGeometryIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetInstanceIdEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetInstanceCustomIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetObjectRayOriginEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetObjectRayDirectionEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetWorldRayDirectionEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetWorldRayOriginEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetObjectToWorldEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetWorldToObjectEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetRayTMaxEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpReportIntersectionKHR OpReportIntersectionNV|IdResultType::;IdResult::;IdRef::Hit;IdRef::HitKind|5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None||Reserved
OpIgnoreIntersectionNV||5340|SPV_NV_ray_tracing|None||Reserved
OpTerminateRayNV||5340|SPV_NV_ray_tracing|None||Reserved
OpTraceNV|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::PayloadId|5340|SPV_NV_ray_tracing|None||Reserved
OpTraceMotionNV|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Time;IdRef::PayloadId|5341|SPV_NV_ray_tracing_motion_blur|None||Reserved
OpTraceRayMotionNV|IdRef::Accel;IdRef::Ray Flags;IdRef::Cull Mask;IdRef::SBT Offset;IdRef::SBT Stride;IdRef::Miss Index;IdRef::Ray Origin;IdRef::Ray Tmin;IdRef::Ray Direction;IdRef::Ray Tmax;IdRef::Time;IdRef::Payload|5341|SPV_NV_ray_tracing_motion_blur|None||Reserved
OpRayQueryGetIntersectionTriangleVertexPositionsKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5391||None||Reserved
OpTypeAccelerationStructureKHR OpTypeAccelerationStructureNV|IdResult::|5340 4479 4472 5380|SPV_NV_ray_tracing SPV_KHR_ray_tracing SPV_KHR_ray_query SPV_NV_displacement_micromap|None||Type-Declaration
OpExecuteCallableNV|IdRef::SBT Index;IdRef::Callable DataId|5340|SPV_NV_ray_tracing|None||Reserved
OpRayQueryGetIntersectionClusterIdNV OpRayQueryGetClusterIdNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5437||None||Reserved
OpHitObjectGetClusterIdNV|IdResultType::;IdResult::;IdRef::Hit Object|5437||None||Reserved
OpHitObjectGetRayTMinEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetShaderBindingTableRecordIndexEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectGetShaderRecordBufferHandleEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectIsEmptyEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectIsHitEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpHitObjectIsMissEXT|IdResultType::;IdResult::;IdRef::Hit Object|5388||None||Reserved
OpTypeCooperativeMatrixNV|IdResult::;IdRef::Component Type;IdScope::Execution;IdRef::Rows;IdRef::Columns|5357|SPV_NV_cooperative_matrix|None||Type-Declaration
OpCooperativeMatrixLoadNV|IdResultType::;IdResult::;IdRef::Pointer;IdRef::Stride;IdRef::Column Major;MemoryAccess:?:|5357|SPV_NV_cooperative_matrix|None||Reserved
OpCooperativeMatrixStoreNV|IdRef::Pointer;IdRef::Object;IdRef::Stride;IdRef::Column Major;MemoryAccess:?:|5357|SPV_NV_cooperative_matrix|None||Reserved
OpCooperativeMatrixMulAddNV|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::C|5357|SPV_NV_cooperative_matrix|None||Reserved
OpCooperativeMatrixLengthNV|IdResultType::;IdResult::;IdRef::Type|5357|SPV_NV_cooperative_matrix|None||Reserved
OpBeginInvocationInterlockEXT||5363 5378 5372|SPV_EXT_fragment_shader_interlock|None||Reserved
OpEndInvocationInterlockEXT||5363 5378 5372|SPV_EXT_fragment_shader_interlock|None||Reserved
OpCooperativeMatrixReduceNV|IdResultType::;IdResult::;IdRef::Matrix;CooperativeMatrixReduce::Reduce;IdRef::CombineFunc|5430||None||Arithmetic
OpCooperativeMatrixLoadTensorNV|IdResultType::;IdResult::;IdRef::Pointer;IdRef::Object;IdRef::TensorLayout;MemoryAccess::Memory Operand;TensorAddressingOperands::Tensor Addressing Operands|5433||None||Memory
OpCooperativeMatrixStoreTensorNV|IdRef::Pointer;IdRef::Object;IdRef::TensorLayout;MemoryAccess::Memory Operand;TensorAddressingOperands::Tensor Addressing Operands|5433||None||Memory
OpCooperativeMatrixPerElementOpNV|IdResultType::;IdResult::;IdRef::Matrix;IdRef::Func;IdRef:*:Operands|5432||None||Function
OpTypeTensorLayoutNV|IdResult::;IdRef::Dim;IdRef::ClampMode|5439||None||Type-Declaration
OpTypeTensorViewNV|IdResult::;IdRef::Dim;IdRef::HasDimensions;IdRef:*:p|5439||None||Type-Declaration
OpCreateTensorLayoutNV|IdResultType::;IdResult::|5439||None||Reserved
OpTensorLayoutSetDimensionNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:Dim|5439||None||Reserved
OpTensorLayoutSetStrideNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:Stride|5439||None||Reserved
OpTensorLayoutSliceNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:Operands|5439||None||Reserved
OpTensorLayoutSetClampValueNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef::Value|5439||None||Reserved
OpCreateTensorViewNV|IdResultType::;IdResult::|5439||None||Reserved
OpTensorViewSetDimensionNV|IdResultType::;IdResult::;IdRef::TensorView;IdRef:*:Dim|5439||None||Reserved
OpTensorViewSetStrideNV|IdResultType::;IdResult::;IdRef::TensorView;IdRef:*:Stride|5439||None||Reserved
OpDemoteToHelperInvocation OpDemoteToHelperInvocationEXT||5379||1.6||Control-Flow
OpIsHelperInvocationEXT|IdResultType::;IdResult::|5379|SPV_EXT_demote_to_helper_invocation|None||Reserved
OpTensorViewSetClipNV|IdResultType::;IdResult::;IdRef::TensorView;IdRef::ClipRowOffset;IdRef::ClipRowSpan;IdRef::ClipColOffset;IdRef::ClipColSpan|5439||None||Reserved
OpTensorLayoutSetBlockSizeNV|IdResultType::;IdResult::;IdRef::TensorLayout;IdRef:*:BlockSize|5439||None||Reserved
OpCooperativeMatrixTransposeNV|IdResultType::;IdResult::;IdRef::Matrix|5431||None||Conversion
OpConvertUToImageNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
OpConvertUToSamplerNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
OpConvertImageToUNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
OpConvertSamplerToUNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
OpConvertUToSampledImageNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
OpConvertSampledImageToUNV|IdResultType::;IdResult::;IdRef::Operand|5390||None||Reserved
OpSamplerImageAddressingModeNV|LiteralInteger::Bit Width|5390||None||Reserved
OpRawAccessChainNV|IdResultType::;IdResult::;IdRef::Base;IdRef::Byte stride;IdRef::Element index;IdRef::Byte offset;RawAccessChainOperands:?:|5414||None||Memory
OpRayQueryGetIntersectionSpherePositionNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5418||None||Reserved
OpRayQueryGetIntersectionSphereRadiusNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5418||None||Reserved
OpRayQueryGetIntersectionLSSPositionsNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
OpRayQueryGetIntersectionLSSRadiiNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
OpRayQueryGetIntersectionLSSHitValueNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
OpHitObjectGetSpherePositionNV|IdResultType::;IdResult::;IdRef::Hit Object|5418||None||Reserved
OpHitObjectGetSphereRadiusNV|IdResultType::;IdResult::;IdRef::Hit Object|5418||None||Reserved
OpHitObjectGetLSSPositionsNV|IdResultType::;IdResult::;IdRef::Hit Object|5419||None||Reserved
OpHitObjectGetLSSRadiiNV|IdResultType::;IdResult::;IdRef::Hit Object|5419||None||Reserved
OpHitObjectIsSphereHitNV|IdResultType::;IdResult::;IdRef::Hit Object|5418||None||Reserved
OpHitObjectIsLSSHitNV|IdResultType::;IdResult::;IdRef::Hit Object|5419||None||Reserved
OpRayQueryIsSphereHitNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5418||None||Reserved
OpRayQueryIsLSSHitNV|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|5419||None||Reserved
OpSubgroupShuffleINTEL|IdResultType::;IdResult::;IdRef::Data;IdRef::InvocationId|5568||None||Group
OpSubgroupShuffleDownINTEL|IdResultType::;IdResult::;IdRef::Current;IdRef::Next;IdRef::Delta|5568||None||Group
OpSubgroupShuffleUpINTEL|IdResultType::;IdResult::;IdRef::Previous;IdRef::Current;IdRef::Delta|5568||None||Group
OpSubgroupShuffleXorINTEL|IdResultType::;IdResult::;IdRef::Data;IdRef::Value|5568||None||Group
OpSubgroupBlockReadINTEL|IdResultType::;IdResult::;IdRef::Ptr|5569||None||Group
OpSubgroupBlockWriteINTEL|IdRef::Ptr;IdRef::Data|5569||None||Group
OpSubgroupImageBlockReadINTEL|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate|5570||None||Group
OpSubgroupImageBlockWriteINTEL|IdRef::Image;IdRef::Coordinate;IdRef::Data|5570||None||Group
OpSubgroupImageMediaBlockReadINTEL|IdResultType::;IdResult::;IdRef::Image;IdRef::Coordinate;IdRef::Width;IdRef::Height|5579||None||Group
OpSubgroupImageMediaBlockWriteINTEL|IdRef::Image;IdRef::Coordinate;IdRef::Width;IdRef::Height;IdRef::Data|5579||None||Group
OpUCountLeadingZerosINTEL|IdResultType::;IdResult::;IdRef::Operand|5584||None||Reserved
OpUCountTrailingZerosINTEL|IdResultType::;IdResult::;IdRef::Operand|5584||None||Reserved
OpAbsISubINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpAbsUSubINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpIAddSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpUAddSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpIAverageINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpUAverageINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpIAverageRoundedINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpUAverageRoundedINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpISubSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpUSubSatINTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpIMul32x16INTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpUMul32x16INTEL|IdResultType::;IdResult::;IdRef::Operand 1;IdRef::Operand 2|5584||None||Reserved
OpConstantFunctionPointerINTEL|IdResultType::;IdResult::;IdRef::Function|5603|SPV_INTEL_function_pointers|None||@exclude
OpFunctionPointerCallINTEL|IdResultType::;IdResult::;IdRef:*:Operand 1|5603|SPV_INTEL_function_pointers|None||@exclude
OpAsmTargetINTEL|IdResult::;LiteralString::Asm target|5606||None||@exclude
OpAsmINTEL|IdResultType::;IdResult::;IdRef::Asm type;IdRef::Target;LiteralString::Asm instructions;LiteralString::Constraints|5606||None||@exclude
OpAsmCallINTEL|IdResultType::;IdResult::;IdRef::Asm;IdRef:*:Argument|5606||None||@exclude
OpAtomicFMinEXT|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|5616 5612 5613 5404||None||Atomic
OpAtomicFMaxEXT|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|5616 5612 5613 5404||None||Atomic
OpAssumeTrueKHR|IdRef::Condition|5629|SPV_KHR_expect_assume|None||Miscellaneous
OpExpectKHR|IdResultType::;IdResult::;IdRef::Value;IdRef::ExpectedValue|5629|SPV_KHR_expect_assume|None||Miscellaneous
OpDecorateString OpDecorateStringGOOGLE|IdRef::Target;Decoration::||SPV_GOOGLE_decorate_string SPV_GOOGLE_hlsl_functionality1|1.4||Annotation
OpMemberDecorateString OpMemberDecorateStringGOOGLE|IdRef::Struct Type;LiteralInteger::Member;Decoration::||SPV_GOOGLE_decorate_string SPV_GOOGLE_hlsl_functionality1|1.4||Annotation
OpVmeImageINTEL|IdResultType::;IdResult::;IdRef::Image Type;IdRef::Sampler|5696||None||@exclude
OpTypeVmeImageINTEL|IdResult::;IdRef::Image Type|5696||None||@exclude
OpTypeAvcImePayloadINTEL|IdResult::|5696||None||@exclude
OpTypeAvcRefPayloadINTEL|IdResult::|5696||None||@exclude
OpTypeAvcSicPayloadINTEL|IdResult::|5696||None||@exclude
OpTypeAvcMcePayloadINTEL|IdResult::|5696||None||@exclude
OpTypeAvcMceResultINTEL|IdResult::|5696||None||@exclude
OpTypeAvcImeResultINTEL|IdResult::|5696||None||@exclude
OpTypeAvcImeResultSingleReferenceStreamoutINTEL|IdResult::|5696||None||@exclude
OpTypeAvcImeResultDualReferenceStreamoutINTEL|IdResult::|5696||None||@exclude
OpTypeAvcImeSingleReferenceStreaminINTEL|IdResult::|5696||None||@exclude
OpTypeAvcImeDualReferenceStreaminINTEL|IdResult::|5696||None||@exclude
OpTypeAvcRefResultINTEL|IdResult::|5696||None||@exclude
OpTypeAvcSicResultINTEL|IdResult::|5696||None||@exclude
OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL|IdResultType::;IdResult::;IdRef::Reference Base Penalty;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
OpSubgroupAvcMceSetInterShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Packed Shape Penalty;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
OpSubgroupAvcMceSetInterDirectionPenaltyINTEL|IdResultType::;IdResult::;IdRef::Direction Cost;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696 5697||None||@exclude
OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696||None||@exclude
OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL|IdResultType::;IdResult::|5696||None||@exclude
OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL|IdResultType::;IdResult::|5696||None||@exclude
OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL|IdResultType::;IdResult::|5696||None||@exclude
OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL|IdResultType::;IdResult::;IdRef::Packed Cost Center Delta;IdRef::Packed Cost Table;IdRef::Cost Precision;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL|IdResultType::;IdResult::;IdRef::Slice Type;IdRef::Qp|5696 5697||None||@exclude
OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL|IdResultType::;IdResult::|5696 5697||None||@exclude
OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL|IdResultType::;IdResult::|5696 5698||None||@exclude
OpSubgroupAvcMceSetAcOnlyHaarINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL|IdResultType::;IdResult::;IdRef::Source Field Polarity;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL|IdResultType::;IdResult::;IdRef::Reference Field Polarity;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL|IdResultType::;IdResult::;IdRef::Forward Reference Field Polarity;IdRef::Backward Reference Field Polarity;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceConvertToImePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceConvertToImeResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceConvertToRefPayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceConvertToRefResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceConvertToSicPayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceConvertToSicResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetMotionVectorsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetBestInterDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterMajorShapeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterMinorShapeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterDirectionsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterMotionVectorCountINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterReferenceIdsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL|IdResultType::;IdResult::;IdRef::Packed Reference Ids;IdRef::Packed Reference Parameter Field Polarities;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord;IdRef::Partition Mask;IdRef::SAD Adjustment|5696||None||@exclude
OpSubgroupAvcImeSetSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Ref Offset;IdRef::Search Window Config;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeSetDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Fwd Ref Offset;IdRef::Bwd Ref Offset;IdRef::Search Window Config;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeRefWindowSizeINTEL|IdResultType::;IdResult::;IdRef::Search Window Config;IdRef::Dual Ref|5696||None||@exclude
OpSubgroupAvcImeAdjustRefOffsetINTEL|IdResultType::;IdResult::;IdRef::Ref Offset;IdRef::Src Coord;IdRef::Ref Window Size;IdRef::Image Size|5696||None||@exclude
OpSubgroupAvcImeConvertToMcePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeSetMaxMotionVectorCountINTEL|IdResultType::;IdResult::;IdRef::Max Motion Vector Count;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL|IdResultType::;IdResult::;IdRef::Threshold;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeSetWeightedSadINTEL|IdResultType::;IdResult::;IdRef::Packed Sad Weights;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload;IdRef::Streamin Components|5696||None||@exclude
OpSubgroupAvcImeConvertToMceResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetSingleReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetDualReferenceStreaminINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeStripDualReferenceStreamoutINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape|5696||None||@exclude
OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape|5696||None||@exclude
OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape|5696||None||@exclude
OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape;IdRef::Direction|5696||None||@exclude
OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape;IdRef::Direction|5696||None||@exclude
OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL|IdResultType::;IdResult::;IdRef::Payload;IdRef::Major Shape;IdRef::Direction|5696||None||@exclude
OpSubgroupAvcImeGetBorderReachedINTEL|IdResultType::;IdResult::;IdRef::Image Select;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcFmeInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord;IdRef::Motion Vectors;IdRef::Major Shapes;IdRef::Minor Shapes;IdRef::Direction;IdRef::Pixel Resolution;IdRef::Sad Adjustment|5696||None||@exclude
OpSubgroupAvcBmeInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord;IdRef::Motion Vectors;IdRef::Major Shapes;IdRef::Minor Shapes;IdRef::Direction;IdRef::Pixel Resolution;IdRef::Bidirectional Weight;IdRef::Sad Adjustment|5696||None||@exclude
OpSubgroupAvcRefConvertToMcePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefSetBidirectionalMixDisableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefSetBilinearFilterEnableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefEvaluateWithDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Packed Reference Field Polarities;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcRefConvertToMceResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicInitializeINTEL|IdResultType::;IdResult::;IdRef::Src Coord|5696||None||@exclude
OpSubgroupAvcSicConfigureSkcINTEL|IdResultType::;IdResult::;IdRef::Skip Block Partition Type;IdRef::Skip Motion Vector Mask;IdRef::Motion Vectors;IdRef::Bidirectional Weight;IdRef::Sad Adjustment;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicConfigureIpeLumaINTEL|IdResultType::;IdResult::;IdRef::Luma Intra Partition Mask;IdRef::Intra Neighbour Availabilty;IdRef::Left Edge Luma Pixels;IdRef::Upper Left Corner Luma Pixel;IdRef::Upper Edge Luma Pixels;IdRef::Upper Right Edge Luma Pixels;IdRef::Sad Adjustment;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicConfigureIpeLumaChromaINTEL|IdResultType::;IdResult::;IdRef::Luma Intra Partition Mask;IdRef::Intra Neighbour Availabilty;IdRef::Left Edge Luma Pixels;IdRef::Upper Left Corner Luma Pixel;IdRef::Upper Edge Luma Pixels;IdRef::Upper Right Edge Luma Pixels;IdRef::Left Edge Chroma Pixels;IdRef::Upper Left Corner Chroma Pixel;IdRef::Upper Edge Chroma Pixels;IdRef::Sad Adjustment;IdRef::Payload|5696 5698||None||@exclude
OpSubgroupAvcSicGetMotionVectorMaskINTEL|IdResultType::;IdResult::;IdRef::Skip Block Partition Type;IdRef::Direction|5696||None||@exclude
OpSubgroupAvcSicConvertToMcePayloadINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL|IdResultType::;IdResult::;IdRef::Packed Shape Penalty;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL|IdResultType::;IdResult::;IdRef::Luma Mode Penalty;IdRef::Luma Packed Neighbor Modes;IdRef::Luma Packed Non Dc Penalty;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL|IdResultType::;IdResult::;IdRef::Chroma Mode Base Penalty;IdRef::Payload|5696 5698||None||@exclude
OpSubgroupAvcSicSetBilinearFilterEnableINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL|IdResultType::;IdResult::;IdRef::Packed Sad Coefficients;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL|IdResultType::;IdResult::;IdRef::Block Based Skip Type;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicEvaluateIpeINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicEvaluateWithDualReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Fwd Ref Image;IdRef::Bwd Ref Image;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL|IdResultType::;IdResult::;IdRef::Src Image;IdRef::Packed Reference Ids;IdRef::Packed Reference Field Polarities;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicConvertToMceResultINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicGetIpeLumaShapeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpSubgroupAvcSicGetPackedIpeLumaModesINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicGetIpeChromaModeINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5698||None||@exclude
OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL|IdResultType::;IdResult::;IdRef::Payload|5696 5697||None||@exclude
OpSubgroupAvcSicGetInterRawSadsINTEL|IdResultType::;IdResult::;IdRef::Payload|5696||None||@exclude
OpVariableLengthArrayINTEL|IdResultType::;IdResult::;IdRef::Length|5817||None||Memory
OpSaveMemoryINTEL|IdResultType::;IdResult::|5817||None||Memory
OpRestoreMemoryINTEL|IdRef::Ptr|5817||None||Memory
OpArbitraryFloatSinCosPiALTERA OpArbitraryFloatSinCosPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::MResult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::RoundingAccuracy|5845||None||@exclude
OpArbitraryFloatCastALTERA OpArbitraryFloatCastINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatCastFromIntALTERA OpArbitraryFloatCastFromIntINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Mresult;LiteralInteger::FromSign;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatCastToIntALTERA OpArbitraryFloatCastToIntINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::ToSign;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatAddALTERA OpArbitraryFloatAddINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::MResult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatSubALTERA OpArbitraryFloatSubINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatMulALTERA OpArbitraryFloatMulINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatDivALTERA OpArbitraryFloatDivINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatGTALTERA OpArbitraryFloatGTINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
OpArbitraryFloatGEALTERA OpArbitraryFloatGEINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
OpArbitraryFloatLTALTERA OpArbitraryFloatLTINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
OpArbitraryFloatLEALTERA OpArbitraryFloatLEINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
OpArbitraryFloatEQALTERA OpArbitraryFloatEQINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb|5845||None||@exclude
OpArbitraryFloatRecipALTERA OpArbitraryFloatRecipINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatRSqrtALTERA OpArbitraryFloatRSqrtINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatCbrtALTERA OpArbitraryFloatCbrtINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatHypotALTERA OpArbitraryFloatHypotINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatSqrtALTERA OpArbitraryFloatSqrtINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatLogINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatLog2INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatLog10INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatLog1pINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatExpINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatExp2INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatExp10INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatExpm1INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatSinINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatCosINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatSinCosINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatSinPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatCosPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatASinINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatASinPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatACosINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::M1;LiteralInteger::Mout;LiteralInteger::EnableSubnormals;LiteralInteger::RoundingMode;LiteralInteger::RoundingAccuracy|5845||None||@exclude
OpArbitraryFloatACosPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatATanINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatATanPiINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatATan2INTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatPowINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatPowRINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::Mb;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpArbitraryFloatPowNINTEL|IdResultType::;IdResult::;IdRef::A;LiteralInteger::Ma;IdRef::B;LiteralInteger::SignOfB;LiteralInteger::Mresult;LiteralInteger::Subnormal;LiteralInteger::Rounding;LiteralInteger::Accuracy|5845||None||@exclude
OpLoopControlINTEL|LiteralInteger:*:Loop Control Parameters|5886|SPV_INTEL_unstructured_loop_controls|None||Reserved
OpAliasDomainDeclINTEL|IdResult::;IdRef:?:Name|5910|SPV_INTEL_memory_access_aliasing|None||@exclude
OpAliasScopeDeclINTEL|IdResult::;IdRef::Alias Domain;IdRef:?:Name|5910|SPV_INTEL_memory_access_aliasing|None||@exclude
OpAliasScopeListDeclINTEL|IdResult::;IdRef:*:AliasScope 1|5910|SPV_INTEL_memory_access_aliasing|None||@exclude
OpFixedSqrtALTERA OpFixedSqrtINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedRecipALTERA OpFixedRecipINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedRsqrtALTERA OpFixedRsqrtINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedSinALTERA OpFixedSinINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedCosALTERA OpFixedCosINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedSinCosALTERA OpFixedSinCosINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedSinPiALTERA OpFixedSinPiINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedCosPiALTERA OpFixedCosPiINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedSinCosPiALTERA OpFixedSinCosPiINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedLogALTERA OpFixedLogINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpFixedExpALTERA OpFixedExpINTEL|IdResultType::;IdResult::;IdRef::Input;LiteralInteger::S;LiteralInteger::I;LiteralInteger::rI;LiteralInteger::Q;LiteralInteger::O|5922||None||@exclude
OpPtrCastToCrossWorkgroupALTERA OpPtrCastToCrossWorkgroupINTEL|IdResultType::;IdResult::;IdRef::Pointer|5935||None||@exclude
OpCrossWorkgroupCastToPtrALTERA OpCrossWorkgroupCastToPtrINTEL|IdResultType::;IdResult::;IdRef::Pointer|5935||None||@exclude
OpReadPipeBlockingALTERA OpReadPipeBlockingINTEL|IdResultType::;IdResult::;IdRef::Packet Size;IdRef::Packet Alignment|5945||None||@exclude
OpWritePipeBlockingALTERA OpWritePipeBlockingINTEL|IdResultType::;IdResult::;IdRef::Packet Size;IdRef::Packet Alignment|5945||None||@exclude
OpFPGARegALTERA OpFPGARegINTEL|IdResultType::;IdResult::;IdRef::Input|5948||None||@exclude
OpRayQueryGetRayTMinKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetRayFlagsKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionTKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionInstanceCustomIndexKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionInstanceIdKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionGeometryIndexKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionPrimitiveIndexKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionBarycentricsKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionFrontFaceKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionCandidateAABBOpaqueKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionObjectRayDirectionKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionObjectRayOriginKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetWorldRayDirectionKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetWorldRayOriginKHR|IdResultType::;IdResult::;IdRef::RayQuery|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionObjectToWorldKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpRayQueryGetIntersectionWorldToObjectKHR|IdResultType::;IdResult::;IdRef::RayQuery;IdRef::Intersection|4472|SPV_KHR_ray_query|None||Reserved
OpAtomicFAddEXT|IdResultType::;IdResult::;IdRef::Pointer;IdScope::Memory;IdMemorySemantics::Semantics;IdRef::Value|6095 6033 6034 5404|SPV_EXT_shader_atomic_float_add|None||Atomic
OpTypeBufferSurfaceINTEL|IdResult::;AccessQualifier::AccessQualifier|5617||None||Type-Declaration
OpTypeStructContinuedINTEL|IdRef:*:Member 0 type|6089||None||Type-Declaration
OpConstantCompositeContinuedINTEL|IdRef:*:Constituents|6089||None||Constant-Creation
OpSpecConstantCompositeContinuedINTEL|IdRef:*:Constituents|6089||None||Constant-Creation
OpCompositeConstructContinuedINTEL|IdResultType::;IdResult::;IdRef:*:Constituents|6089||None||Composite
OpConvertFToBF16INTEL|IdResultType::;IdResult::;IdRef::Float Value|6115||None||Conversion
OpConvertBF16ToFINTEL|IdResultType::;IdResult::;IdRef::BFloat16 Value|6115||None||Conversion
OpControlBarrierArriveINTEL|IdScope::Execution;IdScope::Memory;IdMemorySemantics::Semantics|6141||None||Barrier
OpControlBarrierWaitINTEL|IdScope::Execution;IdScope::Memory;IdMemorySemantics::Semantics|6141||None||Barrier
OpArithmeticFenceEXT|IdResultType::;IdResult::;IdRef::Target|6144||None||Miscellaneous
OpTaskSequenceCreateALTERA OpTaskSequenceCreateINTEL|IdResultType::;IdResult::;IdRef::Function;LiteralInteger::Pipelined;LiteralInteger::UseStallEnableClusters;LiteralInteger::GetCapacity;LiteralInteger::AsyncCapacity|6162||None||@exclude
OpTaskSequenceAsyncALTERA OpTaskSequenceAsyncINTEL|IdRef::Sequence;IdRef:*:Arguments|6162||None||@exclude
OpTaskSequenceGetALTERA OpTaskSequenceGetINTEL|IdResultType::;IdResult::;IdRef::Sequence|6162||None||@exclude
OpTaskSequenceReleaseALTERA OpTaskSequenceReleaseINTEL|IdRef::Sequence|6162||None||@exclude
OpTypeTaskSequenceALTERA OpTypeTaskSequenceINTEL|IdResult::|6162||None||@exclude
OpSubgroupBlockPrefetchINTEL|IdRef::Ptr;IdRef::NumBytes;MemoryAccess:?:|6220||None||Group
OpSubgroup2DBlockLoadINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate;IdRef::Dst Pointer|6228||None||Group
OpSubgroup2DBlockLoadTransformINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate;IdRef::Dst Pointer|6229||None||Group
OpSubgroup2DBlockLoadTransposeINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate;IdRef::Dst Pointer|6230||None||Group
OpSubgroup2DBlockPrefetchINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate|6228||None||Group
OpSubgroup2DBlockStoreINTEL|IdRef::Element Size;IdRef::Block Width;IdRef::Block Height;IdRef::Block Count;IdRef::Src Pointer;IdRef::Dst Base Pointer;IdRef::Memory Width;IdRef::Memory Height;IdRef::Memory Pitch;IdRef::Coordinate|6228||None||Group
OpSubgroupMatrixMultiplyAccumulateINTEL|IdResultType::;IdResult::;IdRef::K Dim;IdRef::Matrix A;IdRef::Matrix B;IdRef::Matrix C;MatrixMultiplyAccumulateOperands:?:|6236||None||Group
OpBitwiseFunctionINTEL|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::C;IdRef::LUTIndex|6241||None||Bit
OpUntypedVariableLengthArrayINTEL|IdResultType::;IdResult::;IdRef::Element Type;IdRef::Length|6243||None||Memory
OpConditionalExtensionINTEL|IdRef::Condition;LiteralString::Name|6245||None||Extension
OpConditionalEntryPointINTEL|IdRef::Condition;ExecutionModel::;IdRef::Entry Point;LiteralString::Name;IdRef:*:Interface|6245||None||Mode-Setting
OpConditionalCapabilityINTEL|IdRef::Condition;Capability::Capability|6245||None||Mode-Setting
OpSpecConstantTargetINTEL|IdResultType::;IdResult::;LiteralInteger::Target;LiteralInteger:*:Features|6246||None||Constant-Creation
OpSpecConstantArchitectureINTEL|IdResultType::;IdResult::;LiteralInteger::Category;LiteralInteger::Family;LiteralInteger::Opcode;LiteralInteger::Architecture|6246||None||Constant-Creation
OpSpecConstantCapabilitiesINTEL|IdResultType::;IdResult::;Capability:*:Capabilities|6246||None||Constant-Creation
OpConditionalCopyObjectINTEL|IdResultType::;IdResult::;IdRef:*:Condition 0|6245||None||Composite
OpGroupIMulKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupFMulKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupBitwiseAndKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupBitwiseOrKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupBitwiseXorKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupLogicalAndKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupLogicalOrKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpGroupLogicalXorKHR|IdResultType::;IdResult::;IdScope::Execution;GroupOperation::Operation;IdRef::X|6400||None||Group
OpRoundFToTF32INTEL|IdResultType::;IdResult::;IdRef::Float Value|6425||None||Conversion
OpMaskedGatherINTEL|IdResultType::;IdResult::;IdRef::PtrVector;LiteralInteger::Alignment;IdRef::Mask;IdRef::FillEmpty|6427||None||Memory
OpMaskedScatterINTEL|IdRef::InputVector;IdRef::PtrVector;LiteralInteger::Alignment;IdRef::Mask|6427||None||Memory
OpConvertHandleToImageINTEL|IdResultType::;IdResult::;IdRef::Operand|6528||None||Image
OpConvertHandleToSamplerINTEL|IdResultType::;IdResult::;IdRef::Operand|6528||None||Image
OpConvertHandleToSampledImageINTEL|IdResultType::;IdResult::;IdRef::Operand|6528||None||Image
OpFDot2MixAcc32VALVE|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator|6912 6914||None||Reserved
OpFDot2MixAcc16VALVE|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator|6913 6914||None||Reserved
OpFDot4MixAcc32VALVE|IdResultType::;IdResult::;IdRef::Vector 1;IdRef::Vector 2;IdRef::Accumulator|6915||None||Reserved
Round|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
RoundEven|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Trunc|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
FAbs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
SAbs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
FSign|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
SSign|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Floor|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Ceil|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Fract|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Radians|IdResultType::;IdResult::;IdRef::degrees|||1.0||Extended
Degrees|IdResultType::;IdResult::;IdRef::radians|||1.0||Extended
Sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Asin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Acos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Atan|IdResultType::;IdResult::;IdRef::y_over_x|||1.0||Extended
Sinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Cosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Tanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Asinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Acosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Atanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Atan2|IdResultType::;IdResult::;IdRef::y;IdRef::x|||1.0||Extended
Pow|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
Exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
InverseSqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Determinant|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
MatrixInverse|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Modf|IdResultType::;IdResult::;IdRef::x;IdRef::i|||1.0||Extended
ModfStruct|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
FMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
UMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
SMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
FMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
UMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
SMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
FClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
UClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
SClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
FMix|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::a|||1.0||Extended
IMix|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::a|||1.0||Extended
Step|IdResultType::;IdResult::;IdRef::edge;IdRef::x|||1.0||Extended
SmoothStep|IdResultType::;IdResult::;IdRef::edge0;IdRef::edge1;IdRef::x|||1.0||Extended
Fma|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
Frexp|IdResultType::;IdResult::;IdRef::x;IdRef::exp|||1.0||Extended
FrexpStruct|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Ldexp|IdResultType::;IdResult::;IdRef::x;IdRef::exp|||1.0||Extended
PackSnorm4x8|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
PackUnorm4x8|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
PackSnorm2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
PackUnorm2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
PackHalf2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
PackDouble2x32|IdResultType::;IdResult::;IdRef::v|10||1.0||Extended
UnpackSnorm2x16|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
UnpackUnorm2x16|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
UnpackHalf2x16|IdResultType::;IdResult::;IdRef::v|||1.0||Extended
UnpackSnorm4x8|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
UnpackUnorm4x8|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
UnpackDouble2x32|IdResultType::;IdResult::;IdRef::v|10||1.0||Extended
Length|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
Distance|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
Cross|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
Normalize|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
FaceForward|IdResultType::;IdResult::;IdRef::N;IdRef::I;IdRef::Nref|||1.0||Extended
Reflect|IdResultType::;IdResult::;IdRef::I;IdRef::N|||1.0||Extended
Refract|IdResultType::;IdResult::;IdRef::I;IdRef::N;IdRef::eta|||1.0||Extended
FindILsb|IdResultType::;IdResult::;IdRef::Value|||1.0||Extended
FindSMsb|IdResultType::;IdResult::;IdRef::Value|||1.0||Extended
FindUMsb|IdResultType::;IdResult::;IdRef::Value|||1.0||Extended
InterpolateAtCentroid|IdResultType::;IdResult::;IdRef::interpolant|52||1.0||Extended
InterpolateAtSample|IdResultType::;IdResult::;IdRef::interpolant;IdRef::sample|52||1.0||Extended
InterpolateAtOffset|IdResultType::;IdResult::;IdRef::interpolant;IdRef::offset|52||1.0||Extended
NMin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
NMax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
NClamp|IdResultType::;IdResult::;IdRef::x;IdRef::minVal;IdRef::maxVal|||1.0||Extended
acos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
acosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
acospi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
asin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
asinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
asinpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
atan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
atan2|IdResultType::;IdResult::;IdRef::y;IdRef::x|||1.0||Extended
atanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
atanpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
atan2pi|IdResultType::;IdResult::;IdRef::y;IdRef::x|||1.0||Extended
cbrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
ceil|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
copysign|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
cosh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
cospi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
erfc|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
erf|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
exp10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
expm1|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
fabs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
fdim|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
floor|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
fma|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
fmax|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
fmin|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
fmod|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
fract|IdResultType::;IdResult::;IdRef::x;IdRef::ptr|||1.0||Extended
frexp|IdResultType::;IdResult::;IdRef::x;IdRef::exp|||1.0||Extended
hypot|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
ilogb|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
ldexp|IdResultType::;IdResult::;IdRef::x;IdRef::k|||1.0||Extended
lgamma|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
lgamma_r|IdResultType::;IdResult::;IdRef::x;IdRef::signp|||1.0||Extended
log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
log10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
log1p|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
logb|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
mad|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
maxmag|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
minmag|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
modf|IdResultType::;IdResult::;IdRef::x;IdRef::iptr|||1.0||Extended
nan|IdResultType::;IdResult::;IdRef::nancode|||1.0||Extended
nextafter|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
pow|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
pown|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
powr|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
remainder|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
remquo|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::quo|||1.0||Extended
rint|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
rootn|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
round|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
rsqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
sincos|IdResultType::;IdResult::;IdRef::x;IdRef::cosval|||1.0||Extended
sinh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
sinpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
tanh|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
tanpi|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
tgamma|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
trunc|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_divide|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
half_exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_exp10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_log10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_powr|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
half_recip|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_rsqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
half_tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_cos|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_divide|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
native_exp|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_exp2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_exp10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_log|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_log2|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_log10|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_powr|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
native_recip|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_rsqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_sin|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_sqrt|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
native_tan|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
fclamp|IdResultType::;IdResult::;IdRef::x;IdRef::minval;IdRef::maxval|||1.0||Extended
degrees|IdResultType::;IdResult::;IdRef::radians|||1.0||Extended
fmax_common|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
fmin_common|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
mix|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::a|||1.0||Extended
radians|IdResultType::;IdResult::;IdRef::degrees|||1.0||Extended
step|IdResultType::;IdResult::;IdRef::edge;IdRef::x|||1.0||Extended
smoothstep|IdResultType::;IdResult::;IdRef::edge0;IdRef::edge1;IdRef::x|||1.0||Extended
sign|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
cross|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
distance|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
length|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
normalize|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
fast_distance|IdResultType::;IdResult::;IdRef::p0;IdRef::p1|||1.0||Extended
fast_length|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
fast_normalize|IdResultType::;IdResult::;IdRef::p|||1.0||Extended
s_abs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
s_abs_diff|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
s_add_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_add_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
s_hadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_hadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
s_rhadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_rhadd|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
s_clamp|IdResultType::;IdResult::;IdRef::x;IdRef::minval;IdRef::maxval|||1.0||Extended
u_clamp|IdResultType::;IdResult::;IdRef::x;IdRef::minval;IdRef::maxval|||1.0||Extended
clz|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
ctz|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
s_mad_hi|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
u_mad_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
s_mad_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
s_max|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_max|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
s_min|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_min|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
s_mul_hi|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
rotate|IdResultType::;IdResult::;IdRef::v;IdRef::i|||1.0||Extended
s_sub_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_sub_sat|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_upsample|IdResultType::;IdResult::;IdRef::hi;IdRef::lo|||1.0||Extended
s_upsample|IdResultType::;IdResult::;IdRef::hi;IdRef::lo|||1.0||Extended
popcount|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
s_mad24|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
u_mad24|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z|||1.0||Extended
s_mul24|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_mul24|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
vloadn|IdResultType::;IdResult::;IdRef::offset;IdRef::p;LiteralInteger::n|||1.0||Extended
vstoren|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
vload_half|IdResultType::;IdResult::;IdRef::offset;IdRef::p|||1.0||Extended
vload_halfn|IdResultType::;IdResult::;IdRef::offset;IdRef::p;LiteralInteger::n|||1.0||Extended
vstore_half|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
vstore_half_r|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p;FPRoundingMode::mode|||1.0||Extended
vstore_halfn|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
vstore_halfn_r|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p;FPRoundingMode::mode|||1.0||Extended
vloada_halfn|IdResultType::;IdResult::;IdRef::offset;IdRef::p;LiteralInteger::n|||1.0||Extended
vstorea_halfn|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p|||1.0||Extended
vstorea_halfn_r|IdResultType::;IdResult::;IdRef::data;IdRef::offset;IdRef::p;FPRoundingMode::mode|||1.0||Extended
shuffle|IdResultType::;IdResult::;IdRef::x;IdRef::shuffle mask|||1.0||Extended
shuffle2|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::shuffle mask|||1.0||Extended
printf|IdResultType::;IdResult::;IdRef::format;IdRef:*:additional arguments|||1.0||Extended
prefetch|IdResultType::;IdResult::;IdRef::ptr;IdRef::num elements|||1.0||Extended
bitselect|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
select|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
u_abs|IdResultType::;IdResult::;IdRef::x|||1.0||Extended
u_abs_diff|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_mul_hi|IdResultType::;IdResult::;IdRef::x;IdRef::y|||1.0||Extended
u_mad_hi|IdResultType::;IdResult::;IdRef::a;IdRef::b;IdRef::c|||1.0||Extended
DebugInfoNone|IdResultType::;IdResult::|||1.0||Extended
DebugCompilationUnit|IdResultType::;IdResult::;IdRef::Version;IdRef::DWARF Version;IdRef::Source;IdRef::Language|||1.0||Extended
DebugTypeBasic|IdResultType::;IdResult::;IdRef::Name;IdRef::Size;IdRef::Encoding;IdRef::Flags;IdRef:?:FPEncoding|||1.0||Extended
DebugTypePointer|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Storage Class;IdRef::Flags|||1.0||Extended
DebugTypeQualifier|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Type Qualifier|||1.0||Extended
DebugTypeArray|IdResultType::;IdResult::;IdRef::Base Type;IdRef:*:Component Counts|||1.0||Extended
DebugTypeVector|IdResultType::;IdResult::;IdRef::Base Type;IdRef::Component Count|||1.0||Extended
DebugTypedef|IdResultType::;IdResult::;IdRef::Name;IdRef::Base Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent|||1.0||Extended
DebugTypeFunction|IdResultType::;IdResult::;IdRef::Flags;IdRef::Return Type;IdRef:*:Parameter Types|||1.0||Extended
DebugTypeEnum|IdResultType::;IdResult::;IdRef::Name;IdRef::Underlying Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Size;IdRef::Flags;PairIdRefIdRef:*:Value|||1.0||Extended
DebugTypeComposite|IdResultType::;IdResult::;IdRef::Name;IdRef::Tag;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Size;IdRef::Flags;IdRef:*:Members|||1.0||Extended
DebugTypeMember|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Offset;IdRef::Size;IdRef::Flags;IdRef:?:Value|||1.0||Extended
DebugTypeInheritance|IdResultType::;IdResult::;IdRef::Parent;IdRef::Offset;IdRef::Size;IdRef::Flags|||1.0||Extended
DebugTypePtrToMember|IdResultType::;IdResult::;IdRef::Member Type;IdRef::Parent|||1.0||Extended
DebugTypeTemplate|IdResultType::;IdResult::;IdRef::Target;IdRef:*:Parameters|||1.0||Extended
DebugTypeTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Actual Type;IdRef::Value;IdRef::Source;IdRef::Line;IdRef::Column|||1.0||Extended
DebugTypeTemplateTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Template Name;IdRef::Source;IdRef::Line;IdRef::Column|||1.0||Extended
DebugTypeTemplateParameterPack|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;IdRef::Line;IdRef::Column;IdRef:*:Template Parameters|||1.0||Extended
DebugGlobalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Variable;IdRef::Flags;IdRef:?:Static Member Declaration|||1.0||Extended
DebugFunctionDeclaration|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Flags|||1.0||Extended
DebugFunction|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Flags;IdRef::Scope Line;IdRef:?:Declaration|||1.0||Extended
DebugLexicalBlock|IdResultType::;IdResult::;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef:?:Name|||1.0||Extended
DebugLexicalBlockDiscriminator|IdResultType::;IdResult::;IdRef::Source;IdRef::Discriminator;IdRef::Parent|||1.0||Extended
DebugScope|IdResultType::;IdResult::;IdRef::Scope;IdRef:?:Inlined At|||1.0||Extended
DebugNoScope|IdResultType::;IdResult::|||1.0||Extended
DebugInlinedAt|IdResultType::;IdResult::;IdRef::Line;IdRef::Scope;IdRef:?:Inlined|||1.0||Extended
DebugLocalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;IdRef::Line;IdRef::Column;IdRef::Parent;IdRef::Flags;IdRef:?:Arg Number|||1.0||Extended
DebugInlinedVariable|IdResultType::;IdResult::;IdRef::Variable;IdRef::Inlined|||1.0||Extended
DebugDeclare|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Variable;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
DebugValue|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Value;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
DebugOperation|IdResultType::;IdResult::;IdRef::OpCode;IdRef:*:Operands ...|||1.0||Extended
DebugExpression|IdResultType::;IdResult::;IdRef:*:Operands ...|||1.0||Extended
DebugMacroDef|IdResultType::;IdResult::;IdRef::Source;IdRef::Line;IdRef::Name;IdRef:?:Value|||1.0||Extended
DebugMacroUndef|IdResultType::;IdResult::;IdRef::Source;IdRef::Line;IdRef::Macro|||1.0||Extended
DebugImportedEntity|IdResultType::;IdResult::;IdRef::Name;IdRef::Tag;IdRef::Source;IdRef::Entity;IdRef::Line;IdRef::Column;IdRef::Parent|||1.0||Extended
DebugSource|IdResultType::;IdResult::;IdRef::File;IdRef:?:Text|||1.0||Extended
DebugFunctionDefinition|IdResultType::;IdResult::;IdRef::Function;IdRef::Definition|||1.0||Extended
DebugSourceContinued|IdResultType::;IdResult::;IdRef::Text|||1.0||Extended
DebugLine|IdResultType::;IdResult::;IdRef::Source;IdRef::Line Start;IdRef::Line End;IdRef::Column Start;IdRef::Column End|||1.0||Extended
DebugNoLine|IdResultType::;IdResult::|||1.0||Extended
DebugBuildIdentifier|IdResultType::;IdResult::;IdRef::Identifier;IdRef::Flags|||1.0||Extended
DebugStoragePath|IdResultType::;IdResult::;IdRef::Path|||1.0||Extended
DebugEntryPoint|IdResultType::;IdResult::;IdRef::Entry Point;IdRef::Compilation Unit;IdRef::Compiler Signature;IdRef::Command-line Arguments|||1.0||Extended
DebugTypeMatrix|IdResultType::;IdResult::;IdRef::Vector Type;IdRef::Vector Count;IdRef::Column Major|||1.0||Extended
DebugTypeVectorIdEXT|IdResultType::;IdResult::;IdRef::Component Type;IdRef::Component Count|||1.0||Extended
DebugTypeCooperativeMatrixKHR|IdResultType::;IdResult::;IdRef::Component Type;IdRef::Scope;IdRef::Rows;IdRef::Columns;IdRef::Use|||1.0||Extended
DebugInfoNone|IdResultType::;IdResult::|||1.0||Extended
DebugCompilationUnit|IdResultType::;IdResult::;LiteralInteger::Version;LiteralInteger::DWARF Version;IdRef::Source;SourceLanguage::Language|||1.0||Extended
DebugTypeBasic|IdResultType::;IdResult::;IdRef::Name;IdRef::Size;opencl.debuginfo.100.DebugBaseTypeAttributeEncoding::Encoding|||1.0||Extended
DebugTypePointer|IdResultType::;IdResult::;IdRef::Base Type;StorageClass::Storage Class;opencl.debuginfo.100.DebugInfoFlags::Flags|||1.0||Extended
DebugTypeQualifier|IdResultType::;IdResult::;IdRef::Base Type;opencl.debuginfo.100.DebugTypeQualifier::Type Qualifier|||1.0||Extended
DebugTypeArray|IdResultType::;IdResult::;IdRef::Base Type;IdRef:*:Component Counts|||1.0||Extended
DebugTypeVector|IdResultType::;IdResult::;IdRef::Base Type;LiteralInteger::Component Count|||1.0||Extended
DebugTypedef|IdResultType::;IdResult::;IdRef::Name;IdRef::Base Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent|||1.0||Extended
DebugTypeFunction|IdResultType::;IdResult::;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef::Return Type;IdRef:*:Parameter Types|||1.0||Extended
DebugTypeEnum|IdResultType::;IdResult::;IdRef::Name;IdRef::Underlying Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags;PairIdRefIdRef:*:Value|||1.0||Extended
DebugTypeComposite|IdResultType::;IdResult::;IdRef::Name;opencl.debuginfo.100.DebugCompositeType::Tag;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef:*:Members|||1.0||Extended
DebugTypeMember|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Offset;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef:?:Value|||1.0||Extended
DebugTypeInheritance|IdResultType::;IdResult::;IdRef::Child;IdRef::Parent;IdRef::Offset;IdRef::Size;opencl.debuginfo.100.DebugInfoFlags::Flags|||1.0||Extended
DebugTypePtrToMember|IdResultType::;IdResult::;IdRef::Member Type;IdRef::Parent|||1.0||Extended
DebugTypeTemplate|IdResultType::;IdResult::;IdRef::Target;IdRef:*:Parameters|||1.0||Extended
DebugTypeTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Actual Type;IdRef::Value;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
DebugTypeTemplateTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Template Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
DebugTypeTemplateParameterPack|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef:*:Template Parameters|||1.0||Extended
DebugGlobalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Variable;opencl.debuginfo.100.DebugInfoFlags::Flags;IdRef:?:Static Member Declaration|||1.0||Extended
DebugFunctionDeclaration|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;opencl.debuginfo.100.DebugInfoFlags::Flags|||1.0||Extended
DebugFunction|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;opencl.debuginfo.100.DebugInfoFlags::Flags;LiteralInteger::Scope Line;IdRef::Function;IdRef:?:Declaration|||1.0||Extended
DebugLexicalBlock|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef:?:Name|||1.0||Extended
DebugLexicalBlockDiscriminator|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Discriminator;IdRef::Parent|||1.0||Extended
DebugScope|IdResultType::;IdResult::;IdRef::Scope;IdRef:?:Inlined At|||1.0||Extended
DebugNoScope|IdResultType::;IdResult::|||1.0||Extended
DebugInlinedAt|IdResultType::;IdResult::;LiteralInteger::Line;IdRef::Scope;IdRef:?:Inlined|||1.0||Extended
DebugLocalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;opencl.debuginfo.100.DebugInfoFlags::Flags;LiteralInteger:?:Arg Number|||1.0||Extended
DebugInlinedVariable|IdResultType::;IdResult::;IdRef::Variable;IdRef::Inlined|||1.0||Extended
DebugDeclare|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Variable;IdRef::Expression|||1.0||Extended
DebugValue|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Value;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
DebugOperation|IdResultType::;IdResult::;opencl.debuginfo.100.DebugOperation::OpCode;LiteralInteger:*:Operands ...|||1.0||Extended
DebugExpression|IdResultType::;IdResult::;IdRef:*:Operands ...|||1.0||Extended
DebugMacroDef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Name;IdRef:?:Value|||1.0||Extended
DebugMacroUndef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Macro|||1.0||Extended
DebugImportedEntity|IdResultType::;IdResult::;IdRef::Name;opencl.debuginfo.100.DebugImportedEntity::Tag;IdRef::Source;IdRef::Entity;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent|||1.0||Extended
DebugSource|IdResultType::;IdResult::;IdRef::File;IdRef:?:Text|||1.0||Extended
DebugModuleINTEL|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;IdRef::Parent;LiteralInteger::Line;IdRef::ConfigurationMacros;IdRef::IncludePath;IdRef::APINotesFile;LiteralInteger::IsDeclaration|||1.0||Extended
DebugInfoNone|IdResultType::;IdResult::|||1.0||Extended
DebugCompilationUnit|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Version;LiteralInteger::DWARF Version|||1.0||Extended
DebugTypeBasic|IdResultType::;IdResult::;IdRef::Name;IdRef::Size;debuginfo.DebugBaseTypeAttributeEncoding::Encoding|||1.0||Extended
DebugTypePointer|IdResultType::;IdResult::;IdRef::Base Type;StorageClass::Storage Class;debuginfo.DebugInfoFlags::Literal Flags|||1.0||Extended
DebugTypeQualifier|IdResultType::;IdResult::;IdRef::Base Type;debuginfo.DebugTypeQualifier::Type Qualifier|||1.0||Extended
DebugTypeArray|IdResultType::;IdResult::;IdRef::Base Type;IdRef:*:Component Counts|||1.0||Extended
DebugTypeVector|IdResultType::;IdResult::;IdRef::Base Type;LiteralInteger::Component Count|||1.0||Extended
DebugTypedef|IdResultType::;IdResult::;IdRef::Name;IdRef::Base Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent|||1.0||Extended
DebugTypeFunction|IdResultType::;IdResult::;IdRef::Return Type;IdRef:*:Paramter Types|||1.0||Extended
DebugTypeEnum|IdResultType::;IdResult::;IdRef::Name;IdRef::Underlying Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Size;debuginfo.DebugInfoFlags::Flags;PairIdRefIdRef:*:Value|||1.0||Extended
DebugTypeComposite|IdResultType::;IdResult::;IdRef::Name;debuginfo.DebugCompositeType::Tag;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Size;debuginfo.DebugInfoFlags::Flags;IdRef:*:Members|||1.0||Extended
DebugTypeMember|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Offset;IdRef::Size;debuginfo.DebugInfoFlags::Flags;IdRef:?:Value|||1.0||Extended
DebugTypeInheritance|IdResultType::;IdResult::;IdRef::Child;IdRef::Parent;IdRef::Offset;IdRef::Size;debuginfo.DebugInfoFlags::Flags|||1.0||Extended
DebugTypePtrToMember|IdResultType::;IdResult::;IdRef::Member Type;IdRef::Parent|||1.0||Extended
DebugTypeTemplate|IdResultType::;IdResult::;IdRef::Target;IdRef:*:Parameters|||1.0||Extended
DebugTypeTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Actual Type;IdRef::Value;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
DebugTypeTemplateTemplateParameter|IdResultType::;IdResult::;IdRef::Name;IdRef::Template Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column|||1.0||Extended
DebugTypeTemplateParameterPack|IdResultType::;IdResult::;IdRef::Name;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef:*:Template Parameters|||1.0||Extended
DebugGlobalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;IdRef::Variable;debuginfo.DebugInfoFlags::Flags;IdRef:?:Static Member Declaration|||1.0||Extended
DebugFunctionDeclaration|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;debuginfo.DebugInfoFlags::Flags|||1.0||Extended
DebugFunction|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef::Linkage Name;debuginfo.DebugInfoFlags::Flags;LiteralInteger::Scope Line;IdRef::Function;IdRef:?:Declaration|||1.0||Extended
DebugLexicalBlock|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;IdRef:?:Name|||1.0||Extended
DebugLexicalBlockDiscriminator|IdResultType::;IdResult::;IdRef::Scope;LiteralInteger::Discriminator;IdRef::Parent|||1.0||Extended
DebugScope|IdResultType::;IdResult::;IdRef::Scope;IdRef:?:Inlined At|||1.0||Extended
DebugNoScope|IdResultType::;IdResult::|||1.0||Extended
DebugInlinedAt|IdResultType::;IdResult::;LiteralInteger::Line;IdRef::Scope;IdRef:?:Inlined|||1.0||Extended
DebugLocalVariable|IdResultType::;IdResult::;IdRef::Name;IdRef::Type;IdRef::Source;LiteralInteger::Line;LiteralInteger::Column;IdRef::Parent;LiteralInteger:?:Arg Number|||1.0||Extended
DebugInlinedVariable|IdResultType::;IdResult::;IdRef::Variable;IdRef::Inlined|||1.0||Extended
DebugDeclare|IdResultType::;IdResult::;IdRef::Local Variable;IdRef::Variable;IdRef::Expression|||1.0||Extended
DebugValue|IdResultType::;IdResult::;IdRef::Value;IdRef::Expression;IdRef:*:Indexes|||1.0||Extended
DebugOperation|IdResultType::;IdResult::;debuginfo.DebugOperation::OpCode;LiteralInteger:*:Operands ...|||1.0||Extended
DebugExpression|IdResultType::;IdResult::;IdRef:*:Operands ...|||1.0||Extended
DebugMacroDef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Name;IdRef:?:Value|||1.0||Extended
DebugMacroUndef|IdResultType::;IdResult::;IdRef::Source;LiteralInteger::Line;IdRef::Macro|||1.0||Extended
CubeFaceIndexAMD|IdResultType::;IdResult::;IdRef::P||SPV_AMD_gcn_shader|1.0||Extended
CubeFaceCoordAMD|IdResultType::;IdResult::;IdRef::P||SPV_AMD_gcn_shader|1.0||Extended
TimeAMD|IdResultType::;IdResult::||SPV_AMD_gcn_shader|1.0||Extended
SwizzleInvocationsAMD|IdResultType::;IdResult::;IdRef::data;IdRef::offset||SPV_AMD_shader_ballot|1.0||Extended
SwizzleInvocationsMaskedAMD|IdResultType::;IdResult::;IdRef::data;IdRef::mask||SPV_AMD_shader_ballot|1.0||Extended
WriteInvocationAMD|IdResultType::;IdResult::;IdRef::inputValue;IdRef::writeValue;IdRef::invocationIndex||SPV_AMD_shader_ballot|1.0||Extended
MbcntAMD|IdResultType::;IdResult::;IdRef::mask||SPV_AMD_shader_ballot|1.0||Extended
InterpolateAtVertexAMD|IdResultType::;IdResult::;IdRef::interpolant;IdRef::vertexIdx||SPV_AMD_shader_explicit_vertex_parameter|1.0||Extended
FMin3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
UMin3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
SMin3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
FMax3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
UMax3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
SMax3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
FMid3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
UMid3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
SMid3AMD|IdResultType::;IdResult::;IdRef::x;IdRef::y;IdRef::z||SPV_AMD_shader_trinary_minmax|1.0||Extended
DebugPrintf|IdResultType::;IdResult::;IdRef::Format;IdRef:*:|||1.0||Extended
DebugBreak|IdResultType::;IdResult::|||1.0||Extended
Kernel|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Name;IdRef:?:NumArguments;IdRef:?:Flags;IdRef:?:Attributes|||1.0||Extended
ArgumentInfo|IdResultType::;IdResult::;IdRef::Name;IdRef:?:Type Name;IdRef:?:Address Qualifier;IdRef:?:Access Qualifier;IdRef:?:Type Qualifier|||1.0||Extended
ArgumentStorageBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ArgumentUniform|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ArgumentPodStorageBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
ArgumentPodUniform|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
ArgumentPodPushConstant|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
ArgumentSampledImage|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ArgumentStorageImage|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ArgumentSampler|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ArgumentWorkgroup|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::SpecId;IdRef::ElemSize;IdRef:?:ArgInfo|||1.0||Extended
SpecConstantWorkgroupSize|IdResultType::;IdResult::;IdRef::X;IdRef::Y;IdRef::Z|||1.0||Extended
SpecConstantGlobalOffset|IdResultType::;IdResult::;IdRef::X;IdRef::Y;IdRef::Z|||1.0||Extended
SpecConstantWorkDim|IdResultType::;IdResult::;IdRef::Dim|||1.0||Extended
PushConstantGlobalOffset|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
PushConstantEnqueuedLocalSize|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
PushConstantGlobalSize|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
PushConstantRegionOffset|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
PushConstantNumWorkgroups|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
PushConstantRegionGroupOffset|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size|||1.0||Extended
ConstantDataStorageBuffer|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Data|||1.0||Extended
ConstantDataUniform|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Data|||1.0||Extended
LiteralSampler|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Mask|||1.0||Extended
PropertyRequiredWorkgroupSize|IdResultType::;IdResult::;IdRef::Kernel;IdRef::X;IdRef::Y;IdRef::Z|||1.0||Extended
SpecConstantSubgroupMaxSize|IdResultType::;IdResult::;IdRef::Size|||1.0||Extended
ArgumentPointerPushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
ArgumentPointerUniform|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size;IdRef:?:ArgInfo|||1.0||Extended
ProgramScopeVariablesStorageBuffer|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::Data|||1.0||Extended
ProgramScopeVariablePointerRelocation|IdResultType::;IdResult::;IdRef::ObjectOffset;IdRef::PointerOffset;IdRef::PointerSize|||1.0||Extended
ImageArgumentInfoChannelOrderPushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size|||1.0||Extended
ImageArgumentInfoChannelDataTypePushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size|||1.0||Extended
ImageArgumentInfoChannelOrderUniform|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size|||1.0||Extended
ImageArgumentInfoChannelDataTypeUniform|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef::Offset;IdRef::Size|||1.0||Extended
ArgumentStorageTexelBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ArgumentUniformTexelBuffer|IdResultType::;IdResult::;IdRef::Decl;IdRef::Ordinal;IdRef::DescriptorSet;IdRef::Binding;IdRef:?:ArgInfo|||1.0||Extended
ConstantDataPointerPushConstant|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size;IdRef::Data|||1.0||Extended
ProgramScopeVariablePointerPushConstant|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size;IdRef::Data|||1.0||Extended
PrintfInfo|IdResultType::;IdResult::;IdRef::PrintfID;IdRef::FormatString;IdRef:*:ArgumentSizes|||1.0||Extended
PrintfBufferStorageBuffer|IdResultType::;IdResult::;IdRef::DescriptorSet;IdRef::Binding;IdRef::BufferSize|||1.0||Extended
PrintfBufferPointerPushConstant|IdResultType::;IdResult::;IdRef::Offset;IdRef::Size;IdRef::BufferSize|||1.0||Extended
NormalizedSamplerMaskPushConstant|IdResultType::;IdResult::;IdRef::Kernel;IdRef::Ordinal;IdRef::Offset;IdRef::Size|||1.0||Extended
WorkgroupVariableSize|IdResultType::;IdResult::;IdRef::Variable;IdRef::Size|||1.0||Extended
Configuration|IdResultType::;IdResult::;IdRef::enabledExtensionNames;IdRef::specializationInfoDataSize;IdRef::specializationInfoData;IdRef::shaderName;IdRef::EntryPoint;IdRef::groupCountX;IdRef::groupCountY;IdRef::groupCountZ;IdRef::dispatchId|||1.0||Extended
StartCounter|IdResultType::;IdResult::;IdRef::name|||1.0||Extended
StopCounter|IdResultType::;IdResult::;IdRef::counter|||1.0||Extended
PushConstants|IdResultType::;IdResult::;IdRef::offset;IdRef::size;IdRef::pValues;IdRef::stageFlags|||1.0||Extended
SpecializationMapEntry|IdResultType::;IdResult::;IdRef::constantID;IdRef::offset;IdRef::size|||1.0||Extended
DescriptorSetBuffer|IdResultType::;IdResult::;IdRef::ds;IdRef::binding;IdRef::type;IdRef::flags;IdRef::queueFamilyIndexCount;IdRef::sharingMode;IdRef::size;IdRef::usage;IdRef::range;IdRef::offset;IdRef::memorySize;IdRef::memoryType;IdRef::bindOffset;IdRef::viewFlags;IdRef::viewFormat|||1.0||Extended
DescriptorSetImage|IdResultType::;IdResult::;IdRef::ds;IdRef::binding;IdRef::type;IdRef::imageLayout;IdRef::imageFlags;IdRef::imageType;IdRef::imageformat;IdRef::width;IdRef::height;IdRef::depth;IdRef::mipLevels;IdRef::arrayLayers;IdRef::samples;IdRef::tiling;IdRef::usage;IdRef::sharingMode;IdRef::queueFamilyIndexCount;IdRef::initialLayout;IdRef::aspectMask;IdRef::baseMipLevel;IdRef::levelCount;IdRef::baseArrayLayer;IdRef::layerCount;IdRef::viewFlags;IdRef::viewType;IdRef::viewFormat;IdRef::component_a;IdRef::component_b;IdRef::component_g;IdRef::component_r;IdRef::memorySize;IdRef::memoryType;IdRef::bindOffset|||1.0||Extended
DescriptorSetSampler|IdResultType::;IdResult::;IdRef::ds;IdRef::binding;IdRef::type;IdRef::flags;IdRef::magFilter;IdRef::minFilter;IdRef::mipmapMode;IdRef::addressModeU;IdRef::addressModeV;IdRef::addressModeW;IdRef::mipLodBias;IdRef::anisotropyEnable;IdRef::maxAnisotropy;IdRef::compareEnable;IdRef::compareOp;IdRef::minLod;IdRef::maxLod;IdRef::borderColor;IdRef::unnormalizedCoordinates|||1.0||Extended
ARGMAX|IdResultType::;IdResult::;IdRef::axis;IdRef::nan_mode;IdRef::input|||1.0||Extended
AVG_POOL2D|IdResultType::;IdResult::;IdRef::kernel;IdRef::stride;IdRef::pad;IdRef::acc_type;IdRef::input;IdRef::input_zp;IdRef::output_zp|||1.0||Extended
CONV2D|IdResultType::;IdResult::;IdRef::pad;IdRef::stride;IdRef::dilation;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
CONV3D|IdResultType::;IdResult::;IdRef::pad;IdRef::stride;IdRef::dilation;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
DEPTHWISE_CONV2D|IdResultType::;IdResult::;IdRef::pad;IdRef::stride;IdRef::dilation;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
FFT2D|IdResultType::;IdResult::;IdRef::inverse;IdRef::local_bound;IdRef::input_real;IdRef::input_imag|||1.0||Extended
MATMUL|IdResultType::;IdResult::;IdRef::A;IdRef::B;IdRef::A_zp;IdRef::B_zp|||1.0||Extended
MAX_POOL2D|IdResultType::;IdResult::;IdRef::kernel;IdRef::stride;IdRef::pad;IdRef::nan_mode;IdRef::input|||1.0||Extended
RFFT2D|IdResultType::;IdResult::;IdRef::local_bound;IdRef::input_real|||1.0||Extended
TRANSPOSE_CONV2D|IdResultType::;IdResult::;IdRef::out_pad;IdRef::stride;IdRef::acc_type;IdRef::local_bound;IdRef::input;IdRef::weight;IdRef::bias;IdRef::input_zp;IdRef::weight_zp|||1.0||Extended
CLAMP|IdResultType::;IdResult::;IdRef::min_val;IdRef::max_val;IdRef::nan_mode;IdRef::input|||1.0||Extended
ERF|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
SIGMOID|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
TANH|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
ADD|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
ARITHMETIC_RIGHT_SHIFT|IdResultType::;IdResult::;IdRef::round;IdRef::input1;IdRef::input2|||1.0||Extended
BITWISE_AND|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
BITWISE_OR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
BITWISE_XOR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
INTDIV|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
LOGICAL_AND|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
LOGICAL_LEFT_SHIFT|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
LOGICAL_RIGHT_SHIFT|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
LOGICAL_OR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
LOGICAL_XOR|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
MAXIMUM|IdResultType::;IdResult::;IdRef::nan_mode;IdRef::input1;IdRef::input2|||1.0||Extended
MINIMUM|IdResultType::;IdResult::;IdRef::nan_mode;IdRef::input1;IdRef::input2|||1.0||Extended
MUL|IdResultType::;IdResult::;IdRef::input1;IdRef::input2;IdRef::shift|||1.0||Extended
POW|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
SUB|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
TABLE|IdResultType::;IdResult::;IdRef::input1;IdRef::table|||1.0||Extended
ABS|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
BITWISE_NOT|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
CEIL|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
CLZ|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
COS|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
EXP|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
FLOOR|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
LOG|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
LOGICAL_NOT|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
NEGATE|IdResultType::;IdResult::;IdRef::input1;IdRef::input1_zp;IdRef::output_zp|||1.0||Extended
RECIPROCAL|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
RSQRT|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
SIN|IdResultType::;IdResult::;IdRef::input1|||1.0||Extended
SELECT|IdResultType::;IdResult::;IdRef::input1;IdRef::input2;IdRef::input3|||1.0||Extended
EQUAL|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
GREATER|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
GREATER_EQUAL|IdResultType::;IdResult::;IdRef::input1;IdRef::input2|||1.0||Extended
REDUCE_ALL|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
REDUCE_ANY|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
REDUCE_MAX|IdResultType::;IdResult::;IdRef::axis;IdRef::nan_mode;IdRef::input|||1.0||Extended
REDUCE_MIN|IdResultType::;IdResult::;IdRef::axis;IdRef::nan_mode;IdRef::input|||1.0||Extended
REDUCE_PRODUCT|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
REDUCE_SUM|IdResultType::;IdResult::;IdRef::axis;IdRef::input|||1.0||Extended
CONCAT|IdResultType::;IdResult::;IdRef::axis;IdRef:*:input1|||1.0||Extended
PAD|IdResultType::;IdResult::;IdRef::input1;IdRef::padding;IdRef::pad_const|||1.0||Extended
RESHAPE|IdResultType::;IdResult::;IdRef::input1;IdRef::shape|||1.0||Extended
REVERSE|IdResultType::;IdResult::;IdRef::axis;IdRef::input1|||1.0||Extended
SLICE|IdResultType::;IdResult::;IdRef::input1;IdRef::start;IdRef::size|||1.0||Extended
TILE|IdResultType::;IdResult::;IdRef::input1;IdRef::multiples|||1.0||Extended
TRANSPOSE|IdResultType::;IdResult::;IdRef::perms;IdRef::input1|||1.0||Extended
GATHER|IdResultType::;IdResult::;IdRef::values;IdRef::indices|||1.0||Extended
SCATTER|IdResultType::;IdResult::;IdRef::values_in;IdRef::indices;IdRef::input|||1.0||Extended
RESIZE|IdResultType::;IdResult::;IdRef::mode;IdRef::input;IdRef::scale;IdRef::offset;IdRef::border|||1.0||Extended
CAST|IdResultType::;IdResult::;IdRef::input|||1.0||Extended
RESCALE|IdResultType::;IdResult::;IdRef::scale32;IdRef::rounding_mode;IdRef::per_channel;IdRef::input_unsigned;IdRef::output_unsigned;IdRef::input;IdRef::multiplier;IdRef::shift;IdRef::input_zp;IdRef::output_zp|||1.0||Extended
MIN_SAD|IdResultType::;IdResult::;IdRef::kernel_sizes;IdRef::search_window_sizes;IdRef::input_strides;IdRef::window_strides;IdRef::window_offsets;IdRef::padding;IdRef::search_pattern;IdRef::input0;IdRef::input1|||1.0||Extended
MIN_SAD_COST|IdResultType::;IdResult::;IdRef::kernel_sizes;IdRef::search_window_sizes;IdRef::input_strides;IdRef::window_strides;IdRef::window_offsets;IdRef::padding;IdRef::search_pattern;IdRef::input0;IdRef::input1|||1.0||Extended
RAW_SAD|IdResultType::;IdResult::;IdRef::kernel_sizes;IdRef::search_window_sizes;IdRef::input_strides;IdRef::window_strides;IdRef::window_offsets;IdRef::padding;IdRef::input0;IdRef::input1|||1.0||Extended"""
# category, the kinds in a pair, and values and rows as above for the enumerants
KINDS: dict[str, tuple[str, str, tuple[int, ...], str]] = {
    "ImageOperands": ("BitEnum", "", (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 65536), """\
None||||1.0|
Bias|IdRef::|1||1.0|
Lod|IdRef::|||1.0|
Grad|IdRef::;IdRef::|||1.0|
ConstOffset|IdRef::|||1.0|
Offset|IdRef::|25||1.0|
ConstOffsets|IdRef::|25||1.0|
Sample|IdRef::|||1.0|
MinLod|IdRef::|42||1.0|
MakeTexelAvailable MakeTexelAvailableKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
MakeTexelVisible MakeTexelVisibleKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
NonPrivateTexel NonPrivateTexelKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
VolatileTexel VolatileTexelKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
SignExtend||||1.4|
ZeroExtend||||1.4|
Nontemporal||||1.6|
Offsets|IdRef::|||1.0|"""),
    "FPFastMathMode": ("BitEnum", "", (0, 1, 2, 4, 8, 16, 65536, 131072, 262144), """\
None||||1.0|
NotNaN||||1.0|
NotInf||||1.0|
NSZ||||1.0|
AllowRecip||||1.0|
Fast||||1.0|
AllowContract AllowContractFastINTEL||6029 5837||None|
AllowReassoc AllowReassocINTEL||6029 5837||None|
AllowTransform||6029||None|"""),
    "SelectionControl": ("BitEnum", "", (0, 1, 2), """\
None||||1.0|
Flatten||||1.0|
DontFlatten||||1.0|"""),
    "LoopControl": ("BitEnum", "", (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 65536, 131072, 262144, 524288, 1048576, 2097152, 4194304, 8388608, 16777216, 33554432), """\
None||||1.0|
Unroll||||1.0|
DontUnroll||||1.0|
DependencyInfinite||||1.1|
DependencyLength|LiteralInteger::|||1.1|
MinIterations|LiteralInteger::|||1.4|
MaxIterations|LiteralInteger::|||1.4|
IterationMultiple|LiteralInteger::|||1.4|
PeelCount|LiteralInteger::|||1.4|
PartialCount|LiteralInteger::|||1.4|
InitiationIntervalALTERA InitiationIntervalINTEL|LiteralInteger::|5888||None|
MaxConcurrencyALTERA MaxConcurrencyINTEL|LiteralInteger::|5888||None|
DependencyArrayALTERA DependencyArrayINTEL|LiteralInteger::|5888||None|
PipelineEnableALTERA PipelineEnableINTEL|LiteralInteger::|5888||None|
LoopCoalesceALTERA LoopCoalesceINTEL|LiteralInteger::|5888||None|
MaxInterleavingALTERA MaxInterleavingINTEL|LiteralInteger::|5888||None|
SpeculatedIterationsALTERA SpeculatedIterationsINTEL|LiteralInteger::|5888||None|
NoFusionALTERA NoFusionINTEL||5888||None|
LoopCountALTERA LoopCountINTEL|LiteralInteger::|5888||None|
MaxReinvocationDelayALTERA MaxReinvocationDelayINTEL|LiteralInteger::|5888||None|"""),
    "FunctionControl": ("BitEnum", "", (0, 1, 2, 4, 8, 65536), """\
None||||1.0|
Inline||||1.0|
DontInline||||1.0|
Pure||||1.0|
Const||||1.0|
OptNoneEXT OptNoneINTEL||6094||None|"""),
    "MemorySemantics": ("BitEnum", "", (0, 2, 4, 8, 16, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768), """\
Relaxed None||||1.0|
Acquire||||1.0|
Release||||1.0|
AcquireRelease||||1.0|
SequentiallyConsistent||||1.0|
UniformMemory||1||1.0|
SubgroupMemory||||1.0|
WorkgroupMemory||||1.0|
CrossWorkgroupMemory||||1.0|
AtomicCounterMemory||21||1.0|
ImageMemory||||1.0|
OutputMemory OutputMemoryKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
MakeAvailable MakeAvailableKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
MakeVisible MakeVisibleKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
Volatile||5345|SPV_KHR_vulkan_memory_model|1.5|"""),
    "MemoryAccess": ("BitEnum", "", (0, 1, 2, 4, 8, 16, 32, 65536, 131072), """\
None||||1.0|
Volatile||||1.0|
Aligned|LiteralInteger::|||1.0|
Nontemporal||||1.0|
MakePointerAvailable MakePointerAvailableKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
MakePointerVisible MakePointerVisibleKHR|IdScope::|5345|SPV_KHR_vulkan_memory_model|1.5|
NonPrivatePointer NonPrivatePointerKHR||5345|SPV_KHR_vulkan_memory_model|1.5|
AliasScopeINTELMask|IdRef::|5910|SPV_INTEL_memory_access_aliasing|None|
NoAliasINTELMask|IdRef::|5910|SPV_INTEL_memory_access_aliasing|None|"""),
    "KernelProfilingInfo": ("BitEnum", "", (0, 1), """\
None||||1.0|
CmdExecTime||6||1.0|"""),
    "RayFlags": ("BitEnum", "", (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024), """\
NoneKHR||4472 4479||None|
OpaqueKHR||4472 4479||None|
NoOpaqueKHR||4472 4479||None|
TerminateOnFirstHitKHR||4472 4479||None|
SkipClosestHitShaderKHR||4472 4479||None|
CullBackFacingTrianglesKHR||4472 4479||None|
CullFrontFacingTrianglesKHR||4472 4479||None|
CullOpaqueKHR||4472 4479||None|
CullNoOpaqueKHR||4472 4479||None|
SkipTrianglesKHR SkipBuiltinPrimitivesNV||4478||None|
SkipAABBsKHR||4478||None|
ForceOpacityMicromap2StateEXT||5381||None|"""),
    "FragmentShadingRate": ("BitEnum", "", (1, 2, 4, 8), """\
Vertical2Pixels||4422||None|
Vertical4Pixels||4422||None|
Horizontal2Pixels||4422||None|
Horizontal4Pixels||4422||None|"""),
    "RawAccessChainOperands": ("BitEnum", "", (0, 1, 2), """\
None||||1.0|
RobustnessPerComponentNV||5414||None|
RobustnessPerElementNV||5414||None|"""),
    "SourceLanguage": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), """\
Unknown||||1.0|
ESSL||||1.0|
GLSL||||1.0|
OpenCL_C||||1.0|
OpenCL_CPP||||1.0|
HLSL||||1.0|
CPP_for_OpenCL||||1.0|
SYCL||||1.0|
HERO_C||||1.0|
NZSL||||1.0|
WGSL||||1.0|
Slang||||1.0|
Zig||||1.0|
Rust||||1.0|
Pred||||1.0|
ApilaJai||||1.0|"""),
    "ExecutionModel": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 5267, 5268, 5313, 5314, 5315, 5316, 5317, 5318, 5364, 5365), """\
Vertex||1||1.0|
TessellationControl||3||1.0|
TessellationEvaluation||3||1.0|
Geometry||2||1.0|
Fragment||1||1.0|
GLCompute||1||1.0|
Kernel||6||1.0|
TaskNV||5266||None|
MeshNV||5266||None|
RayGenerationKHR RayGenerationNV||5340 4479||None|
IntersectionKHR IntersectionNV||5340 4479||None|
AnyHitKHR AnyHitNV||5340 4479||None|
ClosestHitKHR ClosestHitNV||5340 4479||None|
MissKHR MissNV||5340 4479||None|
CallableKHR CallableNV||5340 4479||None|
TaskEXT||5283||None|
MeshEXT||5283||None|"""),
    "AddressingModel": ("ValueEnum", "", (0, 1, 2, 5348), """\
Logical||||1.0|
Physical32||4||1.0|
Physical64||4||1.0|
PhysicalStorageBuffer64 PhysicalStorageBuffer64EXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|"""),
    "MemoryModel": ("ValueEnum", "", (0, 1, 2, 3), """\
Simple||1||1.0|
GLSL450||1||1.0|
OpenCL||6||1.0|
Vulkan VulkanKHR||5345|SPV_KHR_vulkan_memory_model|1.5|"""),
    "ExecutionMode": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 33, 34, 35, 36, 37, 38, 39, 4169, 4170, 4171, 4421, 4446, 4459, 4460, 4461, 4462, 4463, 4489, 4490, 5017, 5027, 5069, 5070, 5071, 5072, 5073, 5077, 5079, 5080, 5081, 5082, 5083, 5084, 5088, 5089, 5102, 5157, 5269, 5270, 5289, 5290, 5298, 5366, 5367, 5368, 5369, 5370, 5371, 5427, 5618, 5620, 5621, 5622, 5623, 5893, 5894, 5895, 5896, 5903, 6023, 6028, 6154, 6160, 6417, 6461, 6462, 6463), """\
Invocations|LiteralInteger::Number of <<Invocation|2||1.0|
SpacingEqual||3||1.0|
SpacingFractionalEven||3||1.0|
SpacingFractionalOdd||3||1.0|
VertexOrderCw||3||1.0|
VertexOrderCcw||3||1.0|
PixelCenterInteger||1||1.0|
OriginUpperLeft||1||1.0|
OriginLowerLeft||1||1.0|
EarlyFragmentTests||1||1.0|
PointMode||3||1.0|
Xfb||53||1.0|
DepthReplacing||1||1.0|
DepthGreater||1||1.0|
DepthLess||1||1.0|
DepthUnchanged||1||1.0|
LocalSize|LiteralInteger::x size;LiteralInteger::y size;LiteralInteger::z size|||1.0|
LocalSizeHint|LiteralInteger::x size;LiteralInteger::y size;LiteralInteger::z size|6||1.0|
InputPoints||2||1.0|
InputLines||2||1.0|
InputLinesAdjacency||2||1.0|
Triangles||2 3||1.0|
InputTrianglesAdjacency||2||1.0|
Quads||3||1.0|
Isolines||3||1.0|
OutputVertices|LiteralInteger::Vertex count|2 3 5266 5283||1.0|
OutputPoints||2 5266 5283||1.0|
OutputLineStrip||2||1.0|
OutputTriangleStrip||2||1.0|
VecTypeHint|LiteralInteger::Vector type|6||1.0|
ContractionOff||6||1.0|
Initializer||6||1.1|
Finalizer||6||1.1|
SubgroupSize|LiteralInteger::Subgroup Size|58||1.1|
SubgroupsPerWorkgroup|LiteralInteger::Subgroups Per Workgroup|58||1.1|
SubgroupsPerWorkgroupId|IdRef::Subgroups Per Workgroup|58||1.2|
LocalSizeId|IdRef::x size;IdRef::y size;IdRef::z size|||1.2|
LocalSizeHintId|IdRef::x size hint;IdRef::y size hint;IdRef::z size hint|6||1.2|
NonCoherentColorAttachmentReadEXT||4166||None|
NonCoherentDepthAttachmentReadEXT||4167||None|
NonCoherentStencilAttachmentReadEXT||4168||None|
SubgroupUniformControlFlowKHR||1|SPV_KHR_subgroup_uniform_control_flow|None|
PostDepthCoverage||4447|SPV_KHR_post_depth_coverage|None|
DenormPreserve|LiteralInteger::Target Width|4464|SPV_KHR_float_controls|1.4|
DenormFlushToZero|LiteralInteger::Target Width|4465|SPV_KHR_float_controls|1.4|
SignedZeroInfNanPreserve|LiteralInteger::Target Width|4466|SPV_KHR_float_controls|1.4|
RoundingModeRTE|LiteralInteger::Target Width|4467|SPV_KHR_float_controls|1.4|
RoundingModeRTZ|LiteralInteger::Target Width|4468|SPV_KHR_float_controls|1.4|
NonCoherentTileAttachmentReadQCOM||4495||None|
TileShadingRateQCOM|LiteralInteger::x rate;LiteralInteger::y rate;LiteralInteger::z rate|4495||None|
EarlyAndLateFragmentTestsAMD||1|SPV_AMD_shader_early_and_late_fragment_tests|None|
StencilRefReplacingEXT||5013|SPV_EXT_shader_stencil_export|None|
CoalescingAMDX||5067||None|
IsApiEntryAMDX|IdRef::Is Entry|5067||None|
MaxNodeRecursionAMDX|IdRef::Number of recursions|5067||None|
StaticNumWorkgroupsAMDX|IdRef::x size;IdRef::y size;IdRef::z size|5067||None|
ShaderIndexAMDX|IdRef::Shader Index|5067||None|
MaxNumWorkgroupsAMDX|IdRef::x size;IdRef::y size;IdRef::z size|5067||None|
StencilRefUnchangedFrontAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
StencilRefGreaterFrontAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
StencilRefLessFrontAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
StencilRefUnchangedBackAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
StencilRefGreaterBackAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
StencilRefLessBackAMD||5013|SPV_AMD_shader_early_and_late_fragment_tests SPV_EXT_shader_stencil_export|None|
QuadDerivativesKHR||5087||None|
RequireFullQuadsKHR||5087||None|
SharesInputWithAMDX|IdRef::Node Name;IdRef::Shader Index|5067||None|
ArithmeticPoisonKHR||5156||None|
OutputLinesEXT OutputLinesNV||5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
OutputPrimitivesEXT OutputPrimitivesNV|LiteralInteger::Primitive count|5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
DerivativeGroupQuadsKHR DerivativeGroupQuadsNV||5288|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
DerivativeGroupLinearKHR DerivativeGroupLinearNV||5350|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
OutputTrianglesEXT OutputTrianglesNV||5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
PixelInterlockOrderedEXT||5378|SPV_EXT_fragment_shader_interlock|None|
PixelInterlockUnorderedEXT||5378|SPV_EXT_fragment_shader_interlock|None|
SampleInterlockOrderedEXT||5363|SPV_EXT_fragment_shader_interlock|None|
SampleInterlockUnorderedEXT||5363|SPV_EXT_fragment_shader_interlock|None|
ShadingRateInterlockOrderedEXT||5372|SPV_EXT_fragment_shader_interlock|None|
ShadingRateInterlockUnorderedEXT||5372|SPV_EXT_fragment_shader_interlock|None|
Shader64BitIndexingEXT||5426||None|
SharedLocalMemorySizeINTEL|LiteralInteger::Size|5617||None|
RoundingModeRTPINTEL|LiteralInteger::Target Width|5582||None|
RoundingModeRTNINTEL|LiteralInteger::Target Width|5582||None|
FloatingPointModeALTINTEL|LiteralInteger::Target Width|5582||None|
FloatingPointModeIEEEINTEL|LiteralInteger::Target Width|5582||None|
MaxWorkgroupSizeINTEL|LiteralInteger::max_x_size;LiteralInteger::max_y_size;LiteralInteger::max_z_size|5892|SPV_INTEL_kernel_attributes|None|
MaxWorkDimINTEL|LiteralInteger::max_dimensions|5892|SPV_INTEL_kernel_attributes|None|
NoGlobalOffsetINTEL||5892|SPV_INTEL_kernel_attributes|None|
NumSIMDWorkitemsINTEL|LiteralInteger::vector_width|5897|SPV_INTEL_kernel_attributes|None|
SchedulerTargetFmaxMhzINTEL|LiteralInteger::target_fmax|5897||None|
MaximallyReconvergesKHR||1|SPV_KHR_maximal_reconvergence|None|
FPFastMathDefault|IdRef::Target Type;IdRef::Fast-Math Mode|6029||None|
StreamingInterfaceINTEL|LiteralInteger::StallFreeReturn|5897||None|
RegisterMapInterfaceINTEL|LiteralInteger::WaitForDoneWrite|6161||None|
NamedBarrierCountINTEL|LiteralInteger::Barrier Count|5617||None|
MaximumRegistersINTEL|LiteralInteger::Number of Registers|6460||None|
MaximumRegistersIdINTEL|IdRef::Number of Registers|6460||None|
NamedMaximumRegistersINTEL|NamedMaximumNumberOfRegisters::Named Maximum Number of Registers|6460||None|"""),
    "StorageClass": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 4172, 4491, 5068, 5328, 5329, 5338, 5339, 5342, 5343, 5349, 5385, 5402, 5411, 5605, 5936, 5937), """\
UniformConstant||||1.0|
Input||||1.0|
Uniform||1||1.0|
Output||1||1.0|
Workgroup||||1.0|
CrossWorkgroup||||1.0|
Private||1 5617||1.0|
Function||||1.0|
Generic||38||1.0|
PushConstant||1||1.0|
AtomicCounter||21||1.0|
Image||||1.0|
StorageBuffer||1|SPV_KHR_storage_buffer_storage_class SPV_KHR_variable_pointers|1.3|
TileImageEXT||4166||None|
TileAttachmentQCOM||4495||None|
NodePayloadAMDX||5067||None|
CallableDataKHR CallableDataNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
IncomingCallableDataKHR IncomingCallableDataNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
RayPayloadKHR RayPayloadNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
HitAttributeKHR HitAttributeNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
IncomingRayPayloadKHR IncomingRayPayloadNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
ShaderRecordBufferKHR ShaderRecordBufferNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
PhysicalStorageBuffer PhysicalStorageBufferEXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
HitObjectAttributeNV||5383||None|
TaskPayloadWorkgroupEXT||5283|SPV_EXT_mesh_shader|1.4|
HitObjectAttributeEXT||5388||None|
CodeSectionINTEL||5603|SPV_INTEL_function_pointers|None|
DeviceOnlyALTERA DeviceOnlyINTEL||5935||None|
HostOnlyALTERA HostOnlyINTEL||5935||None|"""),
    "Dim": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 4173), """\
1D||43||1.0|
2D||||1.0|
3D||||1.0|
Cube||1||1.0|
Rect||37||1.0|
Buffer||46||1.0|
SubpassData||40||1.0|
TileImageDataEXT||4166||None|"""),
    "SamplerAddressingMode": ("ValueEnum", "", (0, 1, 2, 3, 4), """\
None||||1.0|
ClampToEdge||||1.0|
Clamp||||1.0|
Repeat||||1.0|
RepeatMirrored||||1.0|"""),
    "SamplerFilterMode": ("ValueEnum", "", (0, 1), """\
Nearest||||1.0|
Linear||||1.0|"""),
    "ImageFormat": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41), """\
Unknown||||1.0|
Rgba32f||1||1.0|
Rgba16f||1||1.0|
R32f||1||1.0|
Rgba8||1||1.0|
Rgba8Snorm||1||1.0|
Rg32f||49||1.0|
Rg16f||49||1.0|
R11fG11fB10f||49||1.0|
R16f||49||1.0|
Rgba16||49||1.0|
Rgb10A2||49||1.0|
Rg16||49||1.0|
Rg8||49||1.0|
R16||49||1.0|
R8||49||1.0|
Rgba16Snorm||49||1.0|
Rg16Snorm||49||1.0|
Rg8Snorm||49||1.0|
R16Snorm||49||1.0|
R8Snorm||49||1.0|
Rgba32i||1||1.0|
Rgba16i||1||1.0|
Rgba8i||1||1.0|
R32i||1||1.0|
Rg32i||49||1.0|
Rg16i||49||1.0|
Rg8i||49||1.0|
R16i||49||1.0|
R8i||49||1.0|
Rgba32ui||1||1.0|
Rgba16ui||1||1.0|
Rgba8ui||1||1.0|
R32ui||1||1.0|
Rgb10a2ui||49||1.0|
Rg32ui||49||1.0|
Rg16ui||49||1.0|
Rg8ui||49||1.0|
R16ui||49||1.0|
R8ui||49||1.0|
R64ui||5016||1.0|
R64i||5016||1.0|"""),
    "ImageChannelOrder": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19), """\
R||||1.0|
A||||1.0|
RG||||1.0|
RA||||1.0|
RGB||||1.0|
RGBA||||1.0|
BGRA||||1.0|
ARGB||||1.0|
Intensity||||1.0|
Luminance||||1.0|
Rx||||1.0|
RGx||||1.0|
RGBx||||1.0|
Depth||||1.0|
DepthStencil||||1.0|
sRGB||||1.0|
sRGBx||||1.0|
sRGBA||||1.0|
sBGRA||||1.0|
ABGR||||1.0|"""),
    "ImageChannelDataType": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26), """\
SnormInt8||||1.0|
SnormInt16||||1.0|
UnormInt8||||1.0|
UnormInt16||||1.0|
UnormShort565||||1.0|
UnormShort555||||1.0|
UnormInt101010||||1.0|
SignedInt8||||1.0|
SignedInt16||||1.0|
SignedInt32||||1.0|
UnsignedInt8||||1.0|
UnsignedInt16||||1.0|
UnsignedInt32||||1.0|
HalfFloat||||1.0|
Float||||1.0|
UnormInt24||||1.0|
UnormInt101010_2||||1.0|
UnormInt10X6EXT||||1.0|
UnsignedIntRaw10EXT||||1.0|
UnsignedIntRaw12EXT||||1.0|
UnormInt2_101010EXT||||1.0|
UnsignedInt10X6EXT||||1.0|
UnsignedInt12X4EXT||||1.0|
UnsignedInt14X2EXT||||1.0|
UnormInt12X4EXT||||1.0|
UnormInt14X2EXT||||1.0|"""),
    "FPRoundingMode": ("ValueEnum", "", (0, 1, 2, 3), """\
RTE||||1.0|
RTZ||||1.0|
RTP||||1.0|
RTN||||1.0|"""),
    "FPDenormMode": ("ValueEnum", "", (0, 1), """\
Preserve||5821||None|
FlushToZero||5821||None|"""),
    "QuantizationModes": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7), """\
TRN||5922||None|
TRN_ZERO||5922||None|
RND||5922||None|
RND_ZERO||5922||None|
RND_INF||5922||None|
RND_MIN_INF||5922||None|
RND_CONV||5922||None|
RND_CONV_ODD||5922||None|"""),
    "FPOperationMode": ("ValueEnum", "", (0, 1), """\
IEEE||5821||None|
ALT||5821||None|"""),
    "OverflowModes": ("ValueEnum", "", (0, 1, 2, 3), """\
WRAP||5922||None|
SAT||5922||None|
SAT_ZERO||5922||None|
SAT_SYM||5922||None|"""),
    "LinkageType": ("ValueEnum", "", (0, 1, 2), """\
Export||5||1.0|
Import||5||1.0|
LinkOnceODR||5|SPV_KHR_linkonce_odr|None|"""),
    "AccessQualifier": ("ValueEnum", "", (0, 1, 2), """\
ReadOnly||6||1.0|
WriteOnly||6||1.0|
ReadWrite||6||1.0|"""),
    "HostAccessQualifier": ("ValueEnum", "", (0, 1, 2, 3), """\
NoneINTEL||6187||None|
ReadINTEL||6187||None|
WriteINTEL||6187||None|
ReadWriteINTEL||6187||None|"""),
    "FunctionParameterAttribute": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 5940), """\
Zext||6||1.0|
Sext||6||1.0|
ByVal||6||1.0|
Sret||6||1.0|
NoAlias||6||1.0|
NoCapture||6||1.0|
NoWrite||6||1.0|
NoReadWrite||6||1.0|
RuntimeAlignedALTERA RuntimeAlignedINTEL||5939||1.0|"""),
    "Decoration": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 4216, 4469, 4470, 4487, 4488, 4499, 4999, 5019, 5020, 5078, 5091, 5098, 5099, 5100, 5105, 5124, 5125, 5145, 5248, 5250, 5252, 5256, 5271, 5272, 5273, 5285, 5300, 5355, 5356, 5358, 5386, 5389, 5397, 5398, 5399, 5400, 5401, 5599, 5602, 5607, 5608, 5624, 5625, 5626, 5627, 5628, 5634, 5635, 5636, 5822, 5823, 5825, 5826, 5827, 5828, 5829, 5830, 5831, 5832, 5833, 5834, 5835, 5836, 5883, 5884, 5885, 5899, 5900, 5901, 5902, 5905, 5907, 5909, 5914, 5915, 5917, 5918, 5919, 5921, 5944, 6080, 6085, 6087, 6140, 6151, 6170, 6172, 6173, 6175, 6176, 6177, 6178, 6179, 6180, 6181, 6182, 6183, 6188, 6190, 6191, 6247, 6442, 6443), """\
RelaxedPrecision||1||1.0|
SpecId|LiteralInteger::Specialization Constant ID|1 6||1.0|
Block||1||1.0|
BufferBlock||1||1.0|1.3
RowMajor||0||1.0|
ColMajor||0||1.0|
ArrayStride|LiteralInteger::Array Stride|1||1.0|
MatrixStride|LiteralInteger::Matrix Stride|0||1.0|
GLSLShared||1||1.0|
GLSLPacked||1||1.0|
CPacked||6||1.0|
BuiltIn|BuiltIn::|||1.0|
NoPerspective||1||1.0|
Flat||1||1.0|
Patch||3||1.0|
Centroid||1||1.0|
Sample||35||1.0|
Invariant||1||1.0|
Restrict||||1.0|
Aliased||||1.0|
Volatile||||1.0|
Constant||6||1.0|
Coherent||||1.0|
NonWritable||||1.0|
NonReadable||||1.0|
Uniform||1 71||1.0|
UniformId|IdScope::Execution|1 71||1.4|
SaturatedConversion||6||1.0|
Stream|LiteralInteger::Stream Number|54||1.0|
Location|LiteralInteger::Location|1||1.0|
Component|LiteralInteger::Component|1||1.0|
Index|LiteralInteger::Index|1||1.0|
Binding|LiteralInteger::Binding Point|1||1.0|
DescriptorSet|LiteralInteger::Descriptor Set|1||1.0|
Offset|LiteralInteger::Byte Offset|1||1.0|
XfbBuffer|LiteralInteger::XFB Buffer Number|53||1.0|
XfbStride|LiteralInteger::XFB Stride|53||1.0|
FuncParamAttr|FunctionParameterAttribute::Function Parameter Attribute|6||1.0|
FPRoundingMode|FPRoundingMode::Floating-Point Rounding Mode|||1.0|
FPFastMathMode|FPFastMathMode::Fast-Math Mode|6 6029||1.0|
LinkageAttributes|LiteralString::Name;LinkageType::Linkage Type|5||1.0|
NoContraction||1||1.0|
InputAttachmentIndex|LiteralInteger::Attachment Index|40||1.0|
Alignment|LiteralInteger::Alignment|6||1.0|
MaxByteOffset|LiteralInteger::Max Byte Offset|4||1.1|
AlignmentId|IdRef::Alignment|6||1.2|
MaxByteOffsetId|IdRef::Max Byte Offset|4||1.2|
SaturatedToLargestFloat8NormalConversionEXT||4212||None|
NoSignedWrap|||SPV_KHR_no_integer_wrap_decoration|1.4|
NoUnsignedWrap|||SPV_KHR_no_integer_wrap_decoration|1.4|
WeightTextureQCOM|||SPV_QCOM_image_processing|None|
BlockMatchTextureQCOM|||SPV_QCOM_image_processing|None|
BlockMatchSamplerQCOM|||SPV_QCOM_image_processing2|None|
ExplicitInterpAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
NodeSharesPayloadLimitsWithAMDX|IdRef::Payload Type|5067||None|
NodeMaxPayloadsAMDX|IdRef::Max number of payloads|5067||None|
TrackFinishWritingAMDX||5067||None|
PayloadNodeNameAMDX|IdRef::Node Name|5067||None|
PayloadNodeBaseIndexAMDX|IdRef::Base Index|5067||None|
PayloadNodeSparseArrayAMDX||5067||None|
PayloadNodeArraySizeAMDX|IdRef::Array Size|5067||None|
PayloadDispatchIndirectAMDX||5067||None|
ArrayStrideIdEXT|IdRef::Array Stride|5128||None|
OffsetIdEXT|IdRef::Byte Offset|5128||None|
UTFEncodedKHR||5146||None|
OverrideCoverageNV||5249|SPV_NV_sample_mask_override_coverage|None|
PassthroughNV||5251|SPV_NV_geometry_shader_passthrough|None|
ViewportRelativeNV||5255||None|
SecondaryViewportRelativeNV|LiteralInteger::Offset|5259|SPV_NV_stereo_view_rendering|None|
PerPrimitiveEXT PerPrimitiveNV||5266 5283|SPV_NV_mesh_shader SPV_EXT_mesh_shader|None|
PerViewNV||5266|SPV_NV_mesh_shader|None|
PerTaskNV||5266|SPV_NV_mesh_shader|None|
PerVertexKHR PerVertexNV||5284|SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
NonUniform NonUniformEXT||5301|SPV_EXT_descriptor_indexing|1.5|
RestrictPointer RestrictPointerEXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
AliasedPointer AliasedPointerEXT||5347|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
MemberOffsetNV|LiteralInteger::memberOffset|5423||None|
HitObjectShaderRecordBufferNV||5383||None|
HitObjectShaderRecordBufferEXT||5388||None|
BankNV|LiteralInteger::Bank|5423||None|
BindlessSamplerNV||5390||None|
BindlessImageNV||5390||None|
BoundSamplerNV||5390||None|
BoundImageNV||5390||None|
SIMTCallINTEL|LiteralInteger::N|5617||None|
ReferencedIndirectlyINTEL||5604|SPV_INTEL_function_pointers|None|
ClobberINTEL|LiteralString::Register|5606||None|
SideEffectsINTEL||5606||None|
VectorComputeVariableINTEL||5617||None|
FuncParamIOKindINTEL|LiteralInteger::Kind|5617||None|
VectorComputeFunctionINTEL||5617||None|
StackCallINTEL||5617||None|
GlobalVariableOffsetINTEL|LiteralInteger::Offset|5617||None|
CounterBuffer HlslCounterBufferGOOGLE|IdRef::Counter Buffer||SPV_GOOGLE_hlsl_functionality1|1.4|
UserSemantic HlslSemanticGOOGLE|LiteralString::Semantic||SPV_GOOGLE_hlsl_functionality1|1.4|
UserTypeGOOGLE|LiteralString::User Type||SPV_GOOGLE_user_type|None|
FunctionRoundingModeINTEL|LiteralInteger::Target Width;FPRoundingMode::FP Rounding Mode|5821||None|
FunctionDenormModeINTEL|LiteralInteger::Target Width;FPDenormMode::FP Denorm Mode|5821||None|
RegisterALTERA RegisterINTEL||5824||None|
MemoryALTERA MemoryINTEL|LiteralString::Memory Type|5824||None|
NumbanksALTERA NumbanksINTEL|LiteralInteger::Banks|5824||None|
BankwidthALTERA BankwidthINTEL|LiteralInteger::Bank Width|5824||None|
MaxPrivateCopiesALTERA MaxPrivateCopiesINTEL|LiteralInteger::Maximum Copies|5824||None|
SinglepumpALTERA SinglepumpINTEL||5824||None|
DoublepumpALTERA DoublepumpINTEL||5824||None|
MaxReplicatesALTERA MaxReplicatesINTEL|LiteralInteger::Maximum Replicates|5824||None|
SimpleDualPortALTERA SimpleDualPortINTEL||5824||None|
MergeALTERA MergeINTEL|LiteralString::Merge Key;LiteralString::Merge Type|5824||None|
BankBitsALTERA BankBitsINTEL|LiteralInteger:*:Bank Bits|5824||None|
ForcePow2DepthALTERA ForcePow2DepthINTEL|LiteralInteger::Force Key|5824||None|
StridesizeALTERA StridesizeINTEL|LiteralInteger::Stride Size|5824||None|
WordsizeALTERA WordsizeINTEL|LiteralInteger::Word Size|5824||None|
TrueDualPortALTERA TrueDualPortINTEL||5824||None|
BurstCoalesceALTERA BurstCoalesceINTEL||5898||None|
CacheSizeALTERA CacheSizeINTEL|LiteralInteger::Cache Size in bytes|5898||None|
DontStaticallyCoalesceALTERA DontStaticallyCoalesceINTEL||5898||None|
PrefetchALTERA PrefetchINTEL|LiteralInteger::Prefetcher Size in bytes|5898||None|
StallEnableALTERA StallEnableINTEL||5904||None|
FuseLoopsInFunctionALTERA FuseLoopsInFunctionINTEL||5906||None|
MathOpDSPModeALTERA MathOpDSPModeINTEL|LiteralInteger::Mode;LiteralInteger::Propagate|5908||None|
AliasScopeINTEL|IdRef::Aliasing Scopes List|5910||None|
NoAliasINTEL|IdRef::Aliasing Scopes List|5910||None|
InitiationIntervalALTERA InitiationIntervalINTEL|LiteralInteger::Cycles|5916||None|
MaxConcurrencyALTERA MaxConcurrencyINTEL|LiteralInteger::Invocations|5916||None|
PipelineEnableALTERA PipelineEnableINTEL|LiteralInteger::Enable|5916||None|
BufferLocationALTERA BufferLocationINTEL|LiteralInteger::Buffer Location ID|5920||None|
IOPipeStorageALTERA IOPipeStorageINTEL|LiteralInteger::IO Pipe ID|5943||None|
FunctionFloatingPointModeINTEL|LiteralInteger::Target Width;FPOperationMode::FP Operation Mode|5821||None|
SingleElementVectorINTEL||5617||None|
VectorComputeCallableFunctionINTEL||5617||None|
MediaBlockIOINTEL||5617||None|
StallFreeALTERA StallFreeINTEL||6150||None|
FPMaxErrorDecorationINTEL|LiteralFloat::Max Error|6169||None|
LatencyControlLabelALTERA LatencyControlLabelINTEL|LiteralInteger::Latency Label|6171||None|
LatencyControlConstraintALTERA LatencyControlConstraintINTEL|LiteralInteger::Relative To;LiteralInteger::Control Type;LiteralInteger::Relative Cycle|6171||None|
ConduitKernelArgumentALTERA ConduitKernelArgumentINTEL||6174||None|
RegisterMapKernelArgumentALTERA RegisterMapKernelArgumentINTEL||6174||None|
MMHostInterfaceAddressWidthALTERA MMHostInterfaceAddressWidthINTEL|LiteralInteger::AddressWidth|6174||None|
MMHostInterfaceDataWidthALTERA MMHostInterfaceDataWidthINTEL|LiteralInteger::DataWidth|6174||None|
MMHostInterfaceLatencyALTERA MMHostInterfaceLatencyINTEL|LiteralInteger::Latency|6174||None|
MMHostInterfaceReadWriteModeALTERA MMHostInterfaceReadWriteModeINTEL|AccessQualifier::ReadWriteMode|6174||None|
MMHostInterfaceMaxBurstALTERA MMHostInterfaceMaxBurstINTEL|LiteralInteger::MaxBurstCount|6174||None|
MMHostInterfaceWaitRequestALTERA MMHostInterfaceWaitRequestINTEL|LiteralInteger::Waitrequest|6174||None|
StableKernelArgumentALTERA StableKernelArgumentINTEL||6174||None|
HostAccessINTEL|HostAccessQualifier::Access;LiteralString::Name|6187||None|
InitModeALTERA InitModeINTEL|InitializationModeQualifier::Trigger|6189||None|
ImplementInRegisterMapALTERA ImplementInRegisterMapINTEL|LiteralInteger::Value|6189||None|
ConditionalINTEL|IdRef::Condition|6245||None|
CacheControlLoadINTEL|LiteralInteger::Cache Level;LoadCacheControl::Cache Control|6441||None|
CacheControlStoreINTEL|LiteralInteger::Cache Level;StoreCacheControl::Cache Control|6441||None|"""),
    "BuiltIn": ("ValueEnum", "", (0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 36, 37, 38, 39, 40, 41, 42, 43, 4160, 4161, 4162, 4163, 4164, 4416, 4417, 4418, 4419, 4420, 4424, 4425, 4426, 4432, 4438, 4440, 4444, 4492, 4493, 4494, 4992, 4993, 4994, 4995, 4996, 4997, 4998, 5014, 5021, 5073, 5122, 5123, 5253, 5257, 5258, 5261, 5262, 5264, 5274, 5275, 5276, 5277, 5278, 5279, 5280, 5281, 5286, 5287, 5292, 5293, 5294, 5295, 5296, 5299, 5319, 5320, 5321, 5322, 5323, 5324, 5325, 5326, 5327, 5330, 5331, 5332, 5333, 5334, 5335, 5337, 5344, 5351, 5352, 5359, 5360, 5361, 5374, 5375, 5376, 5377, 5396, 5405, 5406, 5420, 5421, 5436, 6021), """\
Position||1||1.0|
PointSize||1||1.0|
ClipDistance||32||1.0|
CullDistance||33||1.0|
VertexId||1||1.0|
InstanceId||1||1.0|
PrimitiveId||2 3 5340 4479 5266 5283||1.0|
InvocationId||2 3||1.0|
Layer||2 69 5254 5266 5283||1.0|
ViewportIndex||57 70 5254 5266 5283||1.0|
TessLevelOuter||3||1.0|
TessLevelInner||3||1.0|
TessCoord||3||1.0|
PatchVertices||3||1.0|
FragCoord||1||1.0|
PointCoord||1||1.0|
FrontFacing||1||1.0|
SampleId||35||1.0|
SamplePosition||35||1.0|
SampleMask||1||1.0|
FragDepth||1||1.0|
HelperInvocation||1||1.0|
NumWorkgroups||||1.0|
WorkgroupSize||||1.0|
WorkgroupId||||1.0|
LocalInvocationId||||1.0|
GlobalInvocationId||||1.0|
LocalInvocationIndex||||1.0|
WorkDim||6||1.0|
GlobalSize||6||1.0|
EnqueuedWorkgroupSize||6||1.0|
GlobalOffset||6||1.0|
GlobalLinearId||6||1.0|
SubgroupSize||6 61 4423||1.0|
SubgroupMaxSize||6||1.0|
NumSubgroups||6 61||1.0|
NumEnqueuedSubgroups||6||1.0|
SubgroupId||6 61||1.0|
SubgroupLocalInvocationId||6 61 4423||1.0|
VertexIndex||1||1.0|
InstanceIndex||1||1.0|
CoreIDARM||4165||1.0|
CoreCountARM||4165||1.0|
CoreMaxIDARM||4165||1.0|
WarpIDARM||4165||1.0|
WarpMaxIDARM||4165||1.0|
SubgroupEqMask SubgroupEqMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
SubgroupGeMask SubgroupGeMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
SubgroupGtMask SubgroupGtMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
SubgroupLeMask SubgroupLeMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
SubgroupLtMask SubgroupLtMaskKHR||4423 64|SPV_KHR_shader_ballot|1.3|
BaseVertex||4427|SPV_KHR_shader_draw_parameters|1.3|
BaseInstance||4427|SPV_KHR_shader_draw_parameters|1.3|
DrawIndex||4427 5266 5283|SPV_KHR_shader_draw_parameters SPV_NV_mesh_shader SPV_EXT_mesh_shader|1.3|
PrimitiveShadingRateKHR||4422|SPV_KHR_fragment_shading_rate|None|
DeviceIndex||4437|SPV_KHR_device_group|1.3|
ViewIndex||4439|SPV_KHR_multiview|1.3|
ShadingRateKHR||4422|SPV_KHR_fragment_shading_rate|None|
TileOffsetQCOM||4495||None|
TileDimensionQCOM||4495||None|
TileApronSizeQCOM||4495||None|
BaryCoordNoPerspAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
BaryCoordNoPerspCentroidAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
BaryCoordNoPerspSampleAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
BaryCoordSmoothAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
BaryCoordSmoothCentroidAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
BaryCoordSmoothSampleAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
BaryCoordPullModelAMD|||SPV_AMD_shader_explicit_vertex_parameter|None|
FragStencilRefEXT||5013|SPV_EXT_shader_stencil_export|None|
RemainingRecursionLevelsAMDX||5067||None|
ShaderIndexAMDX||5067||None|
SamplerHeapEXT||5128||None|
ResourceHeapEXT||5128||None|
ViewportMaskNV||5255 5266|SPV_NV_viewport_array2 SPV_NV_mesh_shader|None|
SecondaryPositionNV||5259|SPV_NV_stereo_view_rendering|None|
SecondaryViewportMaskNV||5259|SPV_NV_stereo_view_rendering|None|
PositionPerViewNV||5260 5266|SPV_NVX_multiview_per_view_attributes SPV_NV_mesh_shader|None|
ViewportMaskPerViewNV||5260 5266|SPV_NVX_multiview_per_view_attributes SPV_NV_mesh_shader|None|
FullyCoveredEXT||5265|SPV_EXT_fragment_fully_covered|None|
TaskCountNV||5266|SPV_NV_mesh_shader|None|
PrimitiveCountNV||5266|SPV_NV_mesh_shader|None|
PrimitiveIndicesNV||5266|SPV_NV_mesh_shader|None|
ClipDistancePerViewNV||5266|SPV_NV_mesh_shader|None|
CullDistancePerViewNV||5266|SPV_NV_mesh_shader|None|
LayerPerViewNV||5266|SPV_NV_mesh_shader|None|
MeshViewCountNV||5266|SPV_NV_mesh_shader|None|
MeshViewIndicesNV||5266|SPV_NV_mesh_shader|None|
BaryCoordKHR BaryCoordNV||5284|SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
BaryCoordNoPerspKHR BaryCoordNoPerspNV||5284|SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
FragSizeEXT FragmentSizeNV||5291|SPV_EXT_fragment_invocation_density SPV_NV_shading_rate|None|
FragInvocationCountEXT InvocationsPerPixelNV||5291|SPV_EXT_fragment_invocation_density SPV_NV_shading_rate|None|
PrimitivePointIndicesEXT||5283|SPV_EXT_mesh_shader|None|
PrimitiveLineIndicesEXT||5283|SPV_EXT_mesh_shader|None|
PrimitiveTriangleIndicesEXT||5283|SPV_EXT_mesh_shader|None|
CullPrimitiveEXT||5283|SPV_EXT_mesh_shader|None|
LaunchIdKHR LaunchIdNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
LaunchSizeKHR LaunchSizeNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
WorldRayOriginKHR WorldRayOriginNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
WorldRayDirectionKHR WorldRayDirectionNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
ObjectRayOriginKHR ObjectRayOriginNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
ObjectRayDirectionKHR ObjectRayDirectionNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
RayTminKHR RayTminNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
RayTmaxKHR RayTmaxNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
InstanceCustomIndexKHR InstanceCustomIndexNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
ObjectToWorldKHR ObjectToWorldNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
WorldToObjectKHR WorldToObjectNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
HitTNV||5340|SPV_NV_ray_tracing|None|
HitKindKHR HitKindNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
CurrentRayTimeNV||5341|SPV_NV_ray_tracing_motion_blur|None|
HitTriangleVertexPositionsKHR||5336||None|
HitMicroTriangleVertexPositionsNV||5409||None|
HitMicroTriangleVertexBarycentricsNV||5409||None|
IncomingRayFlagsKHR IncomingRayFlagsNV||5340 4479|SPV_NV_ray_tracing SPV_KHR_ray_tracing|None|
RayGeometryIndexKHR||4479|SPV_KHR_ray_tracing|None|
HitIsSphereNV||5418|SPV_NV_linear_swept_spheres|None|
HitIsLSSNV||5419|SPV_NV_linear_swept_spheres|None|
HitSpherePositionNV||5418|SPV_NV_linear_swept_spheres|None|
WarpsPerSMNV||5373|SPV_NV_shader_sm_builtins|None|
SMCountNV||5373|SPV_NV_shader_sm_builtins|None|
WarpIDNV||5373|SPV_NV_shader_sm_builtins|None|
SMIDNV||5373|SPV_NV_shader_sm_builtins|None|
HitLSSPositionsNV||5419|SPV_NV_linear_swept_spheres|None|
HitKindFrontFacingMicroTriangleNV||5409||None|
HitKindBackFacingMicroTriangleNV||5409||None|
HitSphereRadiusNV||5418|SPV_NV_linear_swept_spheres|None|
HitLSSRadiiNV||5419|SPV_NV_linear_swept_spheres|None|
ClusterIDNV||5437|SPV_NV_cluster_acceleration_structure|None|
CullMaskKHR||6020|SPV_KHR_ray_cull_mask|None|"""),
    "Scope": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6), """\
CrossDevice||||1.0|
Device||||1.0|
Workgroup||||1.0|
Subgroup||||1.0|
Invocation||||1.0|
QueueFamily QueueFamilyKHR||5345||1.5|
ShaderCallKHR||4479||None|"""),
    "GroupOperation": ("ValueEnum", "", (0, 1, 2, 3, 6, 7, 8), """\
Reduce||6 63 64||1.0|
InclusiveScan||6 63 64||1.0|
ExclusiveScan||6 63 64||1.0|
ClusteredReduce||67||1.3|
PartitionedReduceEXT PartitionedReduceNV||5297||None|
PartitionedInclusiveScanEXT PartitionedInclusiveScanNV||5297||None|
PartitionedExclusiveScanEXT PartitionedExclusiveScanNV||5297||None|"""),
    "KernelEnqueueFlags": ("ValueEnum", "", (0, 1, 2), """\
NoWait||6||1.0|
WaitKernel||6||1.0|
WaitWorkGroup||6||1.0|"""),
    "Capability": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 22, 23, 24, 25, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 4165, 4166, 4167, 4168, 4174, 4175, 4176, 4191, 4201, 4212, 4213, 4422, 4423, 4427, 4428, 4429, 4430, 4431, 4433, 4434, 4435, 4436, 4437, 4439, 4441, 4442, 4445, 4447, 4448, 4449, 4450, 4464, 4465, 4466, 4467, 4468, 4471, 4472, 4473, 4478, 4479, 4484, 4485, 4486, 4495, 4496, 4498, 5008, 5009, 5010, 5013, 5015, 5016, 5055, 5067, 5087, 5112, 5114, 5116, 5117, 5118, 5120, 5128, 5146, 5156, 5249, 5251, 5254, 5255, 5259, 5260, 5265, 5266, 5282, 5283, 5284, 5288, 5291, 5297, 5301, 5302, 5303, 5304, 5305, 5306, 5307, 5308, 5309, 5310, 5311, 5312, 5336, 5340, 5341, 5345, 5346, 5347, 5350, 5353, 5357, 5363, 5372, 5373, 5378, 5379, 5380, 5381, 5383, 5388, 5390, 5391, 5394, 5404, 5409, 5414, 5418, 5419, 5423, 5425, 5426, 5430, 5431, 5432, 5433, 5434, 5435, 5437, 5439, 5568, 5569, 5570, 5579, 5582, 5583, 5584, 5603, 5604, 5606, 5612, 5613, 5616, 5617, 5619, 5629, 5696, 5697, 5698, 5817, 5821, 5824, 5837, 5844, 5845, 5886, 5888, 5892, 5897, 5898, 5904, 5906, 5908, 5910, 5916, 5920, 5922, 5935, 5939, 5943, 5945, 5948, 6016, 6017, 6018, 6019, 6020, 6022, 6024, 6025, 6026, 6029, 6030, 6033, 6034, 6089, 6094, 6095, 6114, 6115, 6141, 6144, 6150, 6161, 6162, 6169, 6171, 6174, 6187, 6189, 6220, 6228, 6229, 6230, 6236, 6241, 6243, 6245, 6246, 6400, 6425, 6427, 6441, 6460, 6528, 6912, 6913, 6914, 6915), """\
Matrix||||1.0|
Shader||0||1.0|
Geometry||1||1.0|
Tessellation||1||1.0|
Addresses||||1.0|
Linkage||||1.0|
Kernel||||1.0|
Vector16||6||1.0|
Float16Buffer||6||1.0|
Float16||||1.0|
Float64||||1.0|
Int64||||1.0|
Int64Atomics||11||1.0|
ImageBasic||6||1.0|
ImageReadWrite||13||1.0|
ImageMipmap||13||1.0|
Pipes||6||1.0|
Groups|||SPV_AMD_shader_ballot|1.0|
DeviceEnqueue||6||1.0|
LiteralSampler||6||1.0|
AtomicStorage||1||1.0|
Int16||||1.0|
TessellationPointSize||3||1.0|
GeometryPointSize||2||1.0|
ImageGatherExtended||1||1.0|
StorageImageMultisample||1||1.0|
UniformBufferArrayDynamicIndexing||1||1.0|
SampledImageArrayDynamicIndexing||1||1.0|
StorageBufferArrayDynamicIndexing||1||1.0|
StorageImageArrayDynamicIndexing||1||1.0|
ClipDistance||1||1.0|
CullDistance||1||1.0|
ImageCubeArray||45||1.0|
SampleRateShading||1||1.0|
ImageRect||37||1.0|
SampledRect||1||1.0|
GenericPointer||4||1.0|
Int8||||1.0|
InputAttachment||1||1.0|
SparseResidency||1||1.0|
MinLod||1||1.0|
Sampled1D||||1.0|
Image1D||43||1.0|
SampledCubeArray||1||1.0|
SampledBuffer||||1.0|
ImageBuffer||46||1.0|
ImageMSArray||1||1.0|
StorageImageExtendedFormats||1||1.0|
ImageQuery||1||1.0|
DerivativeControl||1||1.0|
InterpolationFunction||1||1.0|
TransformFeedback||1||1.0|
GeometryStreams||2||1.0|
StorageImageReadWithoutFormat||1||1.0|
StorageImageWriteWithoutFormat||1||1.0|
MultiViewport||2||1.0|
SubgroupDispatch||19||1.1|
NamedBarrier||6||1.1|
PipeStorage||17||1.1|
GroupNonUniform||||1.3|
GroupNonUniformVote||61||1.3|
GroupNonUniformArithmetic||61||1.3|
GroupNonUniformBallot||61||1.3|
GroupNonUniformShuffle||61||1.3|
GroupNonUniformShuffleRelative||61||1.3|
GroupNonUniformClustered||61||1.3|
GroupNonUniformQuad||61||1.3|
ShaderLayer||||1.5|
ShaderViewportIndex||||1.5|
UniformDecoration||||1.6|
CoreBuiltinsARM|||SPV_ARM_core_builtins|None|
TileImageColorReadAccessEXT|||SPV_EXT_shader_tile_image|None|
TileImageDepthReadAccessEXT|||SPV_EXT_shader_tile_image|None|
TileImageStencilReadAccessEXT|||SPV_EXT_shader_tile_image|None|
TensorsARM|||SPV_ARM_tensors|None|
StorageTensorArrayDynamicIndexingARM|||SPV_ARM_tensors|None|
StorageTensorArrayNonUniformIndexingARM|||SPV_ARM_tensors|None|
GraphARM|||SPV_ARM_graph|None|
CooperativeMatrixLayoutsARM|||SPV_ARM_cooperative_matrix_layouts|None|
Float8EXT|||SPV_EXT_float8|None|
Float8CooperativeMatrixEXT||4212 6022|SPV_EXT_float8|None|
FragmentShadingRateKHR||1|SPV_KHR_fragment_shading_rate|None|
SubgroupBallotKHR|||SPV_KHR_shader_ballot|None|
DrawParameters||1|SPV_KHR_shader_draw_parameters|1.3|
WorkgroupMemoryExplicitLayoutKHR||1|SPV_KHR_workgroup_memory_explicit_layout|None|
WorkgroupMemoryExplicitLayout8BitAccessKHR||4428|SPV_KHR_workgroup_memory_explicit_layout|None|
WorkgroupMemoryExplicitLayout16BitAccessKHR||4428|SPV_KHR_workgroup_memory_explicit_layout|None|
SubgroupVoteKHR|||SPV_KHR_subgroup_vote|None|
StorageBuffer16BitAccess StorageUniformBufferBlock16|||SPV_KHR_16bit_storage|1.3|
UniformAndStorageBuffer16BitAccess StorageUniform16||4433|SPV_KHR_16bit_storage|1.3|
StoragePushConstant16|||SPV_KHR_16bit_storage|1.3|
StorageInputOutput16|||SPV_KHR_16bit_storage|1.3|
DeviceGroup|||SPV_KHR_device_group|1.3|
MultiView||1|SPV_KHR_multiview|1.3|
VariablePointersStorageBuffer||1|SPV_KHR_variable_pointers|1.3|
VariablePointers||4441|SPV_KHR_variable_pointers|1.3|
AtomicStorageOps||21|SPV_KHR_shader_atomic_counter_ops|None|
SampleMaskPostDepthCoverage|||SPV_KHR_post_depth_coverage|None|
StorageBuffer8BitAccess|||SPV_KHR_8bit_storage|1.5|
UniformAndStorageBuffer8BitAccess||4448|SPV_KHR_8bit_storage|1.5|
StoragePushConstant8|||SPV_KHR_8bit_storage|1.5|
DenormPreserve|||SPV_KHR_float_controls|1.4|
DenormFlushToZero|||SPV_KHR_float_controls|1.4|
SignedZeroInfNanPreserve|||SPV_KHR_float_controls|1.4|
RoundingModeRTE|||SPV_KHR_float_controls|1.4|
RoundingModeRTZ|||SPV_KHR_float_controls|1.4|
RayQueryProvisionalKHR||1|SPV_KHR_ray_query|None|
RayQueryKHR||1|SPV_KHR_ray_query|None|
UntypedPointersKHR|||SPV_KHR_untyped_pointers|None|
RayTraversalPrimitiveCullingKHR||4472 4479|SPV_KHR_ray_query SPV_KHR_ray_tracing|None|
RayTracingKHR||1|SPV_KHR_ray_tracing|None|
TextureSampleWeightedQCOM|||SPV_QCOM_image_processing|None|
TextureBoxFilterQCOM|||SPV_QCOM_image_processing|None|
TextureBlockMatchQCOM|||SPV_QCOM_image_processing|None|
TileShadingQCOM||1|SPV_QCOM_tile_shading|None|
CooperativeMatrixConversionQCOM||6022|SPV_QCOM_cooperative_matrix_conversion|None|
TextureBlockMatch2QCOM|||SPV_QCOM_image_processing2|None|
Float16ImageAMD||1|SPV_AMD_gpu_shader_half_float_fetch|None|
ImageGatherBiasLodAMD||1|SPV_AMD_texture_gather_bias_lod|None|
FragmentMaskAMD||1|SPV_AMD_shader_fragment_mask|None|
StencilExportEXT||1|SPV_EXT_shader_stencil_export|None|
ImageReadWriteLodAMD||1|SPV_AMD_shader_image_load_store_lod|None|
Int64ImageEXT||1|SPV_EXT_shader_image_int64|None|
ShaderClockKHR|||SPV_KHR_shader_clock|None|
ShaderEnqueueAMDX||1|SPV_AMDX_shader_enqueue|None|
QuadControlKHR|||SPV_KHR_quad_control|None|
Int4TypeINTEL|||SPV_INTEL_int4|None|
Int4CooperativeMatrixINTEL||5112 6022|SPV_INTEL_int4|None|
BFloat16TypeKHR|||SPV_KHR_bfloat16|None|
BFloat16DotProductKHR||5116|SPV_KHR_bfloat16|None|
BFloat16CooperativeMatrixKHR||5116 6022|SPV_KHR_bfloat16|None|
AbortKHR|||SPV_KHR_abort|None|
DescriptorHeapEXT||4473|SPV_EXT_descriptor_heap|None|
ConstantDataKHR|||SPV_KHR_constant_data|None|
PoisonFreezeKHR|||SPV_KHR_poison_freeze|None|
SampleMaskOverrideCoverageNV||35|SPV_NV_sample_mask_override_coverage|None|
GeometryShaderPassthroughNV||2|SPV_NV_geometry_shader_passthrough|None|
ShaderViewportIndexLayerEXT ShaderViewportIndexLayerNV||57|SPV_EXT_shader_viewport_index_layer SPV_NV_viewport_array2|None|
ShaderViewportMaskNV||5254|SPV_NV_viewport_array2|None|
ShaderStereoViewNV||5255|SPV_NV_stereo_view_rendering|None|
PerViewAttributesNV||4439|SPV_NVX_multiview_per_view_attributes|None|
FragmentFullyCoveredEXT||1|SPV_EXT_fragment_fully_covered|None|
MeshShadingNV||1|SPV_NV_mesh_shader|None|
ImageFootprintNV|||SPV_NV_shader_image_footprint|None|
MeshShadingEXT||1|SPV_EXT_mesh_shader|None|
FragmentBarycentricKHR FragmentBarycentricNV|||SPV_NV_fragment_shader_barycentric SPV_KHR_fragment_shader_barycentric|None|
ComputeDerivativeGroupQuadsKHR ComputeDerivativeGroupQuadsNV||1|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
FragmentDensityEXT ShadingRateNV||1|SPV_EXT_fragment_invocation_density SPV_NV_shading_rate|None|
GroupNonUniformPartitionedEXT GroupNonUniformPartitionedNV|||SPV_NV_shader_subgroup_partitioned SPV_EXT_shader_subgroup_partitioned|None|
ShaderNonUniform ShaderNonUniformEXT||1|SPV_EXT_descriptor_indexing|1.5|
RuntimeDescriptorArray RuntimeDescriptorArrayEXT||1|SPV_EXT_descriptor_indexing|1.5|
InputAttachmentArrayDynamicIndexing InputAttachmentArrayDynamicIndexingEXT||40|SPV_EXT_descriptor_indexing|1.5|
UniformTexelBufferArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexingEXT||46|SPV_EXT_descriptor_indexing|1.5|
StorageTexelBufferArrayDynamicIndexing StorageTexelBufferArrayDynamicIndexingEXT||47|SPV_EXT_descriptor_indexing|1.5|
UniformBufferArrayNonUniformIndexing UniformBufferArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
SampledImageArrayNonUniformIndexing SampledImageArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
StorageBufferArrayNonUniformIndexing StorageBufferArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
StorageImageArrayNonUniformIndexing StorageImageArrayNonUniformIndexingEXT||5301|SPV_EXT_descriptor_indexing|1.5|
InputAttachmentArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexingEXT||40 5301|SPV_EXT_descriptor_indexing|1.5|
UniformTexelBufferArrayNonUniformIndexing UniformTexelBufferArrayNonUniformIndexingEXT||46 5301|SPV_EXT_descriptor_indexing|1.5|
StorageTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexingEXT||47 5301|SPV_EXT_descriptor_indexing|1.5|
RayTracingPositionFetchKHR||1|SPV_KHR_ray_tracing_position_fetch|None|
RayTracingNV||1|SPV_NV_ray_tracing|None|
RayTracingMotionBlurNV||1|SPV_NV_ray_tracing_motion_blur|None|
VulkanMemoryModel VulkanMemoryModelKHR|||SPV_KHR_vulkan_memory_model|1.5|
VulkanMemoryModelDeviceScope VulkanMemoryModelDeviceScopeKHR|||SPV_KHR_vulkan_memory_model|1.5|
PhysicalStorageBufferAddresses PhysicalStorageBufferAddressesEXT||1|SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer|1.5|
ComputeDerivativeGroupLinearKHR ComputeDerivativeGroupLinearNV||1|SPV_NV_compute_shader_derivatives SPV_KHR_compute_shader_derivatives|None|
RayTracingProvisionalKHR||1|SPV_KHR_ray_tracing|None|
CooperativeMatrixNV||1|SPV_NV_cooperative_matrix|None|
FragmentShaderSampleInterlockEXT||1|SPV_EXT_fragment_shader_interlock|None|
FragmentShaderShadingRateInterlockEXT||1|SPV_EXT_fragment_shader_interlock|None|
ShaderSMBuiltinsNV||1|SPV_NV_shader_sm_builtins|None|
FragmentShaderPixelInterlockEXT||1|SPV_EXT_fragment_shader_interlock|None|
DemoteToHelperInvocation DemoteToHelperInvocationEXT||1|SPV_EXT_demote_to_helper_invocation|1.6|
DisplacementMicromapNV||1|SPV_NV_displacement_micromap|None|
RayTracingOpacityMicromapEXT||1|SPV_EXT_opacity_micromap|None|
ShaderInvocationReorderNV||4479|SPV_NV_shader_invocation_reorder|None|
ShaderInvocationReorderEXT||4479|SPV_EXT_shader_invocation_reorder|None|
BindlessTextureNV|||SPV_NV_bindless_texture|None|
RayQueryPositionFetchKHR||1|SPV_KHR_ray_tracing_position_fetch|None|
CooperativeVectorNV|||SPV_NV_cooperative_vector|None|
AtomicFloat16VectorNV|||SPV_NV_shader_atomic_fp16_vector|None|
RayTracingDisplacementMicromapNV||4479|SPV_NV_displacement_micromap|None|
RawAccessChainsNV|||SPV_NV_raw_access_chains|None|
RayTracingSpheresGeometryNV|||SPV_NV_linear_swept_spheres|None|
RayTracingLinearSweptSpheresGeometryNV|||SPV_NV_linear_swept_spheres|None|
PushConstantBanksNV||1|SPV_NV_push_constant_bank|None|
LongVectorEXT|||SPV_EXT_long_vector|None|
Shader64BitIndexingEXT|||SPV_EXT_shader_64bit_indexing|None|
CooperativeMatrixReductionsNV|||SPV_NV_cooperative_matrix2|None|
CooperativeMatrixConversionsNV|||SPV_NV_cooperative_matrix2|None|
CooperativeMatrixPerElementOperationsNV|||SPV_NV_cooperative_matrix2|None|
CooperativeMatrixTensorAddressingNV|||SPV_NV_cooperative_matrix2|None|
CooperativeMatrixBlockLoadsNV|||SPV_NV_cooperative_matrix2|None|
CooperativeVectorTrainingNV|||SPV_NV_cooperative_vector|None|
RayTracingClusterAccelerationStructureNV||4479|SPV_NV_cluster_acceleration_structure|None|
TensorAddressingNV|||SPV_NV_tensor_addressing|None|
SubgroupShuffleINTEL|||SPV_INTEL_subgroups|None|
SubgroupBufferBlockIOINTEL|||SPV_INTEL_subgroups|None|
SubgroupImageBlockIOINTEL|||SPV_INTEL_subgroups|None|
SubgroupImageMediaBlockIOINTEL|||SPV_INTEL_media_block_io|None|
RoundToInfinityINTEL|||SPV_INTEL_float_controls2|None|
FloatingPointModeINTEL|||SPV_INTEL_float_controls2|None|
IntegerFunctions2INTEL|||SPV_INTEL_shader_integer_functions2|None|
FunctionPointersINTEL|||SPV_INTEL_function_pointers|None|
IndirectReferencesINTEL|||SPV_INTEL_function_pointers|None|
AsmINTEL|||SPV_INTEL_inline_assembly|None|
AtomicFloat32MinMaxEXT|||SPV_EXT_shader_atomic_float_min_max|None|
AtomicFloat64MinMaxEXT|||SPV_EXT_shader_atomic_float_min_max|None|
AtomicFloat16MinMaxEXT|||SPV_EXT_shader_atomic_float_min_max|None|
VectorComputeINTEL||5619|SPV_INTEL_vector_compute|None|
VectorAnyINTEL|||SPV_INTEL_vector_compute|None|
ExpectAssumeKHR|||SPV_KHR_expect_assume|None|
SubgroupAvcMotionEstimationINTEL|||SPV_INTEL_device_side_avc_motion_estimation|None|
SubgroupAvcMotionEstimationIntraINTEL|||SPV_INTEL_device_side_avc_motion_estimation|None|
SubgroupAvcMotionEstimationChromaINTEL|||SPV_INTEL_device_side_avc_motion_estimation|None|
VariableLengthArrayINTEL|||SPV_INTEL_variable_length_array|None|
FunctionFloatControlINTEL|||SPV_INTEL_float_controls2|None|
FPGAMemoryAttributesALTERA FPGAMemoryAttributesINTEL|||SPV_ALTERA_fpga_memory_attributes SPV_INTEL_fpga_memory_attributes|None|
FPFastMathModeINTEL||6|SPV_INTEL_fp_fast_math_mode|None|
ArbitraryPrecisionIntegersALTERA ArbitraryPrecisionIntegersINTEL|||SPV_ALTERA_arbitrary_precision_integers SPV_INTEL_arbitrary_precision_integers|None|
ArbitraryPrecisionFloatingPointALTERA ArbitraryPrecisionFloatingPointINTEL|||SPV_ALTERA_arbitrary_precision_floating_point SPV_INTEL_arbitrary_precision_floating_point|None|
UnstructuredLoopControlsINTEL|||SPV_INTEL_unstructured_loop_controls|None|
FPGALoopControlsALTERA FPGALoopControlsINTEL|||SPV_ALTERA_fpga_loop_controls SPV_INTEL_fpga_loop_controls|None|
KernelAttributesINTEL|||SPV_INTEL_kernel_attributes|None|
FPGAKernelAttributesINTEL|||SPV_INTEL_kernel_attributes|None|
FPGAMemoryAccessesALTERA FPGAMemoryAccessesINTEL|||SPV_ALTERA_fpga_memory_accesses SPV_INTEL_fpga_memory_accesses|None|
FPGAClusterAttributesALTERA FPGAClusterAttributesINTEL|||SPV_ALTERA_fpga_cluster_attributes SPV_INTEL_fpga_cluster_attributes|None|
LoopFuseALTERA LoopFuseINTEL|||SPV_ALTERA_loop_fuse SPV_INTEL_loop_fuse|None|
FPGADSPControlALTERA FPGADSPControlINTEL|||SPV_ALTERA_fpga_dsp_control SPV_INTEL_fpga_dsp_control|None|
MemoryAccessAliasingINTEL|||SPV_INTEL_memory_access_aliasing|None|
FPGAInvocationPipeliningAttributesALTERA FPGAInvocationPipeliningAttributesINTEL|||SPV_ALTERA_fpga_invocation_pipelining_attributes SPV_INTEL_fpga_invocation_pipelining_attributes|None|
FPGABufferLocationALTERA FPGABufferLocationINTEL|||SPV_ALTERA_fpga_buffer_location SPV_INTEL_fpga_buffer_location|None|
ArbitraryPrecisionFixedPointALTERA ArbitraryPrecisionFixedPointINTEL|||SPV_ALTERA_arbitrary_precision_fixed_point SPV_INTEL_arbitrary_precision_fixed_point|None|
USMStorageClassesALTERA USMStorageClassesINTEL|||SPV_ALTERA_usm_storage_classes SPV_INTEL_usm_storage_classes|None|
RuntimeAlignedAttributeALTERA RuntimeAlignedAttributeINTEL|||SPV_ALTERA_runtime_aligned SPV_INTEL_runtime_aligned|None|
IOPipesALTERA IOPipesINTEL|||SPV_ALTERA_io_pipes SPV_INTEL_io_pipes|None|
BlockingPipesALTERA BlockingPipesINTEL|||SPV_ALTERA_blocking_pipes SPV_INTEL_blocking_pipes|None|
FPGARegALTERA FPGARegINTEL|||SPV_ALTERA_fpga_reg SPV_INTEL_fpga_reg|None|
DotProductInputAll DotProductInputAllKHR|||SPV_KHR_integer_dot_product|1.6|
DotProductInput4x8Bit DotProductInput4x8BitKHR||39|SPV_KHR_integer_dot_product|1.6|
DotProductInput4x8BitPacked DotProductInput4x8BitPackedKHR|||SPV_KHR_integer_dot_product|1.6|
DotProduct DotProductKHR|||SPV_KHR_integer_dot_product|1.6|
RayCullMaskKHR|||SPV_KHR_ray_cull_mask|None|
CooperativeMatrixKHR|||SPV_KHR_cooperative_matrix|None|
ReplicatedCompositesEXT|||SPV_EXT_replicated_composites|None|
BitInstructions|||SPV_KHR_bit_instructions|None|
GroupNonUniformRotateKHR||61|SPV_KHR_subgroup_rotate|None|
FloatControls2|||SPV_KHR_float_controls2|None|
FMAKHR|||SPV_KHR_fma|None|
AtomicFloat32AddEXT|||SPV_EXT_shader_atomic_float_add|None|
AtomicFloat64AddEXT|||SPV_EXT_shader_atomic_float_add|None|
LongCompositesINTEL|||SPV_INTEL_long_composites|None|
OptNoneEXT OptNoneINTEL|||SPV_EXT_optnone SPV_INTEL_optnone|None|
AtomicFloat16AddEXT|||SPV_EXT_shader_atomic_float16_add|None|
DebugInfoModuleINTEL|||SPV_INTEL_debug_module|None|
BFloat16ConversionINTEL|||SPV_INTEL_bfloat16_conversion|None|
SplitBarrierINTEL|||SPV_INTEL_split_barrier|None|
ArithmeticFenceEXT|||SPV_EXT_arithmetic_fence|None|
FPGAClusterAttributesV2ALTERA FPGAClusterAttributesV2INTEL||5904|SPV_ALTERA_fpga_cluster_attributes SPV_INTEL_fpga_cluster_attributes|None|
FPGAKernelAttributesv2INTEL||5897|SPV_INTEL_kernel_attributes|None|
TaskSequenceALTERA TaskSequenceINTEL|||SPV_ALTERA_task_sequence SPV_INTEL_task_sequence|None|
FPMaxErrorINTEL|||SPV_INTEL_fp_max_error|None|
FPGALatencyControlALTERA FPGALatencyControlINTEL|||SPV_ALTERA_fpga_latency_control SPV_INTEL_fpga_latency_control|None|
FPGAArgumentInterfacesALTERA FPGAArgumentInterfacesINTEL|||SPV_ALTERA_fpga_argument_interfaces SPV_INTEL_fpga_argument_interfaces|None|
GlobalVariableHostAccessINTEL|||SPV_INTEL_global_variable_host_access|None|
GlobalVariableFPGADecorationsALTERA GlobalVariableFPGADecorationsINTEL|||SPV_ALTERA_global_variable_fpga_decorations SPV_INTEL_global_variable_fpga_decorations|None|
SubgroupBufferPrefetchINTEL|||SPV_INTEL_subgroup_buffer_prefetch|None|
Subgroup2DBlockIOINTEL|||SPV_INTEL_2d_block_io|None|
Subgroup2DBlockTransformINTEL||6228|SPV_INTEL_2d_block_io|None|
Subgroup2DBlockTransposeINTEL||6228|SPV_INTEL_2d_block_io|None|
SubgroupMatrixMultiplyAccumulateINTEL|||SPV_INTEL_subgroup_matrix_multiply_accumulate|None|
TernaryBitwiseFunctionINTEL|||SPV_INTEL_ternary_bitwise_function|None|
UntypedVariableLengthArrayINTEL||5817 4473|SPV_INTEL_variable_length_array|None|
SpecConditionalINTEL|||SPV_INTEL_function_variants|None|
FunctionVariantsINTEL||6245|SPV_INTEL_function_variants|None|
GroupUniformArithmeticKHR|||SPV_KHR_uniform_group_instructions|None|
TensorFloat32RoundingINTEL|||SPV_INTEL_tensor_float32_conversion|None|
MaskedGatherScatterINTEL|||SPV_INTEL_masked_gather_scatter|None|
CacheControlsINTEL|||SPV_INTEL_cache_controls|None|
RegisterLimitsINTEL|||SPV_INTEL_maximum_registers|None|
BindlessImagesINTEL|||SPV_INTEL_bindless_images|None|
DotProductFloat16AccFloat32VALVE||9|SPV_VALVE_mixed_float_dot_product|None|
DotProductFloat16AccFloat16VALVE||9|SPV_VALVE_mixed_float_dot_product|None|
DotProductBFloat16AccVALVE||5116|SPV_VALVE_mixed_float_dot_product|None|
DotProductFloat8AccFloat32VALVE||4212|SPV_VALVE_mixed_float_dot_product|None|"""),
    "RayQueryIntersection": ("ValueEnum", "", (0, 1), """\
RayQueryCandidateIntersectionKHR||4472||None|
RayQueryCommittedIntersectionKHR||4472||None|"""),
    "RayQueryCommittedIntersectionType": ("ValueEnum", "", (0, 1, 2), """\
RayQueryCommittedIntersectionNoneKHR||4472||None|
RayQueryCommittedIntersectionTriangleKHR||4472||None|
RayQueryCommittedIntersectionGeneratedKHR||4472||None|"""),
    "RayQueryCandidateIntersectionType": ("ValueEnum", "", (0, 1), """\
RayQueryCandidateIntersectionTriangleKHR||4472||None|
RayQueryCandidateIntersectionAABBKHR||4472||None|"""),
    "PackedVectorFormat": ("ValueEnum", "", (0,), """\
PackedVectorFormat4x8Bit PackedVectorFormat4x8BitKHR|||SPV_KHR_integer_dot_product|1.6|"""),
    "CooperativeMatrixOperands": ("BitEnum", "", (0, 1, 2, 4, 8, 16), """\
NoneKHR||||None|
MatrixASignedComponentsKHR||||None|
MatrixBSignedComponentsKHR||||None|
MatrixCSignedComponentsKHR||||None|
MatrixResultSignedComponentsKHR||||None|
SaturatingAccumulationKHR||||None|"""),
    "CooperativeMatrixLayout": ("ValueEnum", "", (0, 1, 4202, 4203), """\
RowMajorKHR||||None|
ColumnMajorKHR||||None|
RowBlockedInterleavedARM||4201||None|
ColumnBlockedInterleavedARM||4201||None|"""),
    "CooperativeMatrixUse": ("ValueEnum", "", (0, 1, 2), """\
MatrixAKHR||||None|
MatrixBKHR||||None|
MatrixAccumulatorKHR||||None|"""),
    "CooperativeMatrixReduce": ("BitEnum", "", (1, 2, 4), """\
Row||||None|
Column||||None|
2x2||||None|"""),
    "TensorClampMode": ("ValueEnum", "", (0, 1, 2, 3, 4), """\
Undefined||||None|
Constant||||None|
ClampToEdge||||None|
Repeat||||None|
RepeatMirrored||||None|"""),
    "TensorAddressingOperands": ("BitEnum", "", (0, 1, 2), """\
None||||None|
TensorView|IdRef::|5433||None|
DecodeFunc|IdRef::|5434||None|"""),
    "InitializationModeQualifier": ("ValueEnum", "", (0, 1), """\
InitOnDeviceReprogramALTERA InitOnDeviceReprogramINTEL||6189||None|
InitOnDeviceResetALTERA InitOnDeviceResetINTEL||6189||None|"""),
    "LoadCacheControl": ("ValueEnum", "", (0, 1, 2, 3, 4), """\
UncachedINTEL||6441||None|
CachedINTEL||6441||None|
StreamingINTEL||6441||None|
InvalidateAfterReadINTEL||6441||None|
ConstCachedINTEL||6441||None|"""),
    "StoreCacheControl": ("ValueEnum", "", (0, 1, 2, 3), """\
UncachedINTEL||6441||None|
WriteThroughINTEL||6441||None|
WriteBackINTEL||6441||None|
StreamingINTEL||6441||None|"""),
    "NamedMaximumNumberOfRegisters": ("ValueEnum", "", (0,), """\
AutoINTEL||6460||None|"""),
    "MatrixMultiplyAccumulateOperands": ("BitEnum", "", (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192), """\
None||||None|
MatrixASignedComponentsINTEL||||None|
MatrixBSignedComponentsINTEL||||None|
MatrixCBFloat16INTEL||||None|
MatrixResultBFloat16INTEL||||None|
MatrixAPackedInt8INTEL||||None|
MatrixBPackedInt8INTEL||||None|
MatrixAPackedInt4INTEL||||None|
MatrixBPackedInt4INTEL||||None|
MatrixATF32INTEL||||None|
MatrixBTF32INTEL||||None|
MatrixAPackedFloat16INTEL||||None|
MatrixBPackedFloat16INTEL||||None|
MatrixAPackedBFloat16INTEL||||None|
MatrixBPackedBFloat16INTEL||||None|"""),
    "FPEncoding": ("ValueEnum", "", (0, 4214, 4215), """\
BFloat16KHR||5116||None|
Float8E4M3EXT||4212||None|
Float8E5M2EXT||4212||None|"""),
    "CooperativeVectorMatrixLayout": ("ValueEnum", "", (0, 1, 2, 3), """\
RowMajorNV||||None|
ColumnMajorNV||||None|
InferencingOptimalNV||||None|
TrainingOptimalNV||||None|"""),
    "ComponentType": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1000491000, 1000491001, 1000491002, 1000491003), """\
Float16NV||||None|
Float32NV||||None|
Float64NV||||None|
SignedInt8NV||||None|
SignedInt16NV||||None|
SignedInt32NV||||None|
SignedInt64NV||||None|
UnsignedInt8NV||||None|
UnsignedInt16NV||||None|
UnsignedInt32NV||||None|
UnsignedInt64NV||||None|
SignedInt8PackedNV||||None|
UnsignedInt8PackedNV||||None|
FloatE4M3NV||||None|
FloatE5M2NV||||None|"""),
    "IdResultType": ("Id", "", (), """\
"""),
    "IdResult": ("Id", "", (), """\
"""),
    "IdMemorySemantics": ("Id", "", (), """\
"""),
    "IdScope": ("Id", "", (), """\
"""),
    "IdRef": ("Id", "", (), """\
"""),
    "LiteralInteger": ("Literal", "", (), """\
"""),
    "LiteralString": ("Literal", "", (), """\
"""),
    "LiteralFloat": ("Literal", "", (), """\
"""),
    "LiteralContextDependentNumber": ("Literal", "", (), """\
"""),
    "LiteralExtInstInteger": ("Literal", "", (), """\
"""),
    "LiteralSpecConstantOpInteger": ("Literal", "", (), """\
"""),
    "PairLiteralIntegerIdRef": ("Composite", "LiteralInteger IdRef", (), """\
"""),
    "PairIdRefLiteralInteger": ("Composite", "IdRef LiteralInteger", (), """\
"""),
    "PairIdRefIdRef": ("Composite", "IdRef IdRef", (), """\
"""),
    "TensorOperands": ("BitEnum", "", (0, 1, 2, 4, 8, 16), """\
NoneARM||4174||None|
NontemporalARM||4174||None|
OutOfBoundsValueARM|IdRef::|4174||None|
MakeElementAvailableARM|IdRef::|4174||None|
MakeElementVisibleARM|IdRef::|4174||None|
NonPrivateElementARM||4174||None|"""),
    "nonsemantic.shader.debuginfo.DebugInfoFlags": ("BitEnum", "", (0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536, 131072), """\
None||||1.0|
FlagIsProtected||||1.0|
FlagIsPrivate||||1.0|
FlagIsPublic||||1.0|
FlagIsLocal||||1.0|
FlagIsDefinition||||1.0|
FlagFwdDecl||||1.0|
FlagArtificial||||1.0|
FlagExplicit||||1.0|
FlagPrototyped||||1.0|
FlagObjectPointer||||1.0|
FlagStaticMember||||1.0|
FlagIndirectVariable||||1.0|
FlagLValueReference||||1.0|
FlagRValueReference||||1.0|
FlagIsOptimized||||1.0|
FlagIsEnumClass||||1.0|
FlagTypePassByValue||||1.0|
FlagTypePassByReference||||1.0|
FlagUnknownPhysicalLayout||||1.0|"""),
    "nonsemantic.shader.debuginfo.BuildIdentifierFlags": ("BitEnum", "", (1,), """\
IdentifierPossibleDuplicates||||1.0|"""),
    "nonsemantic.shader.debuginfo.DebugBaseTypeAttributeEncoding": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7), """\
Unspecified||||1.0|
Address||||1.0|
Boolean||||1.0|
Float||||1.0|
Signed||||1.0|
SignedChar||||1.0|
Unsigned||||1.0|
UnsignedChar||||1.0|"""),
    "nonsemantic.shader.debuginfo.DebugCompositeType": ("ValueEnum", "", (0, 1, 2), """\
Class||||1.0|
Structure||||1.0|
Union||||1.0|"""),
    "nonsemantic.shader.debuginfo.DebugTypeQualifier": ("ValueEnum", "", (0, 1, 2, 3), """\
ConstType||||1.0|
VolatileType||||1.0|
RestrictType||||1.0|
AtomicType||||1.0|"""),
    "nonsemantic.shader.debuginfo.DebugOperation": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9), """\
Deref||||1.0|
Plus||||1.0|
Minus||||1.0|
PlusUconst|IdRef::|||1.0|
BitPiece|IdRef::;IdRef::|||1.0|
Swap||||1.0|
Xderef||||1.0|
StackValue||||1.0|
Constu|IdRef::|||1.0|
Fragment|IdRef::;IdRef::|||1.0|"""),
    "nonsemantic.shader.debuginfo.DebugImportedEntity": ("ValueEnum", "", (0, 1), """\
ImportedModule||||1.0|
ImportedDeclaration||||1.0|"""),
    "opencl.debuginfo.100.DebugInfoFlags": ("BitEnum", "", (0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536), """\
None||||1.0|
FlagIsProtected||||1.0|
FlagIsPrivate||||1.0|
FlagIsPublic||||1.0|
FlagIsLocal||||1.0|
FlagIsDefinition||||1.0|
FlagFwdDecl||||1.0|
FlagArtificial||||1.0|
FlagExplicit||||1.0|
FlagPrototyped||||1.0|
FlagObjectPointer||||1.0|
FlagStaticMember||||1.0|
FlagIndirectVariable||||1.0|
FlagLValueReference||||1.0|
FlagRValueReference||||1.0|
FlagIsOptimized||||1.0|
FlagIsEnumClass||||1.0|
FlagTypePassByValue||||1.0|
FlagTypePassByReference||||1.0|"""),
    "opencl.debuginfo.100.DebugBaseTypeAttributeEncoding": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7), """\
Unspecified||||1.0|
Address||||1.0|
Boolean||||1.0|
Float||||1.0|
Signed||||1.0|
SignedChar||||1.0|
Unsigned||||1.0|
UnsignedChar||||1.0|"""),
    "opencl.debuginfo.100.DebugCompositeType": ("ValueEnum", "", (0, 1, 2), """\
Class||||1.0|
Structure||||1.0|
Union||||1.0|"""),
    "opencl.debuginfo.100.DebugTypeQualifier": ("ValueEnum", "", (0, 1, 2, 3), """\
ConstType||||1.0|
VolatileType||||1.0|
RestrictType||||1.0|
AtomicType||||1.0|"""),
    "opencl.debuginfo.100.DebugOperation": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8, 9), """\
Deref||||1.0|
Plus||||1.0|
Minus||||1.0|
PlusUconst|LiteralInteger::|||1.0|
BitPiece|LiteralInteger::;LiteralInteger::|||1.0|
Swap||||1.0|
Xderef||||1.0|
StackValue||||1.0|
Constu|LiteralInteger::|||1.0|
Fragment|LiteralInteger::;LiteralInteger::|||1.0|"""),
    "opencl.debuginfo.100.DebugImportedEntity": ("ValueEnum", "", (0, 1), """\
ImportedModule||||1.0|
ImportedDeclaration||||1.0|"""),
    "debuginfo.DebugInfoFlags": ("BitEnum", "", (0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192), """\
None||||1.0|
FlagIsProtected||||1.0|
FlagIsPrivate||||1.0|
FlagIsPublic||||1.0|
FlagIsLocal||||1.0|
FlagIsDefinition||||1.0|
FlagFwdDecl||||1.0|
FlagArtificial||||1.0|
FlagExplicit||||1.0|
FlagPrototyped||||1.0|
FlagObjectPointer||||1.0|
FlagStaticMember||||1.0|
FlagIndirectVariable||||1.0|
FlagLValueReference||||1.0|
FlagRValueReference||||1.0|
FlagIsOptimized||||1.0|"""),
    "debuginfo.DebugBaseTypeAttributeEncoding": ("ValueEnum", "", (0, 1, 2, 4, 5, 6, 7, 8), """\
Unspecified||||1.0|
Address||||1.0|
Boolean||||1.0|
Float||||1.0|
Signed||||1.0|
SignedChar||||1.0|
Unsigned||||1.0|
UnsignedChar||||1.0|"""),
    "debuginfo.DebugCompositeType": ("ValueEnum", "", (0, 1, 2), """\
Class||||1.0|
Structure||||1.0|
Union||||1.0|"""),
    "debuginfo.DebugTypeQualifier": ("ValueEnum", "", (0, 1, 2), """\
ConstType||||1.0|
VolatileType||||1.0|
RestrictType||||1.0|"""),
    "debuginfo.DebugOperation": ("ValueEnum", "", (0, 1, 2, 3, 4, 5, 6, 7, 8), """\
Deref||||1.0|
Plus||||1.0|
Minus||||1.0|
PlusUconst|LiteralInteger::|||1.0|
BitPiece|LiteralInteger::;LiteralInteger::|||1.0|
Swap||||1.0|
Xderef||||1.0|
StackValue||||1.0|
Constu|LiteralInteger::|||1.0|"""),
    "nonsemantic.clspvreflection.KernelPropertyFlags": ("BitEnum", "", (0, 1), """\
None||||1.0|
MayUsePrintf||||1.0|"""),
}
