"""Flat pictures, charts and 3D scenes. Nothing here knows a game."""
