from tests.web.conftest import client, server  # noqa: F401
