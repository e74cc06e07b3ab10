"""The Textual app. It knows no rule set: it draws what a presenter gives it."""
