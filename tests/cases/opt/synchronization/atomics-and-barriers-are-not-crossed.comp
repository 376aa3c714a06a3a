// count: 3 OpLoad %uint %cell
// count: 2 OpStore %cell
// contains: OpAtomicIAdd
shared uint cell;
void main() {
    cell = 1;
    atomicAdd(cell, 2);
    io[0] = cell;
    barrier();
    io[1] = cell;
    cell = 5;
    memoryBarrierShared();
    io[2] = cell;
}
