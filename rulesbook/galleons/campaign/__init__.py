"""The campaign of the Red Captains."""
