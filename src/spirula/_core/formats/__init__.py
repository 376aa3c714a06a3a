"""SPIR-V as binary and as assembly text, both ways."""
