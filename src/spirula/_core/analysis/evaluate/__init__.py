"""The one definition of each pure operation, shared by the folder, reflection, the validator and the interpreter.

`values` says how values are held, `operations` evaluates an instruction, `constants` goes between constant
instructions and values, and `specialization` reads the user's choices. No result depends on the platform.
"""
