/** Large values by key: R2 on Cloudflare, a Map in-process. */
export interface Blobs {
  get(key: string, range?: { offset: number; length: number }): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Deletes every blob whose key starts with `prefix`. */
  clear(prefix: string): Promise<void>;
}

export function bucketBlobs(bucket: R2Bucket): Blobs {
  return {
    get: async (key, range) => (await bucket.get(key, { range }))?.bytes(),
    put: async (key, bytes) => void (await bucket.put(key, bytes)),
    async clear(prefix) {
      for (let more = true; more; ) {
        const { objects, truncated } = await bucket.list({ prefix });
        if (objects.length > 0) await bucket.delete(objects.map(({ key }) => key));
        more = truncated;
      }
    },
  };
}

export function memoryBlobs(): Blobs {
  const blobs = new Map<string, Uint8Array>();
  return {
    get: async (key, range) => blobs.get(key)?.slice(range?.offset, range && range.offset + range.length),
    put: async (key, bytes) => void blobs.set(key, new Uint8Array(bytes)),
    async clear(prefix) {
      for (const key of blobs.keys()) if (key.startsWith(prefix)) blobs.delete(key);
    },
  };
}
