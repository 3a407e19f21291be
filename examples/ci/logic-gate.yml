# A GitHub Actions workflow that fails a pull request on the logic faults that it brings in.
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
  lint:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates

      # The pull request's merge commit, and its first parent to compare with.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.GEMMLOGIC_REPOSITORY }}
          ref: ${{ vars.GEMMLOGIC_REF }}
          path: .gemmlogic

      - name: Install what gemmlogic needs, and build it
        run: ./dev demo
        working-directory: .gemmlogic

      - name: Lint
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .gemmlogic/build/gemmlogic lint "$LOGIC" --kernels "$KERNELS" --since HEAD^ --format github
