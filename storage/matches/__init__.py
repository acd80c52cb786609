"""A log for each match, and the index of them all."""
