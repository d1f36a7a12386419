"""One module a command of `rulesbook`."""
