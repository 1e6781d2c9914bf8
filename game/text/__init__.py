"""Reading what people type, and the messages that they read."""
