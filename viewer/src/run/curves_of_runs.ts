import type { Playback } from "./playback";
import type { Curve } from "./time_plot";

/** The curves of each run. Those of a second are dashed, and their labels have a prime. */
export function curvesOfRuns(playbacks: Playback[], curvesOf: (playback: Playback) => Curve[]): Curve[] {
  return playbacks.flatMap((playback, second) =>
    curvesOf(playback).map((curve) => (second ? { ...curve, label: `${curve.label}′`, dashed: true } : curve)),
  );
}
