"""Making a front end's output legal SPIR-V without inlining. docs/legalize.md describes the method."""
