"""The planner that needs no model: a grammar, and a matcher that reads the page."""

from cdpagent.planners.direct.planner import DirectPlanner

__all__ = ["DirectPlanner"]
