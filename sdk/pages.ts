/** Every page of a list: each is read with the `nextCursor` of the one before. */
export async function* pages<Page extends { nextCursor?: unknown }>(
  read: (from: { cursor?: Page["nextCursor"] }) => Promise<Page>,
): AsyncGenerator<Page> {
  let page = await read({});
  yield page;
  while (page.nextCursor !== undefined) {
    page = await read({ cursor: page.nextCursor });
    yield page;
  }
}
