"""One match: its rules, its players, its storage and its pages."""
