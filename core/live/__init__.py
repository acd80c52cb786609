"""Matches while they are played: tables, the lobby, the croupier. This is the asyncio part."""
