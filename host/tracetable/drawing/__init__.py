"""The boards as SVG. Pages and paper share these drawings."""
