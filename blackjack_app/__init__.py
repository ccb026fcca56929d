"""The games as a Django app."""
