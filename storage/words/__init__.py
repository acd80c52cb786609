"""The Spanish word list that ships with the server, and the script that compiles it."""
