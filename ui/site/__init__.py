"""What every page shares: the server's address, its paths, and who is visiting."""
