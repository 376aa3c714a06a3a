# Compiles GLSL with glslang, then has Spirula finish every shader in one call. With both on the PATH:
#
#   cmake -S examples/cmake -B out/cmake && cmake --build out/cmake
#
# out/cmake/shaders/ then has NAME.spv and NAME.json for each shader.
cmake_minimum_required(VERSION 3.18)
project(shaders LANGUAGES NONE)

find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)
find_program(SPIRULA spirula REQUIRED)

set(TARGET_ENV vulkan1.2)
set(SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../sources" CACHE PATH "The folder with the GLSL files")
set(RAW_DIR "${CMAKE_CURRENT_BINARY_DIR}/raw")
set(OUTPUT_DIR "${CMAKE_CURRENT_BINARY_DIR}/shaders")
file(MAKE_DIRECTORY "${RAW_DIR}")

foreach(name mesh.vert mesh.frag particles.comp)
  add_custom_command(
    OUTPUT "${RAW_DIR}/${name}.spv"
    COMMAND "${GLSLANG}" --quiet -V --target-env ${TARGET_ENV} "${SOURCE_DIR}/${name}" -o "${RAW_DIR}/${name}.spv"
    DEPENDS "${SOURCE_DIR}/${name}"
    VERBATIM)
  list(APPEND raw "${RAW_DIR}/${name}.spv")
  list(APPEND built "${OUTPUT_DIR}/${name}.spv" "${OUTPUT_DIR}/${name}.json")
endforeach()

# One call pays for Python's start once. It runs in every build, since it knows best what is missing or out of date,
# and it leaves the other outputs their times.
add_custom_target(
  shaders ALL
  COMMAND "${SPIRULA}" build --target-env ${TARGET_ENV} $<IF:$<CONFIG:Debug>,-O0,-O> ${raw} -o "${OUTPUT_DIR}"
  DEPENDS ${raw}
  BYPRODUCTS ${built}
  VERBATIM)
