"""The look that every widget shares: its stylesheet, and the cards that widgets are laid out in."""
