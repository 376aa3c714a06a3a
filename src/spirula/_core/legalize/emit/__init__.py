"""Writing legal functions from what tracing found."""
