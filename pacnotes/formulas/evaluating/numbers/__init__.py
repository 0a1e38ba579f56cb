"""The kinds of number behind `arithmetic`. Each builds on the last: balls, layers, rough, duals."""
