"""The slash commands. Each hands straight over to an action in `bot.ui.actions`."""
