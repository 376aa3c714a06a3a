"""The optimizer: a few linear sweeps over each function, callees first. `driver` puts them in order."""
