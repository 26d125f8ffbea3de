#!/usr/bin/env python
from splendor_site.cli import main

if __name__ == "__main__":
    main()
