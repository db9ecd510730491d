"""The project's own drawings. Whatever they show is also in the message's text."""
