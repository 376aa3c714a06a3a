// A vertex and a pixel shader in one file. The pixel shader never reads `fog`.
struct Light { float3 direction; float intensity; };
[[vk::binding(0, 0)]] cbuffer Frame { float4x4 view_projection; Light sun; float fog_density; };
[[vk::binding(0, 1)]] Texture2D<float4> albedo;
[[vk::binding(1, 1)]] SamplerState bilinear;
struct Object { float4x4 model; float4 tint; };
[[vk::push_constant]] Object object;

struct Varyings { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD; float fog : FOG; };

Varyings vs(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) {
    Varyings result;
    result.position = mul(view_projection, mul(object.model, float4(position, 1)));
    result.normal = mul((float3x3)object.model, normal);
    result.uv = uv;
    result.fog = exp(-fog_density * result.position.w);
    return result;
}

float4 ps(Varyings given) : SV_Target {
    float light = sun.intensity * saturate(dot(normalize(given.normal), sun.direction));
    return albedo.Sample(bilinear, given.uv) * object.tint * light;
}
