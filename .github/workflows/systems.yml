name: Test on Windows and macOS

# These runners cost more, so a change of prose does not start them.
on:
  pull_request:
    paths-ignore: ["docs/**", README.md]
  push:
    branches: [main]
    paths-ignore: ["docs/**", README.md]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  quick:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # One command a step, since PowerShell would go on after one that fails.
      - run: python -m pip install uv
      - run: uv run pacnotes check docs/lectures/06-rectangles.md docs/labs/runner.py
      - run: uv run pytest tests/unit pacnotes
      - run: uv run pytest tests/engine/test_command.py tests/engine/test_values.py
