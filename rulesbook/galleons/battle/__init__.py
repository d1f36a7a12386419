"""Battles: the basic, advanced and optional rules, and the scenarios."""
