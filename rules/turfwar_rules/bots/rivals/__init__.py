"""The named opponents: who they are, their gangs and their talk."""
