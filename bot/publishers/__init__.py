"""The tipping sites, and the feed that Squiggle pulls."""
