"""Fixtures shared by the tests of the apps."""
