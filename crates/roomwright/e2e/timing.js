/** Prints a summary of times in milliseconds. */
export function report(name, times) {
  const at = (share) => times.toSorted((one, other) => one - other)[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log(`${name}: least ${at(0)} ms, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`);
}
