"""What instructions mean: the one definition that the folder, reflection, the validator and the interpreter share.

`values` says how values are held, `operations` evaluates an instruction, `constants` goes between constant
instructions and values, and `specialization` reads the user's choices. No result depends on the platform.
"""
