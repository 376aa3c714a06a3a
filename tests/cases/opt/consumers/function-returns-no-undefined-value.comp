// SPIRV-Cross would leave the function without a return.
// options: {"inline": "none"}
// runs: no, because the result is undefined
// never: OpUndef
uint unset() {
    uint result;
    io[0] += 1;
    return result;
}
void main() { io[1] = unset(); }
