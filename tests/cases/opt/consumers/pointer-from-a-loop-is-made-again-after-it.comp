// Both accesses could share the loop's pointer, but naga can't carry one out of a loop.
// options: {"level": "Os"}
// count: 3 OpAccessChain
// words: 1 30
void main() {
    uint at = io[0], i = 0;
    while (i * i < io[at]) i++;
    io[at] = i;
}
