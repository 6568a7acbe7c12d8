"""The computer players and their searches. All of them work from a view."""
