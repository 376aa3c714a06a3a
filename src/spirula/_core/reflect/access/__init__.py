"""What each entry point reads and writes."""
