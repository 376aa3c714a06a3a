"""Run any stages on lavapipe with made-up resources, so that a rewritten module can be compared with its original."""
