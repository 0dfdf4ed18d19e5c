/**
 * Claims bytes of the isolate's memory before they are allocated. It may wait for other work to end, and throws when
 * the bytes cannot be had. The claim lasts until the request or slice ends, or until the returned function is called.
 */
export type Reserve = (bytes: number) => Promise<() => void>;
