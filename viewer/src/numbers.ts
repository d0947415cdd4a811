export type Range = [low: number, high: number];

/** Of those that are finite. Null if none is. */
export function extent(values: Iterable<number | null>): Range | null {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value === null || !Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? [low, high] : null;
}

/** With a margin, and at least `least` wide. */
export function padded([low, high]: Range, least: number): Range {
  const margin = Math.max(0.06 * (high - low), (least - (high - low)) / 2) || 1;
  return [low - margin, high + margin];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The first item with the greatest score. Scores are compared number by number. */
export function greatest<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number[]): Item | undefined {
  let best: { item: Item; score: number[] } | undefined;
  for (const item of items) {
    const score = scoreOf(item);
    const other = best?.score ?? [];
    const at = score.findIndex((number, place) => number !== other[place]);
    if (!best || score[at] > other[at]) best = { item, score };
  }
  return best?.item;
}

/** The last of the sorted times that is not after `time`, or the first if all are. */
export function sampleAt(times: ArrayLike<number>, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** At most `count` of the items, evenly spread from the first to the last. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / Math.max(count - 1, 1))]);
}
