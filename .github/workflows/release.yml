# A tag such as v0.1.0 builds the packages, tries each, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      # The corpus is other people's work and is not in the repository.
      - run: .ci/run --without-corpus

  test-elsewhere:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2022, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ${{ runner.os == 'Windows' && 'choco install ffmpeg --yes --no-progress' || 'brew install ffmpeg' }}
      - run: ./dev test

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux than the runner's, as a program needs the glibc that it was built with or a later one.
          - { runner: ubuntu-24.04, container: "rust:1.95.0-bookworm" }
          - { runner: windows-2022 }
          - { runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - run: ./dev package

      - name: Try the .deb
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install --yes ./target/packages/*.deb
          trowel check assets/samples
      - name: Try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item target/packages/*-setup.exe).FullName /S
          $env:PATH += ";$env:LOCALAPPDATA\Programs\Trowel"
          if ((trowel --version) -notmatch '^trowel ') { throw 'Nothing was printed' }
          trowel check missing.json
          if ($LASTEXITCODE -ne 2) { throw 'The exit code was lost' }
          trowel check assets/samples
      - name: Try the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach target/packages/*.dmg
          /Volumes/Trowel/Trowel.app/Contents/MacOS/trowel check assets/samples

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: target/packages/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, test-elsewhere, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum trowel* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Trowel $GITHUB_REF_NAME" trowel* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
