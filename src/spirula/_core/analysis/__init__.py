"""Facts about a module that several layers need. Nothing here changes the module."""
