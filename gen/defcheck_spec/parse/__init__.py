"""The first stage: turns a spec's text into a tree of nodes."""
