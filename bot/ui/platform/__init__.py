"""Discord's own ways: answering an interaction, its errors, its permissions and its locales."""
