# Builds and tries the folder on each system. A version's tag also puts the archives in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where the C library is at least as new as its builder's.
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the folder and try it
        run: |
          program=$(python scripts/bootstrap.py bundle | tail -n 1 | tr -d '\r')
          python scripts/bundling/smoke.py "$program"
      - uses: actions/upload-artifact@v5
        with:
          name: elsewhen-${{ matrix.system }}
          path: |
            dist/*.zip
            dist/*.tar.xz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: archives
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" archives/* --draft --repo "$GITHUB_REPOSITORY" --notes "See docs/platforms.md."
