"""Django looks for a database backend in a package, as `base.DatabaseWrapper`."""
