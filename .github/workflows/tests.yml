# This workflow has not yet been run. The tests have only ever been run on Linux, so some may
# fail at first on Windows and macOS.
name: tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Set up as a user would, and prove the lessons and puzzles
        run: python start.py check
      - name: Run the tests
        run: python start.py test
        env:
          PYTHONUTF8: "1" # the tests write their own files without naming an encoding
