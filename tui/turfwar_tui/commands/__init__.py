"""The text and exit statuses that the local and the SSH commands share."""
