"""Civ Inspector.

The public interface is the command line and ``__version__``. Every subpackage is private.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
