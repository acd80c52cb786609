"""A match as a value, and the decisions that change it. Pure: no clock, no task, no disk."""
