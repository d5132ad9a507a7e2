"""The morning paper: what a night's facts come to in words, and the page that prints them."""
