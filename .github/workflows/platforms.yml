# Installs Waterskin as a user would, starts the server, plays some days, and starts it again.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  play:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Waterskin, and what the script imports
        run: python -m pip install --constraint constraints.txt . httpx psutil pytest
      - name: Play
        run: python -m tests.windows
