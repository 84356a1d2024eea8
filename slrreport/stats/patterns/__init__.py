"""What a line's residuals can show: a curve, unequal scatter, odd rows, a rhythm in time."""
