// count: 2 OpU(Less|Greater)Than
// words: 5 9 7 3
void main() {
    if (io[0] >= io[1] || io[2] >= io[3]) io[4] = 1;
}
