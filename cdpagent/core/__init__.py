"""The shared vocabulary: actions, views, results, events, errors and sites."""
