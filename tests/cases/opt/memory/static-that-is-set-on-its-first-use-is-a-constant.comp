// DXC writes a function's `static` so. Neither it nor its flag need go round the loop.
// count: 1 OpPhi
// words: 4 1 7 9
uint scale;
bool is_set = false;
void main() {
    for (uint i = 1; i < io[0]; i++) {
        if (io[i] > 3) {
            if (!is_set) { scale = 5; is_set = true; }
            io[i] *= scale;
        }
    }
}
