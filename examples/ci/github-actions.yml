# Copy to .github/workflows/slipway.yml. It needs:
#   - a runner that has slipway on its PATH and can reach the server
#   - the variable SLIPWAY_ADDR, and the secret SLIPWAY_TOKEN with the role operator
#   - the environment "production", with required reviewers: that is where the job waits for approval
name: Slipway

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  SLIPWAY_ADDR: ${{ vars.SLIPWAY_ADDR }}
  SLIPWAY_TOKEN: ${{ secrets.SLIPWAY_TOKEN }}
  SLIPWAY_STACK: web

defaults:
  run:
    shell: bash

jobs:
  plan:
    if: github.event_name == 'pull_request'
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - run: slipway plan infra

  propose:
    if: github.event_name == 'push'
    runs-on: self-hosted
    outputs:
      run: ${{ steps.propose.outputs.run }}
    steps:
      - uses: actions/checkout@v4
      - id: propose
        run: |
          run=$(slipway apply -detach infra)
          echo "run=$run" >> "$GITHUB_OUTPUT"
          slipway show -wait "$run"

  # The server has the files and the plan, so this job needs no checkout.
  apply:
    needs: propose
    runs-on: self-hosted
    environment:
      name: production
      url: ${{ steps.outputs.outputs.url }}
    env:
      RUN: ${{ needs.propose.outputs.run }}
    steps:
      - run: slipway approve -follow -junit "slipway-$RUN.xml" "$RUN"
      - id: outputs
        run: |
          url=$(slipway output -raw url)
          echo "url=$url" >> "$GITHUB_OUTPUT"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: hosts-${{ github.run_attempt }}
          path: slipway-${{ env.RUN }}.xml

  # A plan that is rejected would await approval for good, and an apply outlives a cancelled job.
  withdraw:
    needs: [propose, apply]
    if: always() && needs.propose.outputs.run != '' && needs.apply.result != 'success'
    runs-on: self-hosted
    env:
      RUN: ${{ needs.propose.outputs.run }}
    steps:
      # It is refused for a run that has ended already.
      - run: slipway cancel "$RUN" || true
