"""Views as Discord messages. Nothing here keeps state or waits for anything."""
