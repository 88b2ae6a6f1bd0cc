"""Posting a party's events to other servers."""
