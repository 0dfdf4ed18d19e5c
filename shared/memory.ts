/**
 * Claims bytes of the isolate's memory before they are allocated. It may wait for other work to end, and throws when
 * the bytes cannot be had. The claim lasts until the request or slice ends, or until the returned function is called.
 */
export type Reserve = (bytes: number) => Promise<() => void>;

/** Runs `work` with a `Reserve` whose claims all end when it does. */
export async function borrowing<T>(reserve: Reserve, work: (reserve: Reserve) => Promise<T>): Promise<T> {
  const releases = new Set<() => void>();
  try {
    return await work(async (bytes) => {
      const release = await reserve(bytes);
      releases.add(release);
      return () => releases.delete(release) && release();
    });
  } finally {
    for (const release of releases) release();
  }
}
