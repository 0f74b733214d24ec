name: Lint, test and install

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  lint-and-test:
    runs-on: ubuntu-latest
    container:
      image: python:3.13-trixie # Debian has Chromium as an ordinary package.
      options: --init --shm-size=1g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: .ci/install-programs
      - run: make lint
      - run: make test
        env:
          REQUIRE_BROWSER: "1"

  try-install:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install .
      - run: python .ci/try_install.py
