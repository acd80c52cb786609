"""What the host types and reads."""
