"""Opcodes of NonSemantic.Shader.DebugInfo, from BASE up. Written by tools/generate_grammar.py; do not edit."""

# ruff: noqa
# fmt: off
from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

BASE: Final = 8704
DebugInfoNone: Final = 8704
DebugCompilationUnit: Final = 8705
DebugTypeBasic: Final = 8706
DebugTypePointer: Final = 8707
DebugTypeQualifier: Final = 8708
DebugTypeArray: Final = 8709
DebugTypeVector: Final = 8710
DebugTypedef: Final = 8711
DebugTypeFunction: Final = 8712
DebugTypeEnum: Final = 8713
DebugTypeComposite: Final = 8714
DebugTypeMember: Final = 8715
DebugTypeInheritance: Final = 8716
DebugTypePtrToMember: Final = 8717
DebugTypeTemplate: Final = 8718
DebugTypeTemplateParameter: Final = 8719
DebugTypeTemplateTemplateParameter: Final = 8720
DebugTypeTemplateParameterPack: Final = 8721
DebugGlobalVariable: Final = 8722
DebugFunctionDeclaration: Final = 8723
DebugFunction: Final = 8724
DebugLexicalBlock: Final = 8725
DebugLexicalBlockDiscriminator: Final = 8726
DebugScope: Final = 8727
DebugNoScope: Final = 8728
DebugInlinedAt: Final = 8729
DebugLocalVariable: Final = 8730
DebugInlinedVariable: Final = 8731
DebugDeclare: Final = 8732
DebugValue: Final = 8733
DebugOperation: Final = 8734
DebugExpression: Final = 8735
DebugMacroDef: Final = 8736
DebugMacroUndef: Final = 8737
DebugImportedEntity: Final = 8738
DebugSource: Final = 8739
DebugFunctionDefinition: Final = 8805
DebugSourceContinued: Final = 8806
DebugLine: Final = 8807
DebugNoLine: Final = 8808
DebugBuildIdentifier: Final = 8809
DebugStoragePath: Final = 8810
DebugEntryPoint: Final = 8811
DebugTypeMatrix: Final = 8812
DebugTypeVectorIdEXT: Final = 8813
DebugTypeCooperativeMatrixKHR: Final = 8814
