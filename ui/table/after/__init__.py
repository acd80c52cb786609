"""After a match: its result, its evening, and the next one."""
