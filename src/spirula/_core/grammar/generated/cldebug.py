"""Opcodes of OpenCL.DebugInfo.100, from BASE up. Written by tools/generate_grammar.py; do not edit."""

# ruff: noqa
# fmt: off
from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

BASE: Final = 8960
DebugInfoNone: Final = 8960
DebugCompilationUnit: Final = 8961
DebugTypeBasic: Final = 8962
DebugTypePointer: Final = 8963
DebugTypeQualifier: Final = 8964
DebugTypeArray: Final = 8965
DebugTypeVector: Final = 8966
DebugTypedef: Final = 8967
DebugTypeFunction: Final = 8968
DebugTypeEnum: Final = 8969
DebugTypeComposite: Final = 8970
DebugTypeMember: Final = 8971
DebugTypeInheritance: Final = 8972
DebugTypePtrToMember: Final = 8973
DebugTypeTemplate: Final = 8974
DebugTypeTemplateParameter: Final = 8975
DebugTypeTemplateTemplateParameter: Final = 8976
DebugTypeTemplateParameterPack: Final = 8977
DebugGlobalVariable: Final = 8978
DebugFunctionDeclaration: Final = 8979
DebugFunction: Final = 8980
DebugLexicalBlock: Final = 8981
DebugLexicalBlockDiscriminator: Final = 8982
DebugScope: Final = 8983
DebugNoScope: Final = 8984
DebugInlinedAt: Final = 8985
DebugLocalVariable: Final = 8986
DebugInlinedVariable: Final = 8987
DebugDeclare: Final = 8988
DebugValue: Final = 8989
DebugOperation: Final = 8990
DebugExpression: Final = 8991
DebugMacroDef: Final = 8992
DebugMacroUndef: Final = 8993
DebugImportedEntity: Final = 8994
DebugSource: Final = 8995
DebugModuleINTEL: Final = 8996
