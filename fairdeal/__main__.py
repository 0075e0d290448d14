"""`python -m fairdeal` is the `simulate` command."""

import sys

from fairdeal.cli import main

if __name__ == "__main__":
    sys.exit(main())
