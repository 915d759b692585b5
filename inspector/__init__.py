"""Civ Inspector.

The public interface is the command line, ``cli.main`` and ``__version__``. The rest is private.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
