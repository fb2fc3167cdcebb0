"""The two notations. Each turns the written parts of a formula into the written whole."""

import re
from html import escape

_NUMBER = re.compile(r"(-?)([\d.]+)(?:/(\d+)|e(-?\d+))?")


class Text:
    stacks = False  # whether fractions and roots group their contents without brackets

    def number(self, text: str) -> str:
        return text.replace("-", "−", text.startswith("-"))

    def name(self, text: str) -> str:
        return text

    def words(self, text: str) -> str:
        return text

    def operator(self, sign: str) -> str:
        return f" {sign} "

    def negative(self, inner: str) -> str:
        return f"−{inner}"

    def brackets(self, inner: str) -> str:
        return f"({inner})"

    def fraction(self, above: str, below: str) -> str:
        return f"{above} / {below}" if " " in above + below else f"{above}/{below}"

    def power(self, base: str, exponent: int) -> str:
        return base + {2: "²", 3: "³"}.get(exponent, f"^{exponent}")

    def root(self, inner: str) -> str:
        return f"√({inner})"

    def call(self, function: str, inner: str) -> str:
        return f"{function}({inner})"


class MathML(Text):
    stacks = True

    def whole(self, inner: str) -> str:
        return f'<math displaystyle="true">{inner}</math>'

    def number(self, text: str) -> str:
        found = _NUMBER.fullmatch(text.partition(" ≈ ")[0])
        if found is None:
            return self.name(text)
        sign, digits, below, exponent = found.groups()
        size = f"<mn>{digits}</mn>"
        if below:
            size = f"<mfrac>{size}<mn>{below}</mn></mfrac>"
        elif exponent:
            size += f"<mo>×</mo><msup><mn>10</mn><mn>{exponent.replace('-', '−')}</mn></msup>"
        size = self.negative(size) if sign else size
        _, _, rounded = text.partition(" ≈ ")
        return size + self.operator("≈") + self.number(rounded) if rounded else size

    def name(self, text: str) -> str:
        return f"<mi>{escape(text)}</mi>" if len(text) == 1 and text.isascii() else self.words(text)

    def words(self, text: str) -> str:
        return f"<mtext>{escape(text).replace(' ', '&#160;')}</mtext>"

    def operator(self, sign: str) -> str:
        return f'<mo form="infix">{sign}</mo>'

    def negative(self, inner: str) -> str:
        return f"<mrow><mo>−</mo>{inner}</mrow>"

    def brackets(self, inner: str) -> str:
        fixed = "" if "<mfrac>" in inner else ' stretchy="false"'
        return f"<mrow><mo{fixed}>(</mo>{inner}<mo{fixed}>)</mo></mrow>"

    def fraction(self, above: str, below: str) -> str:
        return f"<mfrac><mrow>{above}</mrow><mrow>{below}</mrow></mfrac>"

    def power(self, base: str, exponent: int) -> str:
        return f"<msup><mrow>{base}</mrow>{self.number(str(exponent))}</msup>"

    def root(self, inner: str) -> str:
        return f"<msqrt>{inner}</msqrt>"

    def call(self, function: str, inner: str) -> str:
        return f"<mi>{function}</mi>{self.brackets(inner)}"
