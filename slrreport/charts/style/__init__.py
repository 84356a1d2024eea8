"""Colours and fonts, a brand's among them."""
