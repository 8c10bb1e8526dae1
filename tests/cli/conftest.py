import os

# No tool that CI could install would run these, so they are not its skipped tests.
collect_ignore = [] if os.name == "nt" else ["test_windows.py"]
