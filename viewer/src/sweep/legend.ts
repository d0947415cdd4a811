import { ramp } from "../colours";
import { element } from "../dom";

/** For colours that run along the ramp, from `first` to its end. */
export function rampLegend(name: string, low: string, high: string, first = 0): HTMLElement {
  const bar = element("i", "ramp");
  const stops = [0, 0.25, 0.5, 0.75, 1].map((share) => ramp(first + (1 - first) * share));
  bar.style.background = `linear-gradient(to right, ${stops.join()})`;
  return element("span", "scale", `${name}: `, element("span", "", element("b", "", low), bar, element("b", "", high)));
}
