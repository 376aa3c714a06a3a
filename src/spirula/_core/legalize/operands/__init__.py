"""Making constants of the operands that must be constants."""
