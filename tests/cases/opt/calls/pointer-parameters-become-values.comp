// options: {"inline": "none"}
// lacks: _ptr_Function
// count: 2 OpFunctionCall
uint advance(uint by, inout uint state, out vec2 position) {
    state = state * 5 + by;
    position = vec2(state, by);
    return state >> 1;
}
void main() {
    uint state = io[0];
    vec2 position;
    io[1] = advance(io[2], state, position);
    io[2] = advance(uint(position.x), state, position) + state + uint(position.y);
}
