import pytest

pytest.register_assert_rewrite("tests.rules.contract.suite")


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        metafunc.parametrize("case", metafunc.cls.cases, ids=str)
