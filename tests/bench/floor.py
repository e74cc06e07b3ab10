"""The least that a Textual app can do: one label, which changes on each key."""

from textual.app import App
from textual.widgets import Label


class Floor(App):
    keys = 0

    def compose(self):
        yield Label("Turn 1")

    def on_key(self):
        self.keys += 1
        self.query_one(Label).update(f"Turn 1, key {self.keys}")


if __name__ == "__main__":
    Floor().run(mouse=False)
