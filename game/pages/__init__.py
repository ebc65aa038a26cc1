"""The pages of a match, the history and the rules."""
