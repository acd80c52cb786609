"""The data folder: the logs of matches and circles, their index, and the people."""
