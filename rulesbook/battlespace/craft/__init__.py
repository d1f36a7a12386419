"""Craft: what a record sheet prints, what damage has done to it, and the roster."""
