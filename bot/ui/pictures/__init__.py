"""The project's own drawings, all of one width. Whatever they show is also in their alt text."""
