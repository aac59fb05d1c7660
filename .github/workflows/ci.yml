name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # pip installs from this clone
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Install actionlint, for .ci/run
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  # The Windows and macOS jobs have not been run. Their steps have been tried on Linux alone.
  other-systems:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            tests: tests
          # The rules, the analysis and the released interface. Many of the other tests use
          # terminals, signals or file permissions, or take UTF-8 to be the default encoding.
          - os: windows-latest
            tests: >-
              tests/test_release.py tests/test_show.py tests/test_sequence.py tests/test_game.py
              tests/test_discard.py tests/test_peg.py tests/test_odds.py
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements.lock
      - run: python -m pip install --constraint requirements.lock --editable ".[dev]"
      - run: python -m pytest -n auto ${{ matrix.tests }}
      - name: The main commands, with the locked versions
        run: python .ci/main_commands.py
      - name: The main commands, with the lowest declared versions
        run: python .ci/lowest_versions.py
