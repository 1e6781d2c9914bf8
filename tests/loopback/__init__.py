"""A Discord on loopback, for tests and benchmarks that run the bot as a real process."""
