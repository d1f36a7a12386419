"""What makes the static edition playable: Pyodide, the engine compiled for it, and the page with the table."""
