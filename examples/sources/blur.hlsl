// A three-tap blur. Keeping a buffer in a struct and passing it around is ordinary HLSL, and illegal SPIR-V.

struct Extent {
    uint width;
};

[[vk::push_constant]] Extent extent;
[[vk::binding(0, 0)]] StructuredBuffer<float> source;
[[vk::binding(1, 0)]] RWStructuredBuffer<float> target;

struct Row {
    StructuredBuffer<float> texels;
    uint start;
};

float texel(Row row, int x) {
    return row.texels[row.start + clamp(x, 0, int(extent.width) - 1)];
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    if (id.x >= extent.width) return;
    Row row;
    row.texels = source;
    row.start = id.y * extent.width;
    int x = id.x;
    target[row.start + x] = 0.25 * texel(row, x - 1) + 0.5 * texel(row, x) + 0.25 * texel(row, x + 1);
}
