// options: {"spec": {"0": 0}}
// lacks: SpecId 0|OpIMul
// contains: SpecId 1
layout(constant_id = 0) const uint MODE = 1;
layout(constant_id = 1) const uint STEP = 4;
const uint SIZE = MODE + 2;
shared uint cells[SIZE];
void main() {
    cells[io[1]] = STEP;
    if (SIZE > 2) io[0] *= io[2];
    io[3] = cells[io[3]];
}
