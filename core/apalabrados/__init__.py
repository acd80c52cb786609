"""Apalabrados: a crossword game in which the opponent is the dictionary."""
