"""A tournament's messages, with the controls that they show."""
