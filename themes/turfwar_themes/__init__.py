"""Turfwar's colours, glyphs and stylesheets, as data, with a small loader."""

from importlib.resources import files


def stylesheet(name: str) -> str:
    return files(__name__).joinpath("styles", f"{name}.tcss").read_text(encoding="utf-8")
