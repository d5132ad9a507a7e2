"""The campaign, a house rule throughout: a season of fights for the blocks of a city."""
