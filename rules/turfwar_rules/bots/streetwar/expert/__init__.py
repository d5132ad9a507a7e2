"""Streetwar's `expert`: a search of the whole turn, whose endings are weighed by the replies."""
