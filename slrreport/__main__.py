import sys

from slrreport.cli import main

sys.exit(main())
