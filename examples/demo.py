"""Build the example shaders into a folder, and show what was fixed, the sizes and the interfaces: demo.py FOLDER"""

import os
import shutil
import sys
import textwrap
from pathlib import Path

import spirula

SHADERS = Path(__file__).with_name("shaders")
ENV = "vulkan1.2"


def build_and_show(source: Path, folder: Path) -> None:
    before = spirula.assemble(source, target_env=ENV)
    built = spirula.build(before, target_env=ENV)
    (folder / f"{source.stem}.spv").write_bytes(built.binary)
    (folder / f"{source.stem}.json").write_text(built.reflection.to_json(), encoding="utf-8")

    print(f"{source.stem}: {len(before):,} -> {len(built.binary):,} bytes ({len(built.binary) / len(before) - 1:+.0%})")
    for error in spirula.validate(before, target_env=ENV).errors[:1]:
        print(f"    was illegal: {error.message}")
    for change in dict.fromkeys(built.changes):
        print(f"    fixed: {change}")
    print(textwrap.indent(f"\n{str(built.reflection).rstrip()}\n", "    "))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted(SHADERS.glob("*.spvasm")):
        build_and_show(source, folder)
    print(f"The modules and their JSON are in {folder}. The command for the same job is")
    program = "spirula" if shutil.which("spirula") else os.path.relpath(Path(sys.executable).with_name("spirula"))
    print(f"    {program} build --explain --target-env {ENV} examples/shaders -o {folder}")


if __name__ == "__main__":
    main()
