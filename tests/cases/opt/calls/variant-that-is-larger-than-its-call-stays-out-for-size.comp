// With its constants, each call would still leave a shift, a mask and a sum.
// options: {"level": "Os"}
// count: 8 OpFunctionCall
// words: 305419896
uint field(uint word, uint start, uint count) {
    return ((word >> start) & ((1u << count) - 1u)) + start;
}
void main() {
    uint word = io[0];
    io[1] = field(word, 1, 3) ^ field(word, 4, 2) ^ field(word, 6, 5) ^ field(word, 11, 4);
    io[2] = field(word, 15, 3) ^ field(word, 18, 2) ^ field(word, 20, 5) ^ field(word, 25, 4);
}
