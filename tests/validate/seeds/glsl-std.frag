// env: vulkan1.0
#version 460
layout(location = 0) in vec4 v;
layout(location = 1) flat in ivec2 i;
layout(location = 2) flat in double d;
layout(location = 0) out vec4 color;
void main() {
    vec4 whole;
    ivec4 exponent;
    uvec2 u = clamp(min(uvec2(i), 4u), 1u, 2u);
    vec4 a = round(v) + sin(v) + atan(v, v) + pow(v, v) + sqrt(v) + clamp(v, v, v) + mix(v, v, v) + step(v, v);
    a += smoothstep(v, v, v) + fma(v, v, v) + modf(v, whole) + frexp(v, exponent) + ldexp(v, exponent) + exp2(v);
    a += normalize(v) + faceforward(v, v, v) + reflect(v, v) + refract(v, v, v.x) + length(v) + distance(v, a);
    a.xyz += cross(v.xyz, a.xyz) + determinant(inverse(mat2(v))) + float(abs(d));
    a += unpackUnorm4x8(packSnorm4x8(v)) + unpackHalf2x16(packUnorm2x16(v.xy)).xyxy;
    u += unpackDouble2x32(packDouble2x32(u)) + findLSB(u) + findMSB(u) + findMSB(abs(i)) + sign(max(i, i));
    a += interpolateAtCentroid(v) + interpolateAtSample(v, i.x) + interpolateAtOffset(v, a.xy);
    color = dFdx(a) + dFdyFine(a) + fwidthCoarse(a.x) + u.x;
    if (a.x < 0.0) discard;
}
