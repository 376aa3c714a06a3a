import struct
import subprocess
from array import array

import pytest

import spirula
from spirula import InputError
from spirula._core.pipeline.boundary import MAX_INPUT_BYTES
from support import oracles
from support.commands import spirula as command

TEXT = """; Version: 1.3
OpCapability Shader ; größe
OpMemoryModel Logical GLSL450
OpSourceExtension "two
lines"
OpName %size "größe 色"
%size = OpTypeInt 32 0
"""
BINARY = oracles.assemble(TEXT, "spv1.3")
WORDS = struct.unpack(f"<{len(BINARY) // 4}I", BINARY)
SHADER = "#version 450\nvoid main() {}\n"


def big_endian(binary):
    words = array("I", binary)
    words.byteswap()
    return words.tobytes()


FORMS = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "powershell": b"\xff\xfe" + TEXT.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": b"\xfe\xff" + TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "tabs": TEXT.replace(" = ", "\t=\t").replace("\nOp", "\n\tOp").encode(),
    "non-ascii-id": TEXT.replace("%size", "%größe").encode(),
    "big-endian": big_endian(BINARY),
    "glslc-c": ("{" + ",\n".join(f"{word:#010x}" for word in WORDS) + "}\n").encode(),
    "bare-words": " ".join(f"{word:08X}" for word in WORDS).encode(),
    "decimal-array": f"/* 0x07230203 */ uint32_t code[{len(WORDS)}] = {{{'u, '.join(map(str, WORDS))}u}};".encode(),
    "xxd-i": f"unsigned char a[] = {{ {', '.join(f'{b:#04x}' for b in BINARY)} }};\nunsigned int n = 9;".encode(),
    "bare-bytes": BINARY.hex(" ").encode(),
    "big-endian-bytes": big_endian(BINARY).hex(" ").encode(),
    "rust": f"const CODE: &[u32] = &[{', '.join(map(hex, WORDS))},];".encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_module(form, tmp_path):
    path = tmp_path / "mein Schatten é.txt"
    path.write_bytes(FORMS[form])
    assert spirula.assemble(path) == spirula.assemble(FORMS[form]) == BINARY
    assert command("dis", path).out == oracles.disassemble(BINARY)


@pytest.mark.parametrize("flags", [["-x"], ["--vn", "code"]])
def test_glslang_s_arrays(flags, tmp_path):
    (tmp_path / "a.comp").write_text(SHADER)
    for extra in (["-o", "a.spv"], [*flags, "-o", "a.h"]):
        subprocess.run([oracles.tool("glslang"), "-V", "a.comp", *extra], cwd=tmp_path, check=True, capture_output=True)
    assert spirula.assemble(tmp_path / "a.h") == (tmp_path / "a.spv").read_bytes()


def test_outside_as_the_header_s_version_wins():
    assert "Version: 1.3" in spirula.disassemble(TEXT, target_env="vulkan1.3")
    assert "Version: 1.5" in spirula.disassemble(TEXT.replace("Version", ""), target_env="vulkan1.2")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b"// A shader\n" + SHADER.encode(), "GLSL source"),
        (SHADER.encode("utf-16"), "GLSL source"),
        (b"float4 main() : SV_Target { return 0; }", "HLSL"),
        (b"[numthreads(1, 1, 1)] void main() {}", "HLSL"),
        (b"@compute @workgroup_size(1) fn main() {}", "WGSL"),
        (b"DXBC" + bytes(28), "DXIL"),
        (b';\n; Input signature:\ntarget triple = "dxil-ms-dx"\n', "DXIL"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n", "git lfs pull"),
        (b"<!DOCTYPE html><html>", "web page"),
        (bytes(range(256)), "magic number"),
        (b"; OpCapability Shader\n", "nothing but comments"),
        (b"hello", "neither a binary"),
        (BINARY[:2], "truncated"),
        (BINARY[:16], "truncated"),
        (BINARY[:-1], "truncated"),
        (BINARY[:-4], "truncated"),
        (BINARY.decode("latin-1").encode("utf-16"), "PowerShell"),
        (TEXT.encode("utf-16-le"), "UTF-16"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
        (FORMS["glslc-c"][:-2], "no closing bracket"),
        (FORMS["glslc-c"] * 2, "more than one"),
        (FORMS["glslc-c"].replace(b"0x00070000", b"0x100070000"), "line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_gets_one_line_that_says_what_it_is(data, expected, tmp_path):
    source, output = tmp_path / "in.spv", tmp_path / "out.txt"
    source.write_bytes(data)
    output.write_text("as it was")
    outcome = command("dis", source, "-o", output)
    assert outcome.status == 1 and expected in outcome.err and outcome.err.count("\n") == 1
    assert output.read_text() == "as it was"


def test_a_file_past_the_limit_is_refused(tmp_path):
    with open(tmp_path / "huge.spv", "wb") as file:
        file.truncate(MAX_INPUT_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MiB"):
        spirula.disassemble(tmp_path / "huge.spv")
