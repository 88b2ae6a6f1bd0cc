# Publishes the site on GitHub Pages, and attaches it and the wheel to a release. Run by hand, it only publishes.
#
# It needs two settings in the repository. Under Pages, the source is "GitHub Actions". Under Environments, github-pages
# allows the releases' tags, since at first it allows only the default branch.
name: Release

on:
  release:
    types: [released]
  workflow_dispatch:

permissions: {}

concurrency: release

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Build the site and the wheel
        run: |
          scripts/build-site dist/waterskin-site
          python -m pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/waterskin-site
      - name: Attach them to the release
        if: github.event_name == 'release'
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          zip -qr waterskin-site.zip waterskin-site
          gh release upload "$TAG" waterskin-site.zip ./*.whl --clobber

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
