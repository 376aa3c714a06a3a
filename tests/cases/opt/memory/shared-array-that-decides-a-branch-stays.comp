// contains: OpVariable \S+ Workgroup
// never: %echo
// buffer 0.0: 0
// expect 0.0: 7
layout(local_size_x = 2) in;
shared uint votes[2];
shared uint echo[2];
void main() {
    uint me = gl_LocalInvocationIndex;
    votes[me] = me;
    echo[me] = me;
    barrier();
    if (echo[1 - me] == 1) echo[me] += votes[me];
    if (votes[1 - me] == 1) io[0] = 7;
}
