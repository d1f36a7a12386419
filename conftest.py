import os

from rulesbook.core.chosen import SHIPPED_ONLY

# Every test, and every kernel, worker or server that one starts, leaves the user's own figures alone.
os.environ.update(SHIPPED_ONLY)
