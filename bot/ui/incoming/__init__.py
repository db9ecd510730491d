"""How a command, a click or an event comes in: who asked, whether they may, and what an error becomes."""
