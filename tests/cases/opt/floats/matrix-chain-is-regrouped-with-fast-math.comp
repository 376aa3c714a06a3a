// Two products with a vector cost less than one of two matrices. The matrices aren't square, so the types must follow.
// options: {"fast_math": true}
// lacks: OpMatrixTimesMatrix
void main() {
    mat3x2 a = mat3x2(io[0], io[1], io[2], io[3], io[4], io[5]);
    mat4x3 b = mat4x3(io[6], io[7], io[0], io[1], io[2], io[3], io[4], io[5], io[6], io[7], io[1], io[2]);
    vec2 r = a * b * vec4(io[3], io[4], io[5], io[6]);
    io[14] = uint(r.x);
    io[15] = uint(r.y);
}
