# What a tuning run gave: a kernel that ../../logic has already, and a new one.
- {MinimumRequiredVersion: 5.0.0}
- aquavanjaram
- gfx942
- [Device 74a1]
- Activation: true
  ActivationType: hipblaslt_all
  Batched: true
  BiasDataTypeList: [0, 4]
  ComputeDataType: 0
  DataType: 4
  DestDataType: 4
  HighPrecisionAccumulate: true
  OperationType: GEMM
  SupportUserArgs: true
  TransposeA: false
  TransposeB: false
  UseBias: 1
- - SolutionIndex: 0
    KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x192x64_MI16x16x1_SN
    SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x192x64_MI16x16x1_SN_GSU1
    AssertSummationElementMultiple: 64
    DepthU: 64
    EnableMatrixInstruction: true
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    LdsNumBytes: 57344
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIInputPerThread: 4
    MIWaveGroup: [2, 2]
    MIWaveTile: [8, 6]
    MacroTile0: 256
    MacroTile1: 192
    MatrixInstB: 1
    MatrixInstBM: 1
    MatrixInstBN: 1
    MatrixInstK: 16
    MatrixInstM: 16
    MatrixInstN: 16
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    Valid: true
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMappingXCC: 8
  - SolutionIndex: 1
    KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x64_MI16x16x1_SN
    SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x64_MI16x16x1_SN_GSU1
    DepthU: 64
    EnableMatrixInstruction: true
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    LdsNumBytes: 32768
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIInputPerThread: 4
    MIWaveGroup: [2, 2]
    MIWaveTile: [4, 4]
    MacroTile0: 128
    MacroTile1: 128
    MatrixInstB: 1
    MatrixInstBM: 1
    MatrixInstBN: 1
    MatrixInstK: 16
    MatrixInstM: 16
    MatrixInstN: 16
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    Valid: true
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMappingXCC: 8
- [2, 3, 0, 1]
- - - [6144, 2048, 1, 1024]
    - [1, 495000.0]
  - - [8192, 8192, 1, 8192]
    - [0, 602000.0]
  - - [8192, 8192, 1, 1000]
    - [0, 410000.0]
- null
- null
- DeviceEfficiency
- Equality
