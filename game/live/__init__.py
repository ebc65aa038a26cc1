"""Live matches in a server process: rooms, sockets, clocks and the writer."""
