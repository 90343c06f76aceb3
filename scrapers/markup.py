"""The text in a snippet of HTML."""

from selectolax.lexbor import LexborHTMLParser


def plain_text(html: str) -> str:
    tree = LexborHTMLParser(html)
    tree.strip_tags(["script", "style"])
    for boundary in tree.css("p, br"):
        boundary.insert_before(" ")
    return " ".join(tree.text().split())
