"""The whole club in one file. The format is described in docs/backups.md."""
