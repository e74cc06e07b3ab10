"""The monthly staff phase: actions, event markers, refits and the invasion of Malta."""
