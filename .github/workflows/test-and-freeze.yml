# Runs the tests and makes the stand-alone build on each system. It passes actionlint, but is untried on GitHub.
name: Test and freeze

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/start.py test -q

  freeze:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            build: mansion-editor
            command: mansion-editor/mansion
          - os: windows-latest
            build: mansion-editor
            command: mansion-editor/mansion.exe
          - os: macos-latest
            build: Mansion Editor.app
            command: Mansion Editor.app/Contents/MacOS/mansion
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      BUILD: ${{ matrix.build }}
      COMMAND: dist/${{ matrix.command }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libglib2.0-0 libegl1 libgl1 libfontconfig1 libxkbcommon0 libdbus-1-3 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
      - name: Freeze
        run: |
          python -m pip install -e ".[freeze]"
          python -m PyInstaller --noconfirm packaging/mansion-editor.spec
      - name: Run the frozen command line
        run: |
          "$COMMAND" check resources/examples/cottage.mansion
          "$COMMAND" heist resources/examples/cottage.mansion
          "$COMMAND" export resources/examples/cottage.mansion -o plan.pdf
          test -s plan.pdf
      # An upload of loose files would lose their links and their permission to run.
      - name: Pack
        run: tar -czf "mansion-editor-$RUNNER_OS.tar.gz" -C dist "$BUILD"
      - uses: actions/upload-artifact@v4
        with:
          name: mansion-editor-${{ runner.os }}
          path: mansion-editor-${{ runner.os }}.tar.gz
          if-no-files-found: error
