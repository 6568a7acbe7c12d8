"""Today: what the learner has shown, the round that is chosen from it, and their progress."""
