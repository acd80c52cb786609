"""Bolas: follow the last ball with the next number up or down."""
