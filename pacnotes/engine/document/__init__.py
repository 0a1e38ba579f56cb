"""Reads a page's Markdown, and renders it with its record. Nothing here needs MkDocs."""
