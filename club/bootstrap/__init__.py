"""What `run.py` does. Standard library only, since nothing is installed yet."""
