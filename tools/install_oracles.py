"""Install the tests' oracles from conda-forge: install_oracles.py PREFIX"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

ORACLES = ["spirv-tools ==2026.4", "glslang ==16.6.0", "mesa-lavapipe ==26.2.3", "libvulkan-loader ==1.4.357.0"]


async def install_oracles(prefix: Path) -> None:
    records = await solve(["conda-forge"], ORACLES, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(install_oracles(Path(sys.argv[1]).absolute()))
    # Rattler's threads can outlive the interpreter's shutdown and crash it.
    os._exit(0)
