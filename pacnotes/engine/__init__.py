"""Turns pages into a site.

    source ──markdown.fences──▶ blocks ──run──▶ record ──markdown──▶ HTML and outline ──site──▶ files

A page's code runs in a process of its own, and all that leaves that process is its record.
"""
