# Two handwritten Stream-K kernels that differ only in the grid they ask for. See docs/launch.md.
MinimumRequiredVersion: 5.0.0
ScheduleName: gfx950
ArchitectureName: gfx950
CUCount: null
DeviceNames: [Device 75a0]
ProblemType:
  Activation: false
  Batched: true
  ComputeDataType: 0
  DataType: 0
  DestDataType: 0
  F32XdlMathOp: 10
  HighPrecisionAccumulate: false
  OperationType: GEMM
  TransposeA: false
  TransposeB: false
  UseBeta: true
DefaultSolution:
  DepthU: 32
  EnableMatrixInstruction: true
  GlobalReadVectorWidthA: 4
  GlobalReadVectorWidthB: 4
  GlobalSplitU: 0
  ISA: [9, 5, 0]
  InternalSupportParams: {KernArgsVersion: 2, SupportUserGSU: false}
  LocalSplitU: 1
  MIBlock: [16, 16, 32, 1, 1, 1]
  MIInputPerThread: 8
  MIWaveGroup: [2, 2]
  MIWaveTile: [8, 8]
  MacroTile0: 256
  MacroTile1: 256
  MatrixInstB: 1
  MatrixInstBM: 1
  MatrixInstBN: 1
  MatrixInstK: 32
  MatrixInstM: 16
  MatrixInstN: 16
  MatrixInstruction: [16, 16, 32, 1]
  NumThreads: 256
  StreamK: 3
  WavefrontSize: 64
  WorkGroup: [32, 8, 1]
  WorkGroupMapping: 4
Solutions:
# The Stream-K grid already counts every batch.
- SolutionIndex: 0
  SolutionNameMin: Example_StreamK_MT256x256x32
  CustomKernel:
    name: Example_StreamK_MT256x256x32
    grid: [StreamKNoBatch, One, One]
    macrotile: [256, 256, 32]
    threads: [256, 1, 1]
    workspaceType: StreamK
    workspaceSizePerElemC: 4
    args:
    - {type: uint32, semantic: GemmInfo}
    - {type: uint32, semantic: InternalArgs}
    - {type: uint32, semantic: SizeFree0}
    - {type: uint32, semantic: SizeFree1}
    - {type: uint32, semantic: SizeFree2}
    - {type: uint32, semantic: SizeSum}
    - {type: address, semantic: AddressD}
    - {type: address, semantic: AddressC}
    - {type: address, semantic: AddressA}
    - {type: address, semantic: AddressB}
    - {type: address, semantic: AddressWorkspace}
    - {type: address, semantic: AddressFlags}
    - {type: uint32, semantic: StrideD0}
    - {type: uint32, semantic: StrideD1}
    - {type: uint32, semantic: StrideC0}
    - {type: uint32, semantic: StrideC1}
    - {type: uint32, semantic: StrideA0}
    - {type: uint32, semantic: StrideA1}
    - {type: uint32, semantic: StrideB0}
    - {type: uint32, semantic: StrideB1}
    - {type: float32, semantic: Alpha}
    - {type: float32, semantic: Beta}
    - {type: uint32, semantic: ItersPerTile}
    - {type: uint32, semantic: MagicNumberItersPerTile}
    - {type: uint32, semantic: MagicShiftItersPerTile}
    - {type: uint32, semantic: TotalIters}
    - {type: uint32, semantic: SKItersPerWG}
    - {type: uint32, semantic: SKGrid}
    - {type: uint32, semantic: SKTilesAndSplit}
# This one multiplies that grid by the batch count again.
- SolutionIndex: 1
  SolutionNameMin: Example_StreamKWithBatch_MT256x256x32
  CustomKernel:
    name: Example_StreamKWithBatch_MT256x256x32
    grid: [StreamKWithBatch, One, One]
    macrotile: [256, 256, 32]
    threads: [256, 1, 1]
    workspaceType: StreamK
    workspaceSizePerElemC: 4
    args:
    - {type: uint32, semantic: GemmInfo}
    - {type: uint32, semantic: InternalArgs}
    - {type: uint32, semantic: SizeFree0}
    - {type: uint32, semantic: SizeFree1}
    - {type: uint32, semantic: SizeFree2}
    - {type: uint32, semantic: SizeSum}
    - {type: address, semantic: AddressD}
    - {type: address, semantic: AddressC}
    - {type: address, semantic: AddressA}
    - {type: address, semantic: AddressB}
    - {type: address, semantic: AddressWorkspace}
    - {type: address, semantic: AddressFlags}
    - {type: uint32, semantic: StrideD0}
    - {type: uint32, semantic: StrideD1}
    - {type: uint32, semantic: StrideC0}
    - {type: uint32, semantic: StrideC1}
    - {type: uint32, semantic: StrideA0}
    - {type: uint32, semantic: StrideA1}
    - {type: uint32, semantic: StrideB0}
    - {type: uint32, semantic: StrideB1}
    - {type: float32, semantic: Alpha}
    - {type: float32, semantic: Beta}
    - {type: uint32, semantic: ItersPerTile}
    - {type: uint32, semantic: MagicNumberItersPerTile}
    - {type: uint32, semantic: MagicShiftItersPerTile}
    - {type: uint32, semantic: TotalIters}
    - {type: uint32, semantic: SKItersPerWG}
    - {type: uint32, semantic: SKGrid}
    - {type: uint32, semantic: SKTilesAndSplit}
IndexOrder: [2, 3, 0, 1]
ExactLogic:
- - [256, 1856, 1, 320]
  - [0, 0.0]
- - [8192, 8192, 1, 320]
  - [1, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: GridBased
