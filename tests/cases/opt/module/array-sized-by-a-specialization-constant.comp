// contains: OpTypeArray %uint %N
layout(constant_id = 0) const int N = 3;
struct Box { uint cells[N]; uint tag; };
uint last(inout uint cells[N]) { cells[0] += 1; return cells[N - 1] + cells[2]; }
void main() {
    Box box;
    box.tag = 1;
    for (int i = 0; i < N; i++) box.cells[i] = io[i];
    io[0] = last(box.cells) + last(box.cells) + box.cells[0] + box.tag;
}
