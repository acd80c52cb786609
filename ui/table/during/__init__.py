"""While a match is played: the clock, the chat, and who is looking."""
