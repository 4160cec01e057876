# Builds the program for each system when a version tag is pushed, and attaches the archives to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: windows-latest, target: x86_64-pc-windows-msvc, program: roomwright.exe, archive: zip }
          - { system: macos-latest, target: aarch64-apple-darwin, program: roomwright, archive: tar.gz }
          - { system: macos-latest, target: x86_64-apple-darwin, program: roomwright, archive: tar.gz }
          - { system: ubuntu-latest, target: x86_64-unknown-linux-musl, program: roomwright, archive: tar.gz }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
      ARCHIVE: roomwright-${{ matrix.target }}.${{ matrix.archive }}
      # So that Windows needs no separate C runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add "$TARGET" wasm32-unknown-unknown
      - name: Build it with the web engine
        run: |
          ROOMWRIGHT_WEB_ENGINE=$(cargo site engine)
          export ROOMWRIGHT_WEB_ENGINE
          cargo build --release --locked --target "$TARGET" -p roomwright
      - name: Pack it with its manual
        run: |
          mkdir roomwright
          cp -R "target/$TARGET/release/$PROGRAM" README.md CHANGELOG.md LICENSE-* docs schemas roomwright/
          if [[ $ARCHIVE == *.zip ]]; then 7z a "$ARCHIVE" roomwright; else tar czf "$ARCHIVE" roomwright; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: ${{ env.ARCHIVE }}

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" roomwright-* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
