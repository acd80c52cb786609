"""The games and the tables they are played at: no pages, no files, no human language."""
