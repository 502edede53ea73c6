const WARM_UP_SECONDS = 8;

/** Repeats `turn` on each of `workers` loops. After a warm-up, prints the nanoseconds that each turn returns. */
export async function repeat(workers, turn) {
  for (const [seconds, counts] of [[WARM_UP_SECONDS, false], [Number(process.argv[2]), true]]) {
    const endAt = performance.now() + seconds * 1000;
    const times = [];
    await Promise.all(
      Array.from({ length: workers }, async () => {
        while (performance.now() < endAt) times.push(await turn());
      }),
    );
    if (counts) console.log(times.join("\n"));
  }
}
