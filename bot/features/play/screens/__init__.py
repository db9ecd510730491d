"""Pure functions from views to messages. Each file also declares the controls that its screens show."""
