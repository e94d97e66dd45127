name: ci

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      # The linters' verdicts depend on their versions. Some tests mount, trace and switch off
      # address randomisation.
      image: debian:12
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends build-essential ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run
      - run: packaging/release.sh release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release/
