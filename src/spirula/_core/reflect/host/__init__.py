"""Host types with the same bytes as a shader's blocks."""
