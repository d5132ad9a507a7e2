"""The screens of a campaign that the members of a server share."""
