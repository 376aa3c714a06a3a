"""Each probe by name, with its subjects."""

from support.mutation.probes import declarations, extensions, flows, instructions, zoo

_BUFFERS = ["Uniform", "StorageBuffer", "PushConstant", "Workgroup", "PhysicalStorageBuffer", "ShaderRecordBufferKHR"]
_STAGES = ["Vertex", "Fragment", "TessellationControl", "TessellationEvaluation", "Geometry", "MeshEXT", "MeshNV"]
_TENSOR_CONSTANTS = ["OpConstantComposite", "OpSpecConstantComposite", "OpConstantCompositeReplicateEXT"]
PROBES = {
    "capabilities": (declarations.capability, zoo.names("Capability")),
    "extensions": (declarations.extension, declarations.EXTENSIONS),
    "modes": (declarations.mode, zoo.names("ExecutionMode")),
    "decorations": (declarations.decorated, zoo.names("Decoration")),
    "built-ins": (declarations.built_in, zoo.names("BuiltIn")),
    "variables": (declarations.stored, zoo.names("StorageClass")),
    "interfaces": (declarations.interface, _STAGES),
    "layouts": (declarations.layout, _BUFFERS),
    "declarations": (instructions.declaration, instructions.DECLARATIONS),
    "operations": (instructions.operation, instructions.OPERATIONS),
    "specialized": (instructions.specialized, instructions.SPECIALIZED),
    "images": (instructions.image, instructions.IMAGES),
    "pointers": (flows.pointers, zoo.STORAGE_CLASSES[:11]),
    "heaps": (extensions.heap, ["ResourceHeapEXT", "SamplerHeapEXT"]),
    "meshes": (extensions.mesh_output, list(extensions.MESH_BUILT_INS)),
    "tensors": (extensions.tensor_constant, _TENSOR_CONSTANTS),
    "graphs": (flows.graph, list("234567")),
}
