"""Set up a private environment beside this file, then open the trainer or run its tests.

python3 run.py              open the window
python3 run.py test [ARGS]  run the tests; ARGS go to pytest
python3 run.py installer    build the Windows installer, on Linux
python3 run.py ARGS         any bidtrainer command

Every Python back to 2.7 must be able to read this file, so that it can say what to get.
"""

import os
import runpy
import sys

if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    sys.exit(
        "The trainer needs Python 3.11, 3.12 or 3.13, not " + sys.version.split()[0] + ": "
        "get Python 3.13 from python.org, and run this with it."
    )
if sys.maxsize < 2**32:
    sys.exit("The trainer needs a 64-bit Python: get the 64-bit Python 3.13 from python.org.")

HERE = os.path.dirname(os.path.realpath(__file__))  # noqa: PTH120
runpy.run_path(HERE + "/scripts/environment.py", run_name="__main__")
