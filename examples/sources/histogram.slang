// Counts colours by brightness, first within each workgroup and then overall.

interface IMetric {
    float measure(float3 color);
}

struct Luminance : IMetric {
    float measure(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }
}

static const uint BINS = 64;

[[vk::binding(0, 0)]] StructuredBuffer<float4> colors;
[[vk::binding(1, 0)]] RWStructuredBuffer<uint> histogram;
groupshared uint counts[BINS];

uint binOf<M : IMetric>(M metric, float3 color) {
    return min(uint(saturate(metric.measure(color)) * BINS), BINS - 1);
}

[shader("compute")]
[numthreads(BINS, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex, uniform uint count) {
    counts[lane] = 0;
    GroupMemoryBarrierWithGroupSync();
    Luminance luminance = {};
    if (id.x < count) InterlockedAdd(counts[binOf(luminance, colors[id.x].rgb)], 1);
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(histogram[lane], counts[lane]);
}
