export const palette = ["#f2a541", "#5aa9e6", "#ef6f6c", "#7fc98b", "#b58fe0", "#e8d86b", "#e88fbc", "#58c4b8"];
export const [orange, blue, red, green, violet] = palette;
export const ghostColour = "#62e0e8";
export const plainColour = "#e4e9f1";
export const failureColour = "#ff4d4d";

/** From dark blue at 0 to yellow at 1, growing lighter all the way. */
export function ramp(fraction: number): string {
  return `oklch(${0.42 + 0.5 * fraction} 0.13 ${285 - 185 * fraction})`;
}
