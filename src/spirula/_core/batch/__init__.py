"""Many modules at once: finding them, sharing out the work, and skipping what is unchanged."""
