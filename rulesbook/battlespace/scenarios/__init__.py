"""Setting up a fleet battle: your own scenarios and the shipped ones."""
