// contains: OpMemberDecorate %Record 1 Offset 16\n(.*\n)*OpMemberDecorate %Record 2 Offset 32
layout(binding = 1) buffer Record { uint first; vec4 unused; uint last; };
void main() { last = first; }
