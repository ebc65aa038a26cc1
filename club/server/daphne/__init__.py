"""All that subclasses Daphne or Twisted, or reaches into them.

Much of what it uses is undocumented. tests/server/test_daphne_internals.py names each such
attribute, so that an update which drops one fails there.
"""
