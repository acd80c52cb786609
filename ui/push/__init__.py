"""Web Push: the one thing for which this server contacts another."""
