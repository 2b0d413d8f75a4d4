"""Joins the Django apps of installed packages to the service. See docs/extending.md."""
