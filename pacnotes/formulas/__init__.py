"""TeX as a tree, which is drawn and evaluated. Nothing here knows of pages."""
