"""The public functions, and the pipeline that chains the layers."""
