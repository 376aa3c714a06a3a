// 300 * 300 is more than a half can hold.
// options: {"fast_math": true}
// count: 2 OpFMul
// runs: no, because the precision is the driver's choice
layout(binding = 1) buffer Data { mediump float x; };
void main() { x = x * 300.0 * 300.0; }
