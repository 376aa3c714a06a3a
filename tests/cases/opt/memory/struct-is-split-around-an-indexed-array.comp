// The array must stay in memory, but its siblings go free.
// lacks: OpVariable %_ptr_Function_Record
// count: 1 OpVariable \S+ Function
struct Record { uint head; uint table[4]; vec2 tail; };
void main() {
    Record r = Record(io[0], uint[](io[1], io[2], io[3], io[4]), vec2(io[5]));
    r.table[io[1]] += r.head;
    io[6] = r.table[io[3]] + uint(r.tail.y);
}
