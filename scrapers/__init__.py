"""The outside world as records: one module a site, with fetching apart from parsing."""
