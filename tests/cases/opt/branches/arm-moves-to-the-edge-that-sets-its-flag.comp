// One edge sets the flag, so the second `if` needs no test.
// never: OpPhi %bool
// count: 2 OpBranchConditional
void main() {
    bool ok = false;
    if (io[0] > 1) { io[8] = 1; if (io[1] > 0) { io[9] = 2; ok = true; } }
    if (ok) io[10] = 3;
}
