"""Goes through a formula's tokens, taking brackets and scripts whole."""

from pacnotes.formulas.reading import tokens as tex
from pacnotes.formulas.reading.errors import Ambiguous, Unreadable
from pacnotes.formulas.reading.tokens import Token, Tokens

BIND_TERMS = 'Bind each term that is not arithmetic, as in {r"D(K_j)": mass}.'


class Cursor:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.position = list(tokens), 0

    @property
    def rest(self) -> Tokens:
        return self.tokens[self.position :]

    def next(self) -> str:
        if self.position == len(self.tokens):
            return ""
        token = self.tokens[self.position]
        return token.text if token.kind == "sign" else f"<{token.kind}>"

    def take(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def skip(self, *texts: str) -> bool:
        """Takes these tokens, if they come next."""
        for index, text in enumerate(texts, self.position):
            if index == len(self.tokens) or self.tokens[index].text != text:
                return False
        self.position += len(texts)
        return True

    def since(self, start: int) -> str:
        return tex.spelled(self.tokens[start : self.position])

    def script(self, *, split_digits: bool = False) -> Tokens:
        """A group in braces, or the one token that TeX would take."""
        if not self.next():
            raise self.beyond()
        token = self.take()
        if token.kind == "sign" and token.text == "{":
            return self.enclosed("{")
        if token.kind == "number" and len(token.text) > 1 and not token.whole:
            if not (split_digits and token.text.isdecimal()):
                raise self.ambiguous("TeX takes only one digit here; add braces")
            self.position -= 1
            self.tokens[self.position] = tex.printed(token.text[1:], whole=False)
            return [token._replace(text=token.text[0], ratio=(int(token.text[0]), 1), power=0)]
        return [token]

    def scripts(self) -> dict[str, Tokens]:
        """What is below and above a sign, by `_` and `^`."""
        found: dict[str, Tokens] = {}
        while self.next() in {"_", "^"} - found.keys():
            mark = self.take().text
            found[mark] = self.script()
        return found

    def enclosed(self, opening: str) -> Tokens:
        """The tokens up to the bracket that closes the one just taken."""
        rest = self.rest
        closing = tex.CLOSING.get(opening, opening)
        is_bar = closing == opening
        for index, token in tex.outermost(rest if is_bar else [Token("sign", opening), *rest]):
            length = index - (not is_bar)
            if length >= 0 and token.kind == "sign" and token.text == closing:
                self.position += length + 1
                if opening != "{" and any(map(tex.has_bare_comma, rest[:length])):
                    raise self.ambiguous("a comma may end a number; add a space, or write {,}")
                return rest[:length]
            if length >= 0 and not is_bar:
                break
        raise Unreadable(f"{opening} is not closed by {closing} in {tex.spelled(self.tokens)}")

    def beyond(self, advice: str = BIND_TERMS) -> Unreadable:
        whole, at = tex.spelled(self.tokens), tex.spelled(self.rest[:6])
        return Unreadable(
            f"cannot read {whole or 'an empty side'} as arithmetic, at {at or 'the end'}\n{advice}"
        )

    def ambiguous(self, advice: str) -> Ambiguous:
        return Ambiguous(f"{tex.spelled(self.tokens)} can be read in two ways: {advice}")
