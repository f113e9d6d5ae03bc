# Copy to .github/workflows/, and unpack Fencelint's distribution into tools/fencelint.
# That folder is excluded, since its examples have bugs.
name: Fencelint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Fails on any finding that the pull request brings, and marks it in the diff.
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - run: >-
          tools/fencelint/bin/fencelint check --exclude tools/fencelint
          --since "origin/$GITHUB_BASE_REF" --format github .

  # Optional: tracks every finding, those in the baseline too, as a code scanning alert.
  code-scanning:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      # Exit code 1 means findings. 2 means that some code was not analysed, and fails the job.
      - run: >-
          tools/fencelint/bin/fencelint check --exclude tools/fencelint
          --baseline= --format sarif . > fencelint.sarif || test $? -eq 1
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: fencelint.sarif
          category: fencelint
