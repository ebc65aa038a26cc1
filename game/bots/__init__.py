"""Computer players. They choose a move from a View and never see a State."""
