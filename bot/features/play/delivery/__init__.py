"""Keeps a game's messages up to date. Calls run one way: service → messages → wants → `bot.ui.delivery`."""
