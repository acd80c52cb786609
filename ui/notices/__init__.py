"""Notices as a page has them: offering them, turning them on and off, and saying why not."""
