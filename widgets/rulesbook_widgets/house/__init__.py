"""House rules: making a set, and trying it out."""
