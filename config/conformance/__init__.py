"""The conformance suite, and the pytest plugin that it runs on. They need the extra `conformance`."""
