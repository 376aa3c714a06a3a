"""Valid modules, each with the changes of a few words that break one rule. spirv-val agrees about all of them.

`probes.outline` describes the notation. These are the cases of rules that would take a long module each in `rules`.
"""

import pytest

import spirula
from spirula._core.validate.families import every_family
from support import oracles
from support.mutation.probes.outline import module
from support.mutation.probes.zoo import cell, number, pointer, variable

WARNINGS = {rule.name for family in every_family() for rule in family.rules if rule.spec_only}
ZERO, ONE, TWO, THREE = map(number, range(4))
TILE = "<OpTypeImage <f32> TileImageDataEXT 0 0 0 2 Unknown>"
B_MATRIX = f"<OpTypeCooperativeMatrixKHR <f32> {THREE} {number(16)} {number(16)} {ONE}>"
WEIGHTS = f"<OpLoad <combined> {variable('UniformConstant', '<combined>', ' @DescriptorSet 0 @Binding 0 @Restrict')}>"
MESH_BLOCK = "<OpTypeStruct <u32> @Block @0 BuiltIn PrimitiveId @0 PerPrimitiveEXT>"
BLOCKS = f"<OpTypeArray <block> {TWO}>"
BUFFERS = variable("StorageBuffer", BLOCKS)
COMPARISON = f"OpPtrEqual <bool> {cell('StorageBuffer', '<f32>')} {cell('StorageBuffer', '<f32>', '#1')}"
CAPTURED = "<OpTypeStruct <f32> <u32> @Block @0 Offset 0 @1 Offset 4 @1 XfbBuffer 0 @1 Stream 0>"
MODULES = {
    "matrices of NV": (
        {"body": "%r = OpFAdd <matrix-nv> <OpUndef <matrix-nv>> <OpUndef <matrix-nv>>"},
        [("cooperative-matrix-type", "OpFAdd", "OpFMul")],
    ),
    "matrix product": (
        {"body": "%r = OpCooperativeMatrixMulAddKHR <matrix-c> <OpUndef <matrix-a>> <OpUndef <matrix-b>> "
                 "<OpUndef <matrix-c>>"},
        [("cooperative-matrix-shape", "<matrix-a>", "<matrix-b>")],
    ),
    "transposition": (
        {"body": f"%r = OpCooperativeMatrixTransposeNV {B_MATRIX} <OpUndef <matrix-c>>"},
        [("cooperative-matrix-shape", f"{ONE}>", f"{ZERO}>")],
    ),
    "mixed dot product": (
        {"body": "%r = OpFDot4MixAcc32VALVE <f32> <OpUndef <v4f8>> <OpUndef <v4f8>> <OpUndef <f32>>"},
        [("mixed-dot-product+strict-operand", "v4f8", "v2f8"),
         ("strict-operand", "<v4f8>", "<OpTypeVector <OpTypeFloat 8 MXInt8EXT> 4>"),
         ("strict-operand", "<v4f8>", "<OpTypeVector <OpTypeFloat 8 Float8UnsignedE8M0EXT> 4>")],
    ),
    "weights": (
        {"body": f"%r = OpImageSampleExplicitLod <v4f32> {WEIGHTS} <OpUndef <v2f32>> Lod <OpUndef <f32>>",
         "capabilities": "TextureSampleWeightedQCOM", "env": "spv1.5"},
        [("processing-texture-use", "Restrict", "WeightTextureQCOM")],
    ),
    "sub-array": (
        {"body": f"%r = OpExtractSubArrayQCOM <floats> <OpUndef <floats>> {ZERO}"},
        [("strict-operand", ZERO, ONE)],
    ),
    "tile image": (
        {"body": f"%r = OpColorAttachmentReadEXT <v4f32> <OpLoad {TILE} {variable('TileImageEXT', TILE)}>",
         "model": "Fragment"},
        [("texel-type", "<v4f32>", "<v4u32>"), ("image-type", "DataEXT 0", "DataEXT 1")],
    ),
    "raw chain": (
        {"body": f"%r = OpRawAccessChainNV {pointer('StorageBuffer', '<f32>')} {variable('StorageBuffer', '<block>')} "
                 f"{number(4)} {ZERO} {ZERO} RobustnessPerElementNV"},
        [("raw-access-chain", "RobustnessPerElementNV", "RobustnessPerComponentNV|RobustnessPerElementNV")],
    ),
    "expectation": (
        {"body": "%r = OpExpectKHR <u32> <OpUndef <u32>> <OpUndef <u32>>"}, [("hint-type", "u32", "f32")],
    ),
    "abort": (
        {"end": "OpAbortKHR <laid-out> <OpUndef <laid-out>>"},
        [("abort-message", "<laid-out>", "<bool>"), ("layout-missing", "<laid-out>", "<pair>"),
         ("abort-message", "KHR <laid-out>", f"KHR {ONE}")],
    ),
    "half vector atomic": (
        {"body": f"%r = OpAtomicExchange <v2f16> {cell('Workgroup', '<v2f16>')} {TWO} {ZERO} <OpUndef <v2f16>>",
         "capabilities": "AtomicFloat16VectorNV"},
        [("atomic-type", "v2f16", "v3f16")],
    ),
    "variable pointers": (
        {"body": f"%r = {COMPARISON}", "capabilities": "VariablePointers"},
        [("pointer-comparison", cell("StorageBuffer", "<f32>", "#1"), cell("StorageBuffer", "<u32>")),
         ("variable-pointer-target", COMPARISON,
          f"OpSelect {pointer('StorageBuffer', BLOCKS)} <OpUndef <bool>> {BUFFERS} {BUFFERS}")],
    ),
    "fast math": (
        {"modes": f"LocalSize 1 1 1;FPFastMathDefault <f32> {number(0x70000)}"},
        [("fast-math-default", str(0x70000), str(0x40000)),
         ("fast-math-default", ";FP", ";SignedZeroInfNanPreserve 32;FP")],
    ),
    "derivative groups": (
        {"modes": "LocalSize 4 1 1;DerivativeGroupLinearKHR"}, [("workgroup-size", "4 1 1", "3 1 1")],
    ),
    "overridden size": (
        {"modes": "LocalSize 1 0 1", "uses": f"<OpConstantComposite <v3u32> {TWO} {ONE} {ONE} @BuiltIn WorkgroupSize>"},
        [("workgroup-size", TWO, ZERO)],
    ),
    "tile shading": (
        {"modes": "TileShadingRateQCOM 2 2 1", "model": "GLCompute"},
        [("mode-choice", "GLCompute", "Fragment")],
    ),
    "long vector": (
        {"uses": "<OpTypeVectorIdEXT <f32> <OpConstant <u32> 4>>"},
        [("cooperative-type", "<u32> 4", "<u64> 4")],
    ),
    "forward pointer": (
        {"types": "OpTypeForwardPointer %p PhysicalStorageBuffer\n%p = OpTypePointer PhysicalStorageBuffer <pair>"},
        [("forward-pointer+capability-environment", "PhysicalStorageBuffer", "StorageBuffer")],
    ),
    "mesh built-ins": (
        {"uses": f"<OpCopyObject {pointer('Output', 'HELD')} {variable('Output', 'HELD', '')}>".replace(
            "HELD", f"<OpTypeArray {MESH_BLOCK} {THREE}>"), "model": "MeshEXT"},
        [("built-in-type", " @Block", ""),
         ("built-in-type+mesh-interface", f"<OpTypeArray {MESH_BLOCK} {THREE}>", MESH_BLOCK)],
    ),
    "transform feedback": (
        {"uses": variable("Output", CAPTURED, " @Location 0 @XfbBuffer 0 @XfbStride 16"), "model": "Geometry"},
        [("feedback-agreement", "@1 XfbBuffer 0", "@1 XfbBuffer 1"), ("feedback-agreement", "Stream 0", "Stream 1"),
         ("feedback-offset", "<u32> @B", "<u16> @B")],
    ),
    "struct of descriptors": (
        {"uses": "<OpTypeStruct <sampler> <texture>>", "capabilities": "DescriptorHeapEXT"},
        [("opaque-member", "<texture>", "<combined>")],
    ),
    "rounding": (
        {"body": f"OpStore {cell('StorageBuffer', '<f16>')} <OpFConvert <f16> <OpUndef <f32>> @FPRoundingMode RTE>",
         "capabilities": "StorageBuffer16BitAccess"},
        [("rounding-mode", "RTE", "RTP")],
    ),
    "packed dot product": (
        {"body": f"%r = OpUDot <u32> {ONE} {ONE} PackedVectorFormat4x8Bit",
         "capabilities": "DotProductInput4x8BitPacked"},
        [("integer-dot-product", " PackedVectorFormat4x8Bit", "")],
    ),
    "pipes": (
        {"body": f"%r = OpReadPipe <u32> <OpUndef <pipe>> <OpUndef <to-generic>> {ONE} {ONE}", "env": "opencl2.2"},
        [("kernel-operand", "<pipe>", "<out-pipe>")],
    ),
    "lifetime": (
        {"body": f"OpLifetimeStart {variable('Function', '<u32>')} 0", "env": "spv1.5", "model": "Kernel"},
        [("logical-pointer", "Kernel", "GLCompute")],
    ),
    "subgroup scope": (
        {"body": f"OpMemoryBarrier {TWO} {number(0x48)}", "env": "vulkan1.0"}, [("memory-scope", TWO, THREE)],
    ),
}  # fmt: skip


def made(parts, old="", new=""):
    parts = {key: text.replace(old, new) for key, text in parts.items()}
    env = parts.pop("env", "vulkan1.3")
    modes = parts.pop("modes").split(";") if "modes" in parts else None
    return module(lambda name, options: env if name == "env" else options[0], modes=modes, **parts)


def rules_broken_by(case):
    verdict = spirula.validate(case.binary, target_env=case.env)
    return {each.rule for each in verdict.errors + verdict.warnings}, oracles.validate(case.binary, case.env)


@pytest.mark.parametrize("name", MODULES)
def test_module_is_valid(name):
    assert rules_broken_by(made(MODULES[name][0])) == (set(), None)


@pytest.mark.parametrize(
    ("name", "rule", "old", "new"),
    [pytest.param(name, *change, id=name) for name, (_, changes) in MODULES.items() for change in changes],
)
def test_change_breaks_its_rule(name, rule, old, new):
    found, peer = rules_broken_by(made(MODULES[name][0], old, new))
    assert found == set(rule.split("+")), peer
    assert (peer is None) == (found <= WARNINGS), peer
