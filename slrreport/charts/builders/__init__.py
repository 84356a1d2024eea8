"""A Fit becomes a Picture of marks."""
