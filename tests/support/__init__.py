"""Real servers, clients and browsers for tests, benchmarks and screenshots."""
