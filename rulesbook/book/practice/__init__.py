"""Endless seeded questions, a module a game."""
