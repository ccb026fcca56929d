"""Reads that need logic. Hidden cards stop here: templates get frozen views without them."""
