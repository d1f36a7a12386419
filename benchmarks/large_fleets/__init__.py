"""Battles of ten times the usual size. Each rule set's module has `setup()`."""
