"""The first page: open a table, or go back to one."""
