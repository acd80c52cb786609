"""Small things that every part of core may use."""
