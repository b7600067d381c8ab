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
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci
      - run: npm run package -- -c.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"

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
          path: release/pilothouse-*.*
          if-no-files-found: error
