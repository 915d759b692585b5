"""What the frozen programs run."""

import sys

from inspector.cli.window import main

sys.exit(main())
