"""Ship design and rating."""
