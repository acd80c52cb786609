"""Before a match: the waiting room, its terms and its invitations."""
