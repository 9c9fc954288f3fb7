name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      # conda-forge has the old glibc, and a Python that can load extensions on every system.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: wheel
          create-args: python pip
      - name: Build for glibc 2.28, and run the files on it
        if: runner.os == 'Linux'
        run: |
          bash .ci/old-glibc.sh cargo xtask dist --glibc 2.28
          bash .ci/try-packages.sh
      - if: runner.os != 'Linux'
        run: cargo xtask dist
      - name: Check that the C runtime is linked in
        if: runner.os == 'Windows'
        shell: bash
        run: |
          cat target/dist/gyrfalcon.exe target/dist/libgyrfalcon.dll >target/both
          if grep -iE 'vcruntime[0-9_]+\.dll|api-ms-win-crt-' target/both; then exit 1; fi
      - run: cargo xtask demo
      - name: Load the library from the wheel
        shell: bash -el {0}
        run: |
          python -m pip install --no-index target/dist/gyrfalcon-*.whl
          python tests/hosts/query_through_wheel.py target/demo.db
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/dist/gyrfalcon-*
          if-no-files-found: error

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes gyrfalcon-*
        env:
          GH_TOKEN: ${{ github.token }}
