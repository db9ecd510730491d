"""What a message is made of: blocks, controls, pieces of text, and who may read it."""
