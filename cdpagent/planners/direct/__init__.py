"""The planner that needs no model: parse, ground, decide, perform."""

from cdpagent.planners.direct.planner import DirectPlanner
from cdpagent.planners.direct.session import Session

__all__ = ["DirectPlanner", "Session"]
