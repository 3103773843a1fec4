name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts

      - name: Download Electron, so that no test falls back on the stand-in
        id: electron
        run: node node_modules/electron/install.js

      - name: Install a desktop with a tray
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb dbus-x11 openbox trayer xdotool xclip xterm fonts-inter
          # Chromium's sandbox needs user namespaces, which Ubuntu denies to programs it does not know.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm test
      - run: npm run test:full
      - if: runner.os == 'Linux'
        run: npm run test:install

      # Also after a failed test, so that one run shows all that is wrong on a system.
      - if: ${{ !cancelled() && steps.electron.outcome == 'success' }}
        id: package
        run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'

      - if: ${{ !cancelled() && steps.package.outcome == 'success' }}
        uses: actions/upload-artifact@v6
        with:
          name: baton-${{ runner.os }}
          path: release/Baton-*
          if-no-files-found: error
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: test-results-${{ runner.os }}
          path: test-results
          if-no-files-found: ignore
