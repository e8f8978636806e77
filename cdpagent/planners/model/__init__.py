"""The planner that asks a language model for each step."""

from cdpagent.planners.model.planner import ModelPlanner

__all__ = ["ModelPlanner"]
