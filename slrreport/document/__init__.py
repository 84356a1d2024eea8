"""One list of sections, from which the deck, the report and the notebook are written."""
