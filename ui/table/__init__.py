"""The frame of a table: all that is the same whichever game is played at it."""
