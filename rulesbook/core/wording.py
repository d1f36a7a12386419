"""Small pieces of English."""


def counted(count: float, noun: str, plural: str = "") -> str:
    """Such as "1 ship" or "2 ships"."""
    return f"{count} {noun}" if count == 1 else f"{count} {plural or noun + 's'}"
