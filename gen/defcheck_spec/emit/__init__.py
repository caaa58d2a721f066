"""The last stage: writes a checked spec as a C file."""
