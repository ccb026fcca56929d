"""The Django project and its server. Only `cli.main`, `settings`, `asgi` and `wsgi` are public."""
