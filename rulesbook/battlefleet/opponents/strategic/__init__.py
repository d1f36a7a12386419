"""The computer player of the war."""
