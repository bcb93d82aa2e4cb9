"""The lesson editor with 100 cards: milliseconds from each action to the repainted window."""

from PySide6.QtTest import QTest
from rig import cost, load, open_window, play, table


def main():
    window = open_window()
    workspace, manuscript = window.workspace, window.workspace.manuscript
    load(window, 100)

    def add(k):
        workspace.session.go_to(k, 1)
        workspace.author.add_card()
        manuscript.type("ask", f"What will happen after step {k}, and why does the room think so?")

    rows = [["Add a card", cost(add, 100)]]
    editor, bar = workspace.editor, workspace.editor.cards.verticalScrollBar()
    window.activateWindow()
    editor.fields["ask"].setFocus()
    rows += [
        ["Type a letter", cost(lambda _: QTest.keyClicks(editor.fields["ask"], "a"))],
        ["Scroll", cost(bar.setValue)],
        ["Show a card", cost(workspace.author.show_card)],
        ["Move a card", cost(lambda _: workspace.author.move_card(-1), 40)],
        ["Undo", cost(lambda _: workspace.travel(back=True), 40)],
    ]
    frames, _, _ = play(window, 120, 2)
    rows = [[name, f"{milliseconds:.1f} ms"] for name, milliseconds in rows]
    table("The editor", ["Action", "Takes"], [*rows, ["Play beside it", f"{frames:.0f} frames/s"]])


if __name__ == "__main__":
    main()
