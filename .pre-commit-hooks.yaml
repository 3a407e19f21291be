# Both hooks run the `gemmlogic` on PATH. See docs/ci-gate.md.
- id: gemmlogic-lint
  name: gemmlogic lint
  description: Check the whole logic tree, cross-file rules included. Give its folder in `args` or in .gemmlogic.yaml.
  entry: gemmlogic lint
  language: system
  files: (_Cijk_|\.s$|\.ya?ml$|(^|/)(Equality|GridBased|Range|FreeSize|Origami)/)
  pass_filenames: false
- id: gemmlogic-fix
  name: gemmlogic lint --fix
  description: Mend indices, boolean spelling, ISA and repeated keys in the staged logic files.
  entry: gemmlogic lint --fix --select solution-index,parameter-type,isa-arch,duplicate-key
  language: system
  files: _Cijk_.*\.yaml$
  require_serial: true
