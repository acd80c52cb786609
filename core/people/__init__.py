"""Who is who: keys, and private links."""
