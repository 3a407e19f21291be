# f16 NN for 128 CUs: half an MI350X, and by chip-id fallback an MI350P.
- {MinimumRequiredVersion: 5.0.0}
- gfx950
- {Architecture: gfx950, CUCount: 128}
- [Device 75a0]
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
    KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x64_MI16x16x1_SN
    SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x64_MI16x16x1_SN_GSU1
    DepthU: 64
    EnableMatrixInstruction: true
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    LdsNumBytes: 32768
    MIBlock: [16, 16, 32, 1, 1, 1]
    MIInputPerThread: 8
    MIWaveGroup: [2, 2]
    MIWaveTile: [2, 2]
    MacroTile0: 64
    MacroTile1: 64
    MatrixInstB: 1
    MatrixInstBM: 1
    MatrixInstBN: 1
    MatrixInstK: 32
    MatrixInstM: 16
    MatrixInstN: 16
    MatrixInstruction: [16, 16, 32, 1]
    NumThreads: 256
    Valid: true
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMappingXCC: 4
  - SolutionIndex: 1
    KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x128x64_MI16x16x1_SN
    SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x128x64_MI16x16x1_SN_GSU1
    DepthU: 64
    EnableMatrixInstruction: true
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    LdsNumBytes: 98304
    MIBlock: [16, 16, 32, 1, 1, 1]
    MIInputPerThread: 8
    MIWaveGroup: [2, 2]
    MIWaveTile: [8, 4]
    MacroTile0: 256
    MacroTile1: 128
    MatrixInstB: 1
    MatrixInstBM: 1
    MatrixInstBN: 1
    MatrixInstK: 32
    MatrixInstM: 16
    MatrixInstN: 16
    MatrixInstruction: [16, 16, 32, 1]
    NumThreads: 256
    Valid: true
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMappingXCC: 4
- [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
- - - [512, 512, 1, 1024]
    - [0, 0.0]
  - - [512, 8192, 1, 1024]
    - [1, 0.0]
  - - [8192, 512, 1, 1024]
    - [1, 0.0]
  - - [8192, 8192, 1, 1024]
    - [1, 0.0]
- null
- null
- DeviceEfficiency
- GridBased
