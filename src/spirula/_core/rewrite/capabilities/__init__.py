"""Which capabilities and extensions a module needs. `trimming.py` drops the others."""
