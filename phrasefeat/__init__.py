"""Multiword-expression features and text preparation for Moses.

Each command of the command line is a function here. Names are imported on first use, since numba takes
a quarter of a second to load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
