"""The project's own drawings, all of one size. Whatever they show is also in their alt text."""
