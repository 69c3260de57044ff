name: Determinism

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  same-bits:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: rustup default stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask determinism
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failed-replays-${{ matrix.os }}
          path: target/determinism/

  released-rules:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: The references of every release are as they were
        run: |
          for tag in $(git tag --list 'v*' --merged); do
            for seal in $(git ls-tree -r --name-only "$tag" tests/replays | grep '/RELEASED$'); do
              git diff --exit-code --stat "$tag" HEAD -- "$(dirname "$seal")"
            done
          done
      - name: A release has frozen its rules
        if: github.ref_type == 'tag'
        run: |
          for rules in tests/replays/rules-*; do
            test -f "$rules/RELEASED" || { echo "Run: cargo xtask determinism --freeze"; exit 1; }
          done
