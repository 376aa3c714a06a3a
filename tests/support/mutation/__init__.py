"""Changes one thing in a valid module and compares our verdict with spirv-val's."""
