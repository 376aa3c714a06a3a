"""The operand and result rules of instructions, one class of instruction a file."""
