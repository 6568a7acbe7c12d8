"""Facts about a position that need no judgement: offers, best order, near misses, missing cards."""
