"""A real club server on loopback, and clients for it: for the tests and the benchmarks alike."""
