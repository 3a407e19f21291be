MinimumRequiredVersion: 5.0.0
ScheduleName: generic
ArchitectureName: generic
DeviceNames: [fallback]
ProblemType: {DataType: S, TransposeA: false, TransposeB: false}
Solutions:
- {SolutionIndex: 0, HostKernel: columns}
- {SolutionIndex: 1, HostKernel: panels}
IndexOrder: [2, 3, 0, 1]
ExactLogic:
- [[512, 2, 1, 64], [0, 0.0]]
- [[512, 512, 1, 64], [1, 0.0]]
LibraryType: GridBased
