"""Computer players for battles on the Tactical Display."""
