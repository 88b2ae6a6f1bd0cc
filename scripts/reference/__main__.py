from scripts.reference.pages import FOLDER, pages

written = pages()
FOLDER.mkdir(parents=True, exist_ok=True)
for old in FOLDER.glob("*.md"):
    old.unlink()
for name, text in written.items():
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
