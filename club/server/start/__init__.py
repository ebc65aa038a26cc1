"""What `serve` starts, watches and stops."""
