"""The strategic war on the table."""
