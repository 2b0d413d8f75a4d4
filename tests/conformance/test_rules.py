from config.conformance.suite.test_rules import *  # noqa: F403
