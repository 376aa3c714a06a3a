"""Groups of execution models."""

from __future__ import annotations

from typing import Final

from spirula._core.grammar import ExecutionModel as Model

VERTEX: Final = [Model.Vertex]
TESSELLATION: Final = [Model.TessellationControl, Model.TessellationEvaluation]
GEOMETRY: Final = [Model.Geometry]
FRAGMENT: Final = [Model.Fragment]
MESH: Final = [Model.MeshNV, Model.MeshEXT]
TASK_OR_MESH: Final = [Model.TaskNV, Model.TaskEXT] + MESH
WITH_WORKGROUPS: Final = [Model.GLCompute] + TASK_OR_MESH
HIT: Final = [Model.AnyHitKHR, Model.ClosestHitKHR]
WITH_OBJECT: Final = [Model.IntersectionKHR] + HIT
WITH_RAY: Final = WITH_OBJECT + [Model.MissKHR]
RAY_TRACING: Final = [Model.RayGenerationKHR] + WITH_RAY + [Model.CallableKHR]
RASTER_PIPELINE: Final = VERTEX + TESSELLATION + GEOMETRY + FRAGMENT
ALL: Final = RASTER_PIPELINE + WITH_WORKGROUPS + RAY_TRACING + [Model.Kernel]
