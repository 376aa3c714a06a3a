#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 unusedIncoming;
layout(location = 1) rayPayloadEXT vec4 unusedOutgoing;
layout(location = 2) callableDataEXT vec4 unusedCallable;
hitAttributeEXT vec2 unusedAttribute;
layout(shaderRecordEXT) buffer Record { vec4 x; } unusedRecord;
layout(binding = 0) uniform accelerationStructureEXT unusedScene;
void main() {}
