"""Who pays whom, and marking it: the same at an evening's table and on a circle's page."""
