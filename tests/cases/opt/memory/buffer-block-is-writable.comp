// Before SPIR-V 1.3 a storage buffer is in the Uniform class, which must not be taken for read-only.
// env: vulkan1.0
// contains: BufferBlock
// count: 3 OpLoad
void main() {
    uint before = io[1];
    io[io[3]] = 40;
    io[2] = before + io[1];
}
