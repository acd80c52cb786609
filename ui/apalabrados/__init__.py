"""How Apalabrados looks."""
