"""Crashes the bot before and after each commit and each request to Discord: `make crashes`."""
