"""Points-to analysis: where each pointer and handle may lead."""
