"""The second stage: finds a spec's imports, and asks the C compiler what its headers hold."""
