"""What spans pages: references, links, assets, publishing and live reloading."""
