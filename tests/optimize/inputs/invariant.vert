#version 450
// Without -DCOLOR this is a depth pass, and with it the colour pass. With invariant.frag, both must draw the same bits.
invariant gl_Position;
layout(location = 0) invariant flat out vec4 seen;
layout(location = 1) out vec4 shadow;
vec4 project(vec3 p, float fov) {
  vec3 forward = normalize(vec3(0, -fov, 3));
  vec3 up = cross(vec3(1, 0, 0), forward);
  p.x += 0.1 * p.y * p.y - 0.3 * p.z * p.x;
  p.z += 0.2 * p.x * p.y + 0.01 * p.y;
  p.y -= 0.05 * p.x * p.x + 0.02 * p.z * p.z;
  vec3 v = vec3(p.x, dot(p, up), dot(p, forward));
  return vec4(v.xy / tan(fov * 0.5), v.z * 1.001 - 0.1, v.z);
}
void main() {
  vec3 p = vec3(gl_VertexIndex % 3 == 1, gl_VertexIndex % 3 == 2, 2) - 0.37;
  seen = gl_Position = project(p, 1.1);
#ifdef COLOR
  shadow = project(p, 0.7);
#endif
}
