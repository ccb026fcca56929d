#!/usr/bin/env python
"""`python manage.py NAME ...` is `casino NAME ...`."""

import sys

from casino.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["help"])
