"""Keeps each message showing what it should. Calls run one way:

    a game's messages, or a post → sync → plan (pure) → transport

Nothing is told what changed. Each step looks at what is wanted now, so edits that pile up merge, and a lost
one is mended by the next.
"""
