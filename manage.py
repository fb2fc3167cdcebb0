#!/usr/bin/env python
"""Django's command line, for a checkout. An installed copy has the same as `bayeslab`."""

from bayeslab.cli import main

if __name__ == "__main__":
    main()
