"""Styled lines, and the colours and glyphs that they are drawn with."""
