"""The screens of leagues."""
