"""Arrays become a Fit, its checks and its predictions. No words and no drawing."""
