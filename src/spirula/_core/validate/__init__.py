"""The rules of SPIR-V and of its environments."""
