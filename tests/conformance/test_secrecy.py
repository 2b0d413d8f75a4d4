from config.conformance.suite.test_secrecy import *  # noqa: F403
