"""What chooses a task's next action."""
