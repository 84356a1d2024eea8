"""Each workbook format gives its sheets as they show."""
