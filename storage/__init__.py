"""The data folder: a log for each match, the register of matches, and the players."""
