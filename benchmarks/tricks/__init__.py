"""Cheap ways to beat a computer player. Each rule set's module has `TRICKS`, its opponents by name."""
