"""The families of rules that only some modules need. `loading` imports each when a module declares a use of it."""
