"""The screens of a campaign: one page, which shows a stage for each part of a night."""
