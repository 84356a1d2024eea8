"""The roles that colours play in a chart. The theme says which colour each is."""

INK = "ink"
MUTED = "muted"
ACCENT = "accent"
CONTRAST = "contrast"
GOOD = "good"
ALARM = "alarm"
MOST_SERIES = 6


def series(number: int) -> str:
    return f"series-{number}"
