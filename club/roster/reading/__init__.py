"""From the bytes of a roster to its names. Nothing here touches the database."""
