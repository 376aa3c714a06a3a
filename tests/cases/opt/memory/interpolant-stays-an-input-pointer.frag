// contains: InterpolateAtSample %\w+ %\w+
// runs: no, because the interpreter has no samples
layout(location = 0) in vec4 shade[2];
layout(location = 0) out vec4 colour;
void main() { colour = vec4(interpolateAtSample(shade[1].y, 2)) + shade[1]; }
