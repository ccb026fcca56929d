"""Playing at a table. It knows nothing of tournaments, which bring a format of their own."""
