"""Compiles specs of syscalls and ioctls into C wrappers.

A subpackage imports only from those before it in this list, and from the modules beside this file:
parse, resolve, ccode, check, emit, catalog, draft, commands. Only cli imports commands.
"""
