# A GitHub Actions workflow that fails a pull request on the logic faults that it brings in,
# and on any problem that it leaves without a kernel.
# Copy it to .github/workflows/, and set the repository variables GEMMLOGIC_REPOSITORY (owner/name
# of a copy of gemmlogic) and GEMMLOGIC_REF (a tag or commit of it).
name: Logic gate

on:
  pull_request:
    paths: ["**/Logic/**", "**/CustomKernels/**", ".gemmlogic.yaml"]

permissions:
  contents: read

env:
  LOGIC: projects/hipblaslt/library/src/amd_detail/rocblaslt/src/Tensile/Logic/asm_full
  KERNELS: projects/hipblaslt/tensilelite/tensilelite/CustomKernels

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates libyaml-cpp0.7 zstd

      # The pull request's merge commit, and its first parent to compare with.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - id: source
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.GEMMLOGIC_REPOSITORY }}
          ref: ${{ vars.GEMMLOGIC_REF }}
          path: .gemmlogic

      # The program is built once for each of its commits.
      - id: cache
        uses: actions/cache@v4
        with:
          path: .gemmlogic/build/gemmlogic
          key: gemmlogic-debian12-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Install what gemmlogic needs, and build it
        if: steps.cache.outputs.cache-hit != 'true'
        run: ./dev demo
        working-directory: .gemmlogic

      - name: Let git read the checkout
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - name: Lint
        run: .gemmlogic/build/gemmlogic lint "$LOGIC" --kernels "$KERNELS" --since HEAD^ --format github

      - name: Show what selection does differently
        if: ${{ !cancelled() }}
        run: >
          .gemmlogic/build/gemmlogic diff "HEAD^:$LOGIC" "HEAD:$LOGIC" --kernels "$KERNELS"
          --fail-on lost --format markdown >> "$GITHUB_STEP_SUMMARY"
