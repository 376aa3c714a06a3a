"""Last touches that keep clear of valid forms which naga or SPIRV-Cross refuses."""
