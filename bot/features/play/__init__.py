"""A game at a table: its lobby, hands, public table and result, and the lesson."""
