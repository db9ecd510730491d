"""Keeps each message showing what it should. Calls run one way:

    service → messages → wants (pure) ─┐
    club    → posts ───────────────────┴→ keeper → plan (pure) → transport

Nothing is told what changed. Each step looks at what is wanted now, so edits that pile up merge, and a lost
one is mended by the next.
"""
