"""Voila reads this file, both on its own and inside Jupyter's server."""

from rulesbook.commands.pages import configure

configure(globals()["c"])  # Jupyter hands its settings to such a file under this name
