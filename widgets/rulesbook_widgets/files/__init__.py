"""Widgets for users' files: saving, opening, upload, download, and the work that is kept unasked."""
