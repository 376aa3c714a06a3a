"""The interface of each entry point, as a document of plain values that `schema.json` describes."""
