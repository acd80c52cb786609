"""Calling people to their matches when they are not looking: who is told what, and when."""
