"""Sets the rendered pages as PDFs, with Typst: the book, notes, slides and exercise sheets."""
