"""The bundled program's entry point."""

import multiprocessing
import os
import sys

# A worker process is this same program, started again. It does its work in this call, and never returns from it.
multiprocessing.freeze_support()

if sys.platform == "linux":
    # PyInstaller points this variable at the bundled libraries, which would break a browser or a tunnel that we start.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # Worker processes do need those libraries, so each sets the variable again for itself.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

if sys.argv[1:]:
    from elsewhen.cli import main

    main(prog_name="elsewhen")
else:
    from elsewhen.cli.desktop import start

    start()
