"""The in-memory form of a module.

The rules of the IR:

- Types, constants, variables, labels and instructions are all `Inst`s, and operands point at them. Literals are
  `Inst`s too, shared and without ids. Only the writer gives out ids.
- A type is its identity. Structs and arrays are never looked up or merged by shape.
- Names, decorations and source locations hang on what they describe; there are no instructions for them. They
  are immutable, and held in tuples, so copies share them.
- A value is replaced by leaving a forwarding pointer (`replace_with`, `delete`). `Function.sweep` then updates the
  operands and drops the dead instructions. Between passes nothing is forwarded.
- `inst.block` is the block that lists the instruction, or None at module scope. Whoever moves one sets it.
- In a block, phis come first (variables, in the entry block), then the body, the merge if any, and the terminator.
- `Module.globals` may be in any order: the writer puts each one after those that it uses.

`print` shows an instruction, a block, a function or a module as assembly (`printing.py`).
"""
