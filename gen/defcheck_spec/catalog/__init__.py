"""Lists of calls: those that the shipped specs describe, and those that the headers have."""
