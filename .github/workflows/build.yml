name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup component add clippy rustfmt
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, so that the binary needs no newer C library than it must.
          - { os: ubuntu-22.04, name: linux-x86_64, program: homeroom }
          - { os: macos-15, name: macos-arm64, program: homeroom }
          - { os: macos-15-intel, name: macos-x86_64, program: homeroom }
          - { os: windows-2025, name: windows-x86_64, program: homeroom.exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      # Without this the program needs Visual C++'s runtime, which a school's computer may lack.
      - if: runner.os == 'Windows'
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >> "$GITHUB_ENV"
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Pack the program with its licences
        env:
          NAME: homeroom-${{ matrix.name }}
          PROGRAM: ${{ matrix.program }}
        run: |
          mkdir "$NAME" packed
          cp "target/release/$PROGRAM" README.md "$NAME"
          "$NAME/$PROGRAM" credits > "$NAME/CREDITS.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$NAME.zip" "$NAME"
          else
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: homeroom-${{ matrix.name }}
          path: packed/

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [lint, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packed
          merge-multiple: true
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" packed/* --draft --repo "$GITHUB_REPOSITORY"
