// Each would be in scratch memory. One is read through a signed index, and one is filled by a loop that tests last.
// words: 5 70 9
// lacks: OpVariable \S+ Function
// never: OpLoopMerge
void main() {
    uint scale = io[2], halves[80];
    uvec4 rows[16];
    for (int j = 0; j < 80; j++) halves[j] = io[j / 8] + j;
    uint k = 0;
    do rows[k] = uvec4(k, k * scale, 1, 2); while (++k < 16);
    io[3] = halves[io[1]] + 100 * rows[int(io[0])].y;
}
