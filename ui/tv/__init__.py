"""The table on a television: it takes no seat, and needs no touch."""
