"""Groups of execution models."""

from __future__ import annotations

from spirula._core.grammar import ExecutionModel as Model
from spirula._core.hints import Final

VERTEX: Final[list[int]] = [Model.Vertex]
TESSELLATION: Final[list[int]] = [Model.TessellationControl, Model.TessellationEvaluation]
GEOMETRY: Final[list[int]] = [Model.Geometry]
FRAGMENT: Final[list[int]] = [Model.Fragment]
MESH: Final[list[int]] = [Model.MeshNV, Model.MeshEXT]
TASK_OR_MESH: Final[list[int]] = [Model.TaskNV, Model.TaskEXT] + MESH
WITH_WORKGROUPS: Final[list[int]] = [Model.GLCompute] + TASK_OR_MESH
HIT: Final[list[int]] = [Model.AnyHitKHR, Model.ClosestHitKHR]
WITH_OBJECT: Final[list[int]] = [Model.IntersectionKHR] + HIT
WITH_RAY: Final[list[int]] = WITH_OBJECT + [Model.MissKHR]
RAY_TRACING: Final[list[int]] = [Model.RayGenerationKHR] + WITH_RAY + [Model.CallableKHR]
RASTER_PIPELINE: Final[list[int]] = VERTEX + TESSELLATION + GEOMETRY + FRAGMENT
ALL: Final[list[int]] = RASTER_PIPELINE + WITH_WORKGROUPS + RAY_TRACING + [Model.Kernel]
