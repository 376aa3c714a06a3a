// One variable holds two copies in turn, of structs whose Booleans are stored as integers.
// env: vulkan1.0
// lacks: OpVariable \S+ Function
// buffer 0.0: 1 0
// buffer 0.1: 5 0 6 7 1 1 2 0
// expect 0.0: _ 62
struct Item { uint n; bool on; };
layout(binding = 1) buffer Table { Item first[2]; Item second[2]; };
void main() {
    Item copy[2] = first;
    Item a = copy[io[0]];
    copy = second;
    Item b = copy[io[0]];
    io[1] = (a.on ? a.n * 10 : 0) + (b.on ? 0 : b.n);
}
