"""The secret key, which signs every session and shared link, and so belongs with the data."""
