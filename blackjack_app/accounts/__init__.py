"""Logging in, and merging, closing and pruning players."""
