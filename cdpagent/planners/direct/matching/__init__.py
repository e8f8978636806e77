"""From the words that describe a control to the control. Nothing here acts."""
