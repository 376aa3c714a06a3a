"""The page that `spirula build --report` writes: one file, with no script and nothing to fetch."""
