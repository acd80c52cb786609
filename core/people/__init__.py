"""Who is who: people, their devices and their keys."""
