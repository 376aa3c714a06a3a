// The loads of components become extracts, which a driver may still keep at half precision.
// count: 7 RelaxedPrecision
// count: 2 OpCompositeExtract
layout(location = 0) in mediump vec4 tint;
layout(location = 0) out mediump float a;
layout(location = 1) out mediump float b;
void main() {
    a = tint.y;
    mediump vec4 squared = tint * tint;
    b = squared.z;
}
