import { Color, DoubleSide, MeshLambertMaterial, type Object3D } from "three";
import type { Body } from "./data";

export const palette = ["#f2a541", "#5aa9e6", "#ef6f6c", "#7fc98b", "#b58fe0", "#e8d86b", "#e88fbc", "#58c4b8"];
export const ghostColour = "#62e0e8";

/** A part of the picture of one run. */
export interface Layer {
  readonly object: Object3D;
  /** Follows the run's motion to the time last sought. `selected` is a body's index, or -1. */
  update(selected: number): void;
}

/** Pickable objects carry this as their userData: the name of the body of each instance, or of the whole. */
export interface Pickable {
  names: string[];
}

export function bodyColour(body: Body, index: number): Color {
  if (body.type === "static") return new Color("#6d7889");
  if (body.type === "kinematic") return new Color("#a3b4cf");
  return new Color(palette[index % palette.length]);
}

export function surface(opacity: number, flatShading = false) {
  const solid = opacity === 1;
  return new MeshLambertMaterial({ side: DoubleSide, flatShading, opacity, transparent: !solid, depthWrite: solid });
}

/** It is pushed back a little, so that it is hidden wherever the two runs agree. */
export function ghostSurface(flatShading = false) {
  const material = surface(0.45, flatShading);
  material.setValues({ color: ghostColour, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 });
  return material;
}

export function highlight(material: MeshLambertMaterial, on: boolean) {
  material.emissive.setScalar(on ? 0.08 : 0);
}
