"""A build report with a bit of everything, for the tests that read it and those that render it."""

from support import cases, oracles
from support.commands import spirula

MARKUP = """</pre></title><img src=x onerror='document.title="ran"'><script>document.title="ran"</script>"""
SHADER = """#version 450
layout(local_size_x = 8) in;
struct Lens { float focus; vec2 shift; };
layout(binding = 0, std140) uniform Camera { float gain; vec3 eye; Lens lens; float taps[2]; mat4 view; } camera;
layout(binding = 1) buffer Data { float values[]; } data;
float shade(float x) { return x * camera.gain + camera.lens.shift.x; }
void main() { data.values[0] = shade(data.values[1]) + camera.view[0][0]; }
"""
# By the std140 rules.
CAMERA_MAP = [
    ("used", "gain float: 4 bytes at offset 0"),
    ("padding", "padding: 12 bytes at offset 4"),
    ("unused", "eye float3: 12 bytes at offset 16, unused"),
    ("padding", "padding: 4 bytes at offset 28"),
    ("unused", "lens.focus float: 4 bytes at offset 32, unused"),
    ("padding", "padding: 4 bytes at offset 36"),
    ("used", "lens.shift float2: 8 bytes at offset 40"),
    ("unused", "taps[0] float: 4 bytes at offset 48, unused"),
    ("padding", "padding: 12 bytes at offset 52"),
    ("unused", "taps[1] float: 4 bytes at offset 64, unused"),
    ("padding", "padding: 12 bytes at offset 68"),
    ("used", "view 4 \N{MULTIPLICATION SIGN} float4: 64 bytes at offset 80"),
]


def write_report(folder):
    plain = oracles.glslang(SHADER)
    text = oracles.disassemble(plain)
    for name in ("main", "camera", "gain", "shade(f1;"):
        text = text.replace(f'"{name}"', '"' + MARKUP.replace('"', '\\"') + '\x1b[2J"')
    modules = {
        "a-layout": plain,
        "b-<b>names": oracles.assemble(text, "vulkan1.2"),
        "c-illegal": cases.named("legalize/overlapping-arguments-to-dont-inline").module,
        "d-broken": plain[:-2],
    }
    (folder / "in").mkdir(exist_ok=True)
    for name, module in modules.items():
        (folder / "in" / f"{name}.spv").write_bytes(module)
    done = spirula("build", folder / "in", "-o", folder / "out", "--report", folder / "report.html")
    assert done.status == 1
    assert "1 failed" in done.err
    return folder / "report.html"
