"""The third stage: checks each entry against the headers, and translates it to C statements."""
