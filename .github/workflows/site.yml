name: Test and publish

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    strategy:
      matrix:
        python: ["3.11", "3.x"]
    env:
      PUBLISH: ${{ github.event_name == 'push' && matrix.python == '3.11' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      # It also installs Chromium and Firefox, if the runner lacks them.
      - run: .ci/run
      - run: .venv/bin/python -m pytest tests/release

      # The site is built in the environment that has just passed, so nothing is resolved again.
      - if: env.PUBLISH == 'true'
        id: pages
        uses: actions/configure-pages@v6
      - if: env.PUBLISH == 'true'
        run: SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)" .venv/bin/python -m mkdocs build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
          SOLUTIONS: ${{ vars.SOLUTIONS || 'all' }}
      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
