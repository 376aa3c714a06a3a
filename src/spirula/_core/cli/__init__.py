"""The command line: arguments, files and messages, with no compiler logic."""
