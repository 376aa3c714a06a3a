"""What rust-gpu writes before it inlines, turned into plain SPIR-V. `driver.py` has the steps in order."""
