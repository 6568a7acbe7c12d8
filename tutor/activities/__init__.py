"""What a person does at a table. Each takes a command and gives a scene."""
