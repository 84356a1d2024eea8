"""A Fit becomes numbers, equations, sentences and tables. All escaping is here."""
