"""The pages on which results are entered and put right."""
