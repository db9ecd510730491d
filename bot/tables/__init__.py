"""One live table per channel: lobby, seats and clock. Nothing here knows Discord."""
