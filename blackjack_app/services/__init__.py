"""Every write: one function for each thing that a user does. Each is given the time."""
