name: Installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # Each runner builds for its own processor, because npm installs native packages for that one only.
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    # Notarising can take long.
    timeout-minutes: 90
    env:
      SIGNS_FOR: ${{ github.ref_type == 'tag' && (startsWith(matrix.os, 'macos') && 'MAC' || startsWith(matrix.os, 'windows') && 'WINDOWS') || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - name: Build the installers, signed if this is a tag and the certificates are given
        run: npx tsx build/release.ts package
        env:
          CSC_LINK: ${{ env.SIGNS_FOR && secrets[format('{0}_CERTIFICATE', env.SIGNS_FOR)] }}
          CSC_KEY_PASSWORD: ${{ env.SIGNS_FOR && secrets[format('{0}_CERTIFICATE_PASSWORD', env.SIGNS_FOR)] }}
          APPLE_ID: ${{ env.SIGNS_FOR == 'MAC' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ env.SIGNS_FOR == 'MAC' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ env.SIGNS_FOR == 'MAC' && secrets.APPLE_TEAM_ID || '' }}

      - name: Install and try the deb and the AppImage
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./release/*.deb libfuse2t64 xvfb
          xvfb-run -a npx tsx build/smoke.ts /opt/Pilothouse/pilothouse-desktop
          xvfb-run -a npx tsx build/smoke.ts release/*.AppImage
          /opt/Pilothouse/resources/bin/pilothouse --version

      - name: Install and try the dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          cp -R "$RUNNER_TEMP/dmg/Pilothouse.app" /Applications/
          npx tsx build/smoke.ts /Applications/Pilothouse.app/Contents/MacOS/Pilothouse
          /Applications/Pilothouse.app/Contents/Resources/bin/pilothouse --version

      - name: Install and try the NSIS installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = Join-Path $env:RUNNER_TEMP Pilothouse
          Start-Process (Get-Item release/*.exe).FullName -ArgumentList '/S', "/D=$folder" -Wait
          npx tsx build/smoke.ts "$folder/Pilothouse.exe"
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          & "$folder/resources/bin/pilothouse.cmd" --version

      - uses: actions/upload-artifact@v4
        with:
          name: pilothouse-${{ matrix.os }}
          path: |
            release/pilothouse-*.*
            release/latest*.yml
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci --ignore-scripts
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/builds
      - run: npx tsx build/release.ts gather "$RUNNER_TEMP"/builds/*
      # gh keeps the release a draft until its files are there, so no app sees a feed without them.
      - name: Publish the installers and the feeds
        env:
          GH_TOKEN: ${{ github.token }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: >-
          gh release create "$GITHUB_REF_NAME" release/files/* --verify-tag --prerelease="$IS_PRERELEASE"
          --title "Pilothouse ${GITHUB_REF_NAME#v}" --notes-file release/notes.md
