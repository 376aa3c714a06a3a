// lacks: OpCompositeInsert|OpCompositeConstruct|OpCompositeExtract
// count: 1 OpVectorShuffle
layout(binding = 1) buffer Vectors { uvec4 a, b, c; };
void main() {
    uvec4 v = a.wzyx.yxwz, w = b;
    v.x = w.y;
    c = uvec4(v.xy, w.zw.yx);
}
