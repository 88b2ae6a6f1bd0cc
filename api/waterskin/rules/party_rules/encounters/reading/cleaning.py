"""Taking the markup out of pasted text, and leaving its words."""

import re
import unicodedata
from html import unescape

_UNSEEN = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)\w{0,20} *$", re.MULTILINE)
# A PDF keeps its ligatures, and some keyboards type wide digits.
_ODD_LETTERS = re.compile("[\ufb00-\ufb06\uff01-\uff5e\xa0\u2007\u2009\u202f\u3000]")
_ATTRIBUTES = r"(?:\s[^<>]{0,500})?/?>"
_BREAKING_TAG = re.compile(rf"</?(?:p|br|div|li|ul|ol|h[1-6]|hr|section|blockquote){_ATTRIBUTES}", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:a|b|i|u|s|em|strong|span|sup|sub|small|code|font|img){_ATTRIBUTES}", re.IGNORECASE)
_TABLE_TAG = re.compile(rf"<(/?)(table|thead|tbody|tfoot|caption|colgroup|col|tr|td|th){_ATTRIBUTES}", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#x[0-9a-fA-F]{1,5});")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]{1,500})(?<=\S)\1(?![\w*])")
_ESCAPED = re.compile(r"\\([*_|\[\].#-])")


def plain_lines(text: str) -> str:
    """The whole text with one kind of line end, and nothing in it that can't be seen."""
    text = _UNSEEN.sub("", _LINE_END.sub("\n", text))
    text = _ODD_LETTERS.sub(lambda odd: unicodedata.normalize("NFKC", odd[0]), text)
    return _FENCE.sub("", unicodedata.normalize("NFC", text))


def without_html_tables(text: str) -> str:
    """A web page's source, with each row of its tables as a line of cells between tabs."""
    if not any(tag[2].lower() == "tr" for tag in _TABLE_TAG.finditer(text)):
        return text

    def separator(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name in ("td", "th"):
            return "" if tag[1] else "\t"
        return "\n" if name == "table" or (name == "tr" and not tag[1]) else ""

    return re.sub(r"\n *\t", "\n", _TABLE_TAG.sub(separator, " ".join(text.split())))


def words(marked: str) -> str:
    """One cell or line, without HTML or Markdown."""
    text = _INLINE_TAG.sub("", _BREAKING_TAG.sub(" ", marked))
    text = _UNSEEN.sub("", _ENTITY.sub(lambda entity: unescape(entity[0]), text))
    text = _EMPHASIS.sub(r"\2", _WIKI_LINK.sub(r"\1", _LINK.sub(r"\1", text)))
    return " ".join(_ESCAPED.sub(r"\1", text).split())
