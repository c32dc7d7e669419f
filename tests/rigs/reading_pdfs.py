"""A PDF's words. pdfplumber takes thirty times as long, so it is kept for where things lie."""

import pypdfium2


def pages_of(pdf):
    """The text of each page, in the order in which it was set, on one line."""
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]


def text_of(pdf):
    return " ".join(pages_of(pdf))
