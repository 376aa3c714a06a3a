"""`python -m spirula` is the `spirula` command."""

import sys

from spirula._core.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
