"""A tree of C statements for a pre and a post wrapper. check/ builds it, and emit/ prints it."""
