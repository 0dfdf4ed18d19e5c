/** Which of a zip's members are tables. The client and the service both ask. */

/** A folder, a note or a Mac's shadow of a file. */
export const isPackaging = (path: string): boolean =>
  path.endsWith("/") || path.startsWith("__MACOSX/") || /^\.|readme/i.test(path.slice(path.lastIndexOf("/") + 1));

/** Enough for the first name in a zip, which begins at byte 30. */
export const HEAD_BYTES = 64;

/** A zip that is one document, known by the first file in it. */
export const isWorkbook = (head: Uint8Array): boolean =>
  /^PK\cC\cD.{26}(\[Content_Types\]\.xml|mimetypeapp|(xl|_rels|docProps)\/)/s.test(
    String.fromCharCode(...head.subarray(0, HEAD_BYTES)),
  );
