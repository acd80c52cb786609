"""Putting Sobremesa on a computer: its service, `setup` and `upgrade`."""
