// A grid that is fixed in the world and ruled on all scenery. It gives the scale, and shows that a camera moves.
import type { Material } from "three";

const spacing = { value: 1 };

/** Returns the metres between its lines, which are a power of ten. */
export function spaceGridFor(distance: number): number {
  spacing.value = 10 ** Math.round(Math.log10(distance / 14));
  return spacing.value;
}

const placing = `
  vec4 gridPoint = vec4(transformed, 1.0);
  #ifdef USE_INSTANCING
    gridPoint = instanceMatrix * gridPoint;
  #endif
  gridCell = (modelMatrix * gridPoint).xyz / gridSpacing;`;

// A face has the lines of the axes that lie along it, and loses them where they crowd together.
const ruling = `
  vec3 gridStep = max(fwidth(gridCell), 1e-6);
  vec3 gridAlong = step(abs(normalize(cross(dFdx(gridCell), dFdy(gridCell)))), vec3(0.8));
  vec3 gridLine = max(1.0 - abs(fract(gridCell - 0.5) - 0.5) / gridStep, 0.0) * max(1.0 - 4.0 * gridStep, 0.0) * gridAlong;
  diffuseColor.rgb *= 1.0 + 0.5 * max(gridLine.x, max(gridLine.y, gridLine.z));`;

export function ruleGrid(material: Material) {
  const after = (source: string, chunk: string, code: string) =>
    `uniform float gridSpacing;\nvarying vec3 gridCell;\n${source.replace(`#include <${chunk}>`, `$&${code}`)}`;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.gridSpacing = spacing;
    shader.vertexShader = after(shader.vertexShader, "project_vertex", placing);
    shader.fragmentShader = after(shader.fragmentShader, "color_fragment", ruling);
  };
}
