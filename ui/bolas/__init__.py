"""How Bolas looks."""
