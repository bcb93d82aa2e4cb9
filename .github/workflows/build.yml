name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: ./run lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && python gui/system.py | xargs sudo apt-get install -y fonts-dejavu-core fonts-noto-cjk
      - run: python -m pip install --editable ".[test]"
      - run: python -m pytest --numprocesses auto

  package:
    strategy:
      fail-fast: false
      matrix:
        # The archive needs a C library as new as the one that it was built with, so this Ubuntu is an old one.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'from installer.project import VERSION; print(VERSION, end="")')"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update && python gui/system.py | xargs sudo apt-get install -y fonts-dejavu-core
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python installer/build.py
      - run: python -m installer.checks.smoke
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [lint, test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum logit-lab-* > SHA256SUMS
      - name: Attach the downloads
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" logit-lab-* SHA256SUMS --clobber
