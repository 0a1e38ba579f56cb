"""Search by passage. The half that runs in the browser is in `theme/search`."""
