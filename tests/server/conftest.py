import pytest


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def site_url(request):
    """As `database_url`, for a test that is not about the first start."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_site()
