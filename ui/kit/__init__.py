"""What any page is made of. It knows no game and no table."""
