"""Making backups, finding a file in them, and restoring one."""
