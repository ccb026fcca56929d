"""Keeps secrets out of the log, where a path or a database error could carry one."""

import logging
import re

_SECRETS = re.compile(
    r"\b[0-9a-f]{64}\b"  # a shuffle's secret
    r"|(?<=/tables/)[a-z0-9]{16}\b"  # a table's code, which is its invitation
    r"|(?<=/accounts/reset/)[\w-]+/[\w-]+"
    r"|(?<=/shared/)\d+\.\d+\.[\w-]+"
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))
