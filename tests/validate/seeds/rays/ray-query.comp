// env: vulkan1.2
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing_position_fetch : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Data { vec3 v; uint u; } data;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0u, 255u, data.v, 0.0, vec3(1.0), 9.0);
    while (rayQueryProceedEXT(query)) {
        if (rayQueryGetIntersectionCandidateAABBOpaqueEXT(query)) rayQueryGenerateIntersectionEXT(query, 1.0);
        if (rayQueryGetIntersectionFrontFaceEXT(query, false)) rayQueryConfirmIntersectionEXT(query);
    }
    rayQueryTerminateEXT(query);
    vec3 corners[3];
    rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, corners);
    data.u = rayQueryGetIntersectionTypeEXT(query, true) + rayQueryGetRayFlagsEXT(query)
        + rayQueryGetIntersectionInstanceIdEXT(query, true);
    data.v = rayQueryGetWorldRayOriginEXT(query) * rayQueryGetRayTMinEXT(query) * rayQueryGetIntersectionTEXT(query, true)
        + rayQueryGetIntersectionObjectToWorldEXT(query, true) * rayQueryGetIntersectionBarycentricsEXT(query, true).xyxy
        + rayQueryGetIntersectionObjectRayOriginEXT(query, true);
}
