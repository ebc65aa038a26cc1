"""Reading and writing matches in the database. Synchronous, and safe from any process."""
