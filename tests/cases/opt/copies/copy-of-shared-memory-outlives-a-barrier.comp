// After the barrier another invocation may have changed the original.
// contains: OpVariable \S+ Function
layout(local_size_x = 4) in;
shared uint cells[4];
void main() {
    uint me = gl_LocalInvocationIndex;
    cells[me] = me + 1;
    barrier();
    uint copy[4] = cells;
    barrier();
    uint next = copy[(me + 1) & 3];
    cells[me] = 0;
    io[me] = next;
}
