"""Compiles specs of syscalls and ioctls into C wrappers."""
