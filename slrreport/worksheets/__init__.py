"""A worksheet for each student, with rows drawn from a fitted line, and the key to all."""
