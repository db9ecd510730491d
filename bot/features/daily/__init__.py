"""The daily, five deals a day that are the same for everyone, and challenges between two friends."""
