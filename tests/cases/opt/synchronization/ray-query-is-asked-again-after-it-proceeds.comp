// count: 2 OpRayQueryGetIntersectionTKHR
// runs: no, because the runner binds no acceleration structure
#extension GL_EXT_ray_query : require
layout(binding = 1) uniform accelerationStructureEXT scene;
float distance_of(rayQueryEXT query) { return rayQueryGetIntersectionTEXT(query, true); }
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 255, vec3(0), 0.0, vec3(1), 9.0);
    float before = distance_of(query);
    rayQueryProceedEXT(query);
    io[0] = uint(before + distance_of(query));
}
