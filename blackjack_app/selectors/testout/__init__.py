"""The counting test-out: a whole shoe with bots, and the report on it."""

from ._report import Edge, Report, report_on
from ._sitting import LEAST_HANDS, Action, Sitting, Task, sittings_of

__all__ = ["LEAST_HANDS", "Action", "Edge", "Report", "Sitting", "Task", "report_on", "sittings_of"]
