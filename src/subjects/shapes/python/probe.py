"""Tells homeroom where this Python lives. It is run alone, and before any pupil's program."""

import importlib.util
import json
import sys

facts = {
    "version": sys.version_info[:2],
    "executable": sys.executable,
    "prefixes": [sys.prefix, sys.base_prefix, sys.base_exec_prefix],
    "has_turtle": importlib.util.find_spec("turtle") is not None,
}
print(json.dumps(facts))
