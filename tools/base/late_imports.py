"""SciPy is imported only where it is needed, which is in threads."""

import threading

# Of two threads that import modules with cycles, one may be given a module that is half made.
one_at_a_time = threading.Lock()
