"""On some real shaders glslang and RADV allocate until the machine has nothing left."""

import resource

MEMORY_LIMIT = 1 << 30  # bytes of address space


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
