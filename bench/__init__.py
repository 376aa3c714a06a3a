"""Spirula beside SPIRV-Tools in one run. docs/benchmarks.md describes the method."""
