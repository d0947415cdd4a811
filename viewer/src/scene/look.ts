import { Color, DoubleSide, MeshLambertMaterial, type Object3D, type Vector3 } from "three";
import { ghostColour, palette } from "../colours";
import type { Body } from "../data";

/** What is being looked at. */
export interface Sight {
  target: Vector3;
  distance: number;
  /** Metres that a pixel covers there. */
  pixel: number;
  /** The indices of the chosen body and joint in one run, or -1. */
  body: number;
  joint: number;
}

/** A part of the picture of one run. */
export interface Layer {
  readonly object: Object3D;
  /** Follows the run's motion to the time last sought. */
  update(sight: Sight): void;
}

/** Pickable objects carry this as their userData: the name of the body of each instance, or of the whole. */
export interface Pickable {
  names: string[];
  /** A click goes through it if it can. */
  isGlass?: boolean;
}

/** What is drawn later lies on top of what is seen through. So scenery of glass does not dim what moves behind it. */
export const drawOrder = {
  scenery: -4,
  floor: -3,
  zone: -2,
  sceneryGlass: -1,
  body: 0,
  faint: 1,
  forces: 2,
  joints: 3,
};

export function bodyColour(body: Body, index: number): Color {
  if (body.type === "static") return new Color("#7d889a");
  if (body.type === "kinematic") return new Color("#a3b4cf");
  return new Color(palette[index % palette.length]);
}

/** It always counts as transparent, since only those keep to the order above. */
export function surface(opacity: number, flatShading = false) {
  const depthWrite = opacity === 1;
  return new MeshLambertMaterial({
    side: DoubleSide,
    forceSinglePass: true,
    flatShading,
    opacity,
    transparent: true,
    depthWrite,
  });
}

/** It is pushed back a little, so that it is hidden wherever the two runs agree. */
export function ghostSurface(flatShading = false) {
  const material = surface(0.45, flatShading);
  material.setValues({ color: ghostColour, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 });
  return material;
}

/** For marks that no body may hide. */
export const onTop = { depthTest: false, depthWrite: false, transparent: true };
