"""Writes a first spec for an ioctl, for its author to correct."""
