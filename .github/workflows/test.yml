name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The linters, the type checkers, the tests and the wheel, on the oldest Python.
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
        exclude:
          - { os: ubuntu-latest, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test,wasm]"
      - run: python -m pytest -n auto
        env:
          PYTHONUTF8: "1" # For the tests' own files. The last step runs the arena without it.
      - name: Install the example packages
        if: ${{ !cancelled() }}
        run: python -m pip install ./examples/strategy-pack ./examples/game-pack
      - name: Run every command
        if: ${{ !cancelled() }}
        run: python -X utf8 .ci/commands.py
