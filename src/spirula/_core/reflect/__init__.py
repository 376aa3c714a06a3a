"""The interface of each entry point, as a document of plain values that `reflection.schema.json` describes."""
