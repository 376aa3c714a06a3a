// options: {"inline": "none"}
// count: 1 OpFunctionParameter
// lacks: OpReturnValue|%pure
uint pure(uint n) { return n * n; }
uint put(uint slot, uint unused, uint always) { io[slot] = always; return slot; }
void main() {
    put(io[0], pure(io[1]), 8);
    put(io[2], io[3], 8);
}
