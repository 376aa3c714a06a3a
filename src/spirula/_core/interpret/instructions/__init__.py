"""What the interpreter does for each family of instructions."""
