#version 460
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const uint unusedLength = 8;
shared float unusedShared[unusedLength];
layout(binding = 0) buffer Unused { uint words[]; } unusedBuffer;
void main() {}
