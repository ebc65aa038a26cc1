name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        run: test "$(python3 run.py --version)" = "Pepan Durak ${GITHUB_REF_NAME#v}"
      - run: python3 run.py package dist
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist/*.zip

  start:
    needs: build
    strategy:
      matrix:
        include:
          - { system: windows-2025, download: windows }
          - { system: macos-15, download: mac-apple-silicon }
          - { system: macos-15-intel, download: mac-intel }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - name: Start it by its launcher, and wait until it answers
        shell: bash
        env:
          DOWNLOAD: ${{ matrix.download }}
        run: |
          unzip -q ./*-"$DOWNLOAD".zip -d "Pepan Durak (2)"
          cd "Pepan Durak (2)"
          launcher=(./Start*)
          [ "$DOWNLOAD" != windows ] || launcher=(cmd //c "Start on Windows.bat")
          "${launcher[@]}" --host 127.0.0.1 --port 8000 </dev/null >../window.txt 2>&1 &
          trap 'cat ../window.txt' EXIT
          curl --fail --retry 60 --retry-delay 2 --retry-all-errors http://127.0.0.1:8000/healthz

  attach:
    needs: start
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
      - run: gh release upload "$GITHUB_REF_NAME" ./*.zip --clobber
