from contextlib import contextmanager

import pytest

from blackjack_app.core.errors import explain
from blackjack_app.domain.errors import RefusalError


@contextmanager
def refused(reason, **facts):
    """Expect this refusal, and that its message can be built from its facts."""
    with pytest.raises(RefusalError) as caught:
        yield
    assert caught.value.reason is reason
    assert facts.items() <= caught.value.facts.items()
    assert "%(" not in explain(caught.value)
