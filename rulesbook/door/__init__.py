"""The front door: the home page, links, and what they open. Every host shares it, so it imports no widget library."""
