# A daily run in GitHub Actions. Copy this file to .github/workflows/ in a private copy of the repository.
name: Daily forecast
on:
  schedule:
    - cron: "0 5 * * *"
  workflow_dispatch:
concurrency: fundcast-store
permissions:
  contents: write
jobs:
  forecast:
    runs-on: ubuntu-latest
    env:
      FUNDCAST_DATA: ${{ github.workspace }}/fundcast-data
      DAGSTER_DISABLE_TELEMETRY: "1"
    steps:
      - uses: actions/checkout@v4
      # Facts cannot be collected again, so they live on a branch: caches and artifacts expire.
      - uses: actions/checkout@v4
        with: {ref: store, path: fundcast-data}
      - uses: actions/cache@v4
        with:
          path: fundcast-data/derived/cache
          key: models-${{ github.run_id }}
          restore-keys: models-
      - uses: actions/setup-python@v5
        with: {python-version: "3.11", cache: pip}
      - run: pip install .
      - run: >-
          dagster asset materialize -m startup_assets.definitions
          --select '+group:report' --partition "$(date -u +%F)"
      - name: Keep the new facts, even after a failure
        if: always()
        working-directory: fundcast-data
        run: |
          git add facts format.json
          # Without this record, each day would start with the month's whole budget for paid services.
          [ ! -f spending.sqlite ] || git add spending.sqlite
          git diff --cached --quiet ||
            git -c user.name=fundcast -c user.email=fundcast@example.invalid commit -m "Facts of $(date -u +%F)"
          git push
      - uses: actions/upload-artifact@v4
        with: {name: report, path: fundcast-data/derived/partitions/*/report.html}
