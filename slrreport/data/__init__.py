"""A file or a bundled data set becomes a DataFrame."""
